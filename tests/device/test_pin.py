import pytest

from device.data_folder import StorageError
from device.pin import PinLock, TooManyTriesError, WrongPinError, load_pin, renew_pin

VERSION_1 = '{"version":1,"pin":"024680","token":"00112233445566778899aabbccddeeff"}'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "pin.json").write_text(VERSION_1)
    return tmp_path / "pin.json"


def miss(lock, phone, times):
    for _ in range(times):
        with pytest.raises(WrongPinError):
            lock.unlock("é", phone)


def test_the_pin_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    path = tmp_path / "pin.json"
    assert load_pin(path) == load_pin(path)
    assert path.stat().st_mode & 0o077 == 0


def test_a_new_pin_signs_everyone_out(path):
    lock = PinLock(path)
    token = lock.unlock("024680", "phone")
    assert lock.accepts(token)
    renew_pin(path)
    assert not lock.accepts(token)


def test_five_misses_lock_that_phone_out_for_five_minutes(path):
    now = 0
    lock = PinLock(path, lambda: now)
    miss(lock, "prankster", 5)
    with pytest.raises(TooManyTriesError, match="300 seconds"):
        lock.unlock("024680", "prankster")
    assert lock.unlock("024680", "master")
    now = 300
    assert lock.unlock("024680", "prankster")


def test_changing_address_does_not_give_endless_tries(path):
    lock = PinLock(path)
    for phone in "abcde":
        miss(lock, phone, 5)
    with pytest.raises(TooManyTriesError):
        lock.unlock("000000", "f")


def test_a_damaged_file_is_left_alone(path):
    path.write_text("{")
    with pytest.raises(StorageError, match="skulltray pin --new"):
        PinLock(path)
    assert path.read_text() == "{"
