"""The real port: its certificate, its connections and what it keeps."""

import socket
import ssl
import stat
import zipfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509

from device.cameras import CameraError
from device.game.soundness import check_journal
from device.journal.backups import back_up, restore
from device.web.phone.certificate import tls_context
from device.web.phone.link import MAX_REQUEST_BYTES
from device.web.phone.pairing import Pairing
from device.web.phone.tls import MOST_FROM_ONE_ADDRESS
from tests.support.hosting import FELT, hosting
from tests.support.processes import PATIENCE
from tests.support.scripted_phone import ScriptedPhone


@pytest.fixture
def phone(host):
    host.site.phone_link.offer()
    phone = ScriptedPhone(host.folder.path)
    phone.tls.check_hostname = False
    return phone


def connect(phone):
    return socket.create_connection(("127.0.0.1", phone.port), PATIENCE)


def test_idle_plain_and_distrustful_callers_hold_nobody_up(phone, caplog):
    with connect(phone), connect(phone) as plain, connect(phone) as distrustful:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        with pytest.raises(ssl.SSLCertVerificationError):
            ssl.create_default_context().wrap_socket(distrustful, server_hostname="pi.local")
        # Less than the idle caller is given to shake hands.
        assert phone.ask("/", patience=8)[0] == 200
    phone.start()
    phone.show(FELT)
    assert caplog.records == []


def test_one_address_may_hold_only_so_many_connections(phone):
    with ExitStack() as held:
        for _ in range(MOST_FROM_ONE_ADDRESS):
            held.enter_context(connect(phone))
        with connect(phone) as extra:
            extra.settimeout(8)
            assert extra.recv(1) == b""


def test_a_body_over_the_limit_is_refused_before_it_is_sent(phone):
    with phone.tls.wrap_socket(connect(phone)) as line:
        line.sendall(
            b"POST /frames HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % (2 * MAX_REQUEST_BYTES)
        )
        assert b" 413 " in line.recv(99)


def test_the_keys_are_private_and_stay_out_of_backups(host, phone, tmp_path):
    phone.start()
    kept = {file.name: file.read_bytes() for file in host.folder.camera.iterdir()}
    assert kept.keys() == {"certificate.pem", "pairing.json", "choice.json"}
    assert phone.key.encode() not in kept["pairing.json"]
    for path in (host.folder.camera, *host.folder.camera.iterdir()):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    back_up(host.folder, tmp_path / "backup.zip", check_journal)
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert not kept.keys() & {Path(name).name for name in backup.namelist() if "camera" in name}
    restore(host.folder, tmp_path / "backup.zip", check_journal)
    assert {file.name: file.read_bytes() for file in host.folder.camera.iterdir()} == kept


def test_a_busy_port_is_named_if_it_was_asked_for_and_else_passed_over(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, hosting(tmp_path) as host:
        link, busy = host.site.phone_link, taken.getsockname()[1]
        with link.available("127.0.0.1", busy), pytest.raises(CameraError, match="--phone-port"):
            link.offer()
        link.pairing.keep_port(busy)
        with link.available("127.0.0.1"):
            link.offer()
            assert link.port == link.pairing.kept.port != busy


def test_the_certificate_suits_ios_and_is_made_once(tmp_path):
    path, now = tmp_path / "keys" / "certificate.pem", datetime(2030, 1, 1, tzinfo=UTC)
    tls_context(path, ["pi.local", "192.168.1.20", "Zoë’s PC.local", "x" * 99], now)
    pem = path.read_bytes()
    made = x509.load_pem_x509_certificate(pem)
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    uses = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert [str(name.value) for name in names][:2] == ["pi.local", "192.168.1.20"]
    assert [use.dotted_string for use in uses] == ["1.3.6.1.5.5.7.3.1"]
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_before_utc < now - timedelta(days=7)
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=825)
    for days in (-3000, 700):
        tls_context(path, ["10.42.0.1"], now + timedelta(days=days))
        assert path.read_bytes() == pem
    tls_context(path, ["pi.local"], now + timedelta(days=800))
    assert path.read_bytes() != pem


@pytest.mark.parametrize("length", [0, 100, -100])
def test_a_damaged_certificate_is_replaced(tmp_path, length):
    path = tmp_path / "certificate.pem"
    tls_context(path, ["pi.local"])
    path.write_bytes(path.read_bytes()[:length])
    tls_context(path, ["pi.local"])
    assert path.read_text().endswith("END PRIVATE KEY-----\n")


def test_a_pairing_file_of_version_1_is_read():
    pairing = Pairing(Path(__file__).with_name("samples") / "pairing-1.json")
    assert pairing.accepts("ab" * 16) and not pairing.accepts("")
    assert (pairing.kept.code, pairing.kept.port) == ("c0de" * 8, 8443)


def test_a_damaged_pairing_file_pairs_nobody_until_there_is_a_new_code(tmp_path):
    (tmp_path / "pairing.json").write_text("{")
    pairing = Pairing(tmp_path / "pairing.json")
    assert not pairing.claim("", "key") and not pairing.paired
    pairing.offer()
    assert pairing.claim(pairing.kept.code, "key")
    assert Pairing(tmp_path / "pairing.json").accepts("key")
