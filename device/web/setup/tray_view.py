"""Which step of calibrating the tray's page shows, and its words."""

from calibration.tray.measure import TraySetup
from calibration.tray.outline import Outline
from device.watcher import Status
from vision import Tray


def step_of(camera: Status, under_way: bool, measured: bool) -> str:
    """The name of a template in setup/tray."""
    if under_way and measured:
        return "outline"
    if camera.demo or camera.state in ("no-camera", "lost"):
        return "no_view"
    return "aim" if under_way else "summary"


def outline_to_drag(tray: Tray, kept: Outline) -> Outline:
    whole = (0, 0), (tray.width, 0), (tray.width, tray.height), (0, tray.height)
    return kept or tray.outline or whole


def summary_of(setup: TraySetup | None) -> str:
    if not setup:
        return (
            "Calibrating makes reading quicker, ignores dice outside the tray, "
            "and checks the focus and the light."
        )
    where = "inside the outline" if setup.tray.outline else "anywhere in the picture"
    fixed = " Exposure and colour are fixed." if setup.camera else ""
    return f"Dice are {setup.tray.die_size:.0f} pixels wide, and count {where}.{fixed}"
