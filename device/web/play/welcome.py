"""The steps that lead a new table to its first throw."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice

from device.game import Game, history
from device.game.visibility import RECENT_RECORDS, TableView
from device.watcher import State, Status
from device.web.play.camera_notice import TRY_THE_DEMO, USE_A_PHONE, without_a_camera
from device.web.play.tools import Tool, posts, sends
from rules.table import ChangeSettings, Settings

STEPS = {"game": "Game", "camera": "Camera", "throw": "First throw"}
_CAMERA = "/master/camera"


@dataclass(frozen=True)
class Welcome:
    step: str
    title: str
    words: str
    tools: list[Tool]

    @property
    def progress(self) -> list[tuple[str, str]]:
        """Each step's name, and whether it is done, current or to come."""
        at = list(STEPS).index(self.step)
        states = ["done"] * at + ["current"] + ["to-come"] * len(STEPS)
        return list(zip(STEPS.values(), states, strict=False))


def welcome_of(
    game: Game, view: TableView, camera: Status, skipped: Collection[str]
) -> Welcome | None:
    """Play puts it away, but the demo's throws are not play."""
    tonight = (each.source for each in view.entries(RECENT_RECORDS))
    if view.fight or view.queue or any(source != "demo" for source in tonight):
        return None
    demo = [TRY_THE_DEMO] if camera.state == State.NO_CAMERA else []
    if _has_no_game(view):
        skip = sends("", "Skip", ChangeSettings({"set_up": True})).styled("quiet")
        return Welcome("game", "What are you playing?", "", [*demo, skip])
    earlier = islice(history.throws(game, True, batch=RECENT_RECORDS), RECENT_RECORDS)
    if "throw" in skipped or any(each.source != "demo" for each in earlier):
        return None
    sees = camera.state in (State.WATCHING, State.PAUSED) and not camera.demo
    if not sees and "camera" not in skipped:
        words = "It looks straight down at the tray." if camera.demo else camera.words
        tools = [USE_A_PHONE.styled("main"), Tool("", "Choose a camera", href=_CAMERA)]
        return Welcome("camera", "Which camera?", words, [*tools, *demo, _skip("camera")])
    if sees:
        words = "Throw a few dice into the tray. There is nothing to press."
        tools = [Tool("camera", "Check the picture", href=_CAMERA)]
    else:
        words = "Throw a few dice, and photograph them or type what they show."
        tools = [*without_a_camera(None, brief=False), *demo]
    return Welcome("throw", "Throw some dice", words, [*tools, _skip("throw")])


def _has_no_game(view: TableView) -> bool:
    untouched = replace(view.settings, sides=None, dice_set="") == Settings()
    return untouched and not (view.rooms or any(each.monster for each in view.characters))


def _skip(step: str) -> Tool:
    return posts("", "Skip", f"/master/welcome/{step}/skip", {}).styled("quiet")
