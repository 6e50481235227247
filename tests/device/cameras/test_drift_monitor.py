from calibration.tray.drift import Drift
from calibration.tray.measure import TraySetup, measure_tray
from device.cameras.camera import frame_of
from device.cameras.drift_monitor import DriftMonitor
from tests.support.drawn_trays import lit, tray_view
from tests.support.hosting import hosting
from tests.support.taught_dice import DIE, SHAPE, cube, photo_of
from vision import Reader, SeenThrow, Tray


def test_a_lasting_change_is_told_and_a_passing_shadow_is_not():
    monitor = DriftMonitor(measure_tray([tray_view()])[0])
    usual, dark, moved = tray_view()[0], lit(tray_view(), 0.4)[0], tray_view(shift=70)[0]
    pictures = [usual, dark, dark, usual, moved, moved, moved, usual]
    told = [monitor(frame_of(5 * look, picture)) for look, picture in enumerate(pictures)]
    assert [bool(words) for words in told] == [False] * 6 + [True, False]
    assert "has moved" in told[6]


def test_a_camera_that_opens_on_another_view_is_told_at_once():
    monitor = DriftMonitor(measure_tray([tray_view()])[0])
    usual, moved = tray_view()[0], tray_view(shift=70)[0]
    for second in range(9):
        monitor(frame_of(second, usual))
    monitor.look_soon()
    assert "has moved" in [monitor(frame_of(9 + look / 2, moved)) for look in range(4)][-1]


def test_dice_of_another_size_are_told_until_the_usual_ones_are_back(tmp_path):
    def words_after(size):
        cubes = [cube(mark) for mark in "12345"]
        for seed in (1, 2):
            picture = photo_of(cubes, seed, size)[0]
            reading = Reader(tray=setup.tray).read(picture)
            before = host.game.now
            host.camera.throws.put(SeenThrow(0, picture, reading))
            host.until(lambda before=before: host.game.now is not before)
        # Once a frame has come after the throw, the status is up to date.
        host.watcher.picture()
        return host.watcher.status.words

    setup = TraySetup(Tray(SHAPE[1], SHAPE[0], DIE))
    with hosting(tmp_path) as host:
        host.rig.keep_tray(setup)
        assert words_after(DIE * 1.4) == Drift.RESIZED.value
        assert words_after(DIE).startswith("Watching")
