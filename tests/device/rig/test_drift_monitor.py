from calibration.tray.measure import measure_tray
from device.cameras.camera import frame_of
from device.rig.drift_monitor import DriftMonitor
from tests.support.drawn_trays import lit, tray_view


def test_a_lasting_change_is_told_and_a_passing_shadow_is_not():
    monitor = DriftMonitor(measure_tray([tray_view()])[0])
    usual, dark, moved = tray_view()[0], lit(tray_view(), 0.4)[0], tray_view(shift=70)[0]
    pictures = [usual, dark, dark, usual, moved, moved, moved, usual]
    told = [monitor(frame_of(5 * look, picture)) for look, picture in enumerate(pictures)]
    assert [bool(words) for words in told] == [False] * 6 + [True, False]
    assert "has moved" in told[6]
