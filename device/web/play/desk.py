"""The game master's tools, in three places: for play, for preparing and for setting up."""

from dataclasses import dataclass

from device.game.visibility import TableView
from device.watcher import State, Status
from device.web.play.games import GAME_PAGES
from device.web.play.rooms import reveal, rooms_of
from device.web.play.tools import Tool, opens, orders, posts, sends
from device.web.play.undo import undo_tools
from rules.table import EndFight, Prompt


@dataclass(frozen=True)
class Desk:
    """`requests` are those that somebody set up. `reveals` open the next few hidden rooms."""

    requests: list[Prompt]
    playing: list[Tool]
    reveals: list[Tool]
    preparing: list[Tool]
    camera: list[Tool]


_NEXT_ROOMS = 4


def desk_of(view: TableView, camera: Status) -> Desk:
    game, ready = GAME_PAGES[view.settings.game], view.fight and view.fight.ready_id
    hidden = [room for room in rooms_of(view) if room.hidden]
    return Desk(
        requests=[each for each in view.queue if each.request != ready],
        playing=[
            *_fight_tools(view),
            opens("secret", "Secret throw", "dice?secret"),
            *game.playing(view),
            *_pausing(camera),
            *undo_tools(view),
        ],
        reveals=[reveal(room, named=True) for room in hidden[:_NEXT_ROOMS]],
        preparing=[
            *game.preparing(view),
            opens("book", "Campaigns", "campaigns"),
            _new_evening(view),
        ],
        camera=[
            Tool("camera", "Camera", href="/master/camera"),
            Tool("screen", "Calibrate tray", href="/master/tray"),
            *([] if camera.demo else [orders("die", "Demo tray", "start-demo", then="table")]),
        ],
    )


def _fight_tools(view: TableView) -> list[Tool]:
    if fight := view.fight:
        end = "Stop taking turns" if fight.exploring else "End the fight"
        return [opens("grip", "Turn order", "order"), sends("tick", end, EndFight(), then="table")]
    if any(each.standing for each in view.characters):
        start = GAME_PAGES[view.settings.game].start_fight(view)
        return [sends("attack", "Start a fight", start, then="table")]
    return []


def _pausing(camera: Status) -> list[Tool]:
    if camera.state == State.PAUSED:
        return [orders("play", "Resume camera", "resume")]
    return [orders("pause", "Pause camera", "pause")] if camera.state == State.WATCHING else []


def _new_evening(view: TableView) -> Tool:
    question = (
        f"Start a new evening? The throws of evening {view.number} can then no longer be fixed "
        "or undone. Everything else carries over."
    )
    return posts("history", "New evening", "/api/v1/evenings", {}, then="table", confirm=question)
