"""What each view is told of the camera. Only the game master gets buttons that change it."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from device.watcher import State, Status
from device.web.play.tools import Tool, opens, orders
from rules.table import Prompt

USE_A_PHONE = Tool("", "Use a phone as the camera", href="/master/camera#phone")
TRY_THE_DEMO = orders("", "Try the demo", "start-demo")


@dataclass(frozen=True)
class CameraNotice:
    """With a `summary`, the words and the `folded` tools are behind that."""

    style: str
    words: str
    tools: list[Tool] = field(default_factory=list)
    summary: str = ""
    folded: list[Tool] = field(default_factory=list)


def demo_notice(camera: Status, master: bool, plays: bool, can_stop: bool) -> CameraNotice:
    words = "Drawn dice, really read" if plays else "Drawn dice, kept out of the game"
    tools = [
        *([] if plays else [orders("", "Let it play", "start-demo")]),
        orders("", "Throw", "throw-demo"),
        *([orders("close", "", "stop-demo").styled("round", "Stop the demo")] if can_stop else []),
    ]
    running = camera.state in (State.WATCHING, State.STARTING)
    return CameraNotice("demo line", words if running else camera.words, tools if master else [])


def no_camera_notice(camera: Status, view: str, prompt: Prompt | None, brief: bool) -> CameraNotice:
    """It is `brief` once play has begun, or the game master has chosen to do without."""
    if view == "shared":
        words = "No camera. Type or photograph dice on a phone." if brief else camera.words
        return CameraNotice("no-camera faint", words)
    phone, demo = ([USE_A_PHONE], [TRY_THE_DEMO]) if view == "master" else ([], [])
    tools = without_a_camera(prompt, brief)
    if brief:
        return CameraNotice("no-camera buttons", camera.words, tools, "No camera", phone)
    return CameraNotice("no-camera buttons", camera.words, [*phone, *tools, *demo])


def fault_notice(camera: Status, master: bool) -> CameraNotice | None:
    """For a camera that is paused, lost, starting or in trouble."""
    if camera.state == State.PAUSED:
        resume = [orders("", "Resume", "resume")] if master else []
        return CameraNotice(
            "warning line", f"{camera.words} Dice in the tray do not count.", resume
        )
    if camera.state == State.WATCHING and not camera.warning:
        return None
    lost = master and camera.state == State.LOST
    tools = [Tool("", "Camera", href="/master/camera")] if lost else []
    style = "line" if camera.state == State.STARTING else "warning line"
    return CameraNotice(style, camera.words, tools)


def without_a_camera(prompt: Prompt | None, brief: bool) -> list[Tool]:
    wanted = prompt if prompt and prompt.state == "throw" else None
    query = urlencode({"request": wanted.request, "step": wanted.step}) if wanted else ""
    return [
        Tool("", "Photo" if brief else "Take a photo", {"capture": "", "photo": query}),
        opens("", "Type" if brief else "Type counts", "dice"),
    ]
