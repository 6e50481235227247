"""What the next throw will count as, and the taps that answer it or make it something else."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from device.game.permissions import Throwing
from device.game.visibility import TableView
from device.watcher import State, Status
from device.web.play.between_fights import few
from device.web.play.features import features_of
from device.web.play.games import GAME_PAGES, page_with_dice
from device.web.play.screen import Screen
from device.web.play.tools import Tool, orders, posts, sends
from device.web.play.turn import may_act
from rules.numbered import SHAPES
from rules.sentences import counted
from rules.table import Accept, Aim, Attach, BaseRequest, Duel, Prompt, as_json

_MOST_IN_ONE_TAP = 4


class Cancelling(NamedTuple):
    """A player's phone shows it only for a request that it made."""

    request: int
    label: str
    for_all: bool


@dataclass(frozen=True)
class PromptCard:
    """It is `waiting` while no die of its step has landed, and else asks a question.

    `answers` name the templates that take an answer by hand. `actor` is the side whose odds are
    shown. `tools` go beside its words, and `remedies` below them.
    """

    prompt: Prompt
    style: str
    waiting: bool
    why: str
    partner: str
    actor: str
    tools: list[Tool]
    answers: list[str]
    remedies: list[Tool]

    @property
    def hands(self) -> list[dict[str, int]]:
        """Every way that its dice can fall."""
        dice = self.prompt.dice
        return [
            {"skull": dice - specials - shields, "shield": shields, "special": specials}
            for specials in range(dice + 1)
            for shields in range(dice - specials + 1)
        ]


@dataclass(frozen=True)
class NextThrow:
    """`otherwise` is what dice count as while no open prompt takes them, and `hint` says more."""

    otherwise: str
    hint: str
    open: PromptCard | None
    then: str
    cancelling: list[Cancelling]
    secret: PromptCard | None


def next_throw(view: TableView, screen: Screen, camera: Status, acting: bool) -> NextThrow:
    """A screen that is not `acting` has no buttons but those that put a throw right."""
    prompt, ready = screen.prompt, view.fight and view.fight.ready_id
    secret = next((each for each in view.queue if each.secret), None)
    asked = [each for each in view.queue if not each.secret and each.state != "doubtful"]
    return NextThrow(
        otherwise=_otherwise(view, screen),
        hint="" if prompt or screen.held else _hint(view, acting),
        open=_card(prompt, view, camera, acting) if prompt else None,
        then=few([each.title for each in asked[1:]]),
        cancelling=[
            Cancelling(
                each.request,
                f"Cancel: {each.title}" if asked[1:] else "Cancel",
                for_all=view.master and each is prompt,
            )
            for each in asked
            if acting and not each.throws and each.request != ready
        ],
        secret=_card(secret, view, camera, acting) if secret else None,
    )


def _otherwise(view: TableView, screen: Screen) -> str:
    prompt = screen.prompt
    if view.rethrow or (screen.owed and not prompt):
        return f"{counted(screen.owed, 'die', 'dice')} again, for the earlier throw"
    if prompt and prompt.state == "throw":
        return ""
    duels = view.settings.sides and GAME_PAGES[view.settings.game].rules.duel and not prompt
    return "a plain throw, or a duel if both sides throw" if duels else "a plain throw"


def _hint(view: TableView, acting: bool) -> str:
    fight = view.fight
    if not (fight and (actor := fight.actor)) or view.queue:
        return ""
    attack = features_of(view).attack_word.lower()
    if fight.target:
        causes = "; ".join(f"{name}, {t.changes}" for name, t in actor.terms.items() if t.changes)
        return f"{actor.name} has no dice to {attack} with{causes and ': '}{causes}."
    foes = not fight.exploring or any(each.monster for each in fight.order)
    if not (acting and may_act(view) and foes and fight.round == 1):
        return ""
    or_edit = ", or a figure’s badge to edit it" if view.master else ""
    return f"Tap a target to {attack} it{or_edit}."


def _card(prompt: Prompt, view: TableView, camera: Status, acting: bool) -> PromptCard:
    waiting, fight = prompt.state == "throw" and not prompt.seen, view.fight
    may_throw = acting and prompt.state == "throw" and view.allows(Throwing(prompt.request))
    watching = camera.state == State.WATCHING
    unseen = prompt.secret or camera.demo or not watching
    body = {"software": True, "request": prompt.request, "step": prompt.step}
    roll = posts("die", "Roll", "/api/v1/throws", body, then="table", key="roll")
    tools = [roll.styled("upright", "Roll software dice")] if may_throw else []
    if may_throw and not prompt.secret:
        query = urlencode({"request": prompt.request, "step": prompt.step})
        photo = Tool("camera", "Photo", {"capture": "", "photo": query})
        tools.insert(0, photo.styled("upright own-photo", "Take a photo of your dice"))
    answers = _by_hand(prompt, unseen) if may_throw else []
    game = page_with_dice(prompt.marks) if prompt.options else None
    if game and (view.master or not any(game.rules.options[o].ruling for o in prompt.options)):
        answers.append(f"{game.name}/choices.html")
    remedies = [] if waiting else _remedies(prompt, view)
    if may_throw and not waiting:
        remedies.append(Tool("", "Roll the rest", roll.does))
    otherwise = _not_an_attack(prompt, view) if acting else []
    wants_dice = prompt.state in ("throw", "too-many", "unfit") and not prompt.secret
    # In a fight there is no room for it here, and it is under the last throw.
    if acting and watching and wants_dice and not (fight and waiting):
        remedies.append(count_the_tray().styled("quiet recount"))
    partner = view.thrown_with(prompt)
    return PromptCard(
        prompt=prompt,
        style=("" if waiting else "blocked") + (" compact" if fight else ""),
        waiting=waiting,
        why=prompt.why + (f" · dice {prompt.letters}" if prompt.letters else ""),
        partner=f"and {partner[0]} throws {partner[1]} at the same time" if partner else "",
        actor=_actor(view.requests[prompt.request], view),
        tools=otherwise + tools,
        answers=answers,
        remedies=remedies if waiting else otherwise + remedies,
    )


def count_the_tray() -> Tool:
    return orders("camera", "Count the tray", "count-tray", then="table")


def _not_an_attack(prompt: Prompt, view: TableView) -> list[Tool]:
    """Lets the target go or, once dice have opened the turn's attack, makes them a plain throw."""
    fight, request = view.fight, prompt.request
    label = f"No {features_of(view).attack_word.lower()}"
    if fight and fight.actor and request == fight.ready_id and view.allows(Aim(fight.actor.id)):
        tool = sends("close", label, Aim(fight.actor.id)).styled("upright")
        return [tool.only_for(fight.actor.id)]
    asked = view.requests[request]
    opened = prompt.throws == (request,) and not isinstance(asked, Duel)
    if opened and prompt.state == "throw" and view.allows(Attach(request)):
        tool = sends("close", label, Attach(request)).styled("" if prompt.seen else "upright")
        return [tool.only_for(asked.actor)]
    return []


def _by_hand(prompt: Prompt, unseen: bool) -> list[str]:
    if prompt.shapes:
        return ["parts/numbers.html"] if unseen or prompt.shapes[0] not in SHAPES else []
    if prompt.marks == "pips":
        return ["hero/one_pip.html"] if unseen or prompt.dice == 1 else []
    if unseen and prompt.faces:
        return ["parts/scored.html"]
    few_faces = prompt.marks == "faces" and not prompt.seen and prompt.dice <= _MOST_IN_ONE_TAP
    return ["hero/whole_throw.html"] if unseen and few_faces else []


def _remedies(prompt: Prompt, view: TableView) -> list[Tool]:
    tools, accept = [], Accept(prompt.request)
    if prompt.state in ("throw", "too-many") and view.allows(accept):
        label = f"Accept {counted(prompt.seen, 'die', 'dice')}"
        tool = posts("", label, "/api/v1/events", as_json(accept) | {"step": prompt.step})
        # Going on without a die that is owed must never look like the next step.
        tools.append(tool.styled("" if prompt.options or prompt.state == "throw" else "main"))
    last = view.last_throw_for(prompt) if prompt.state in ("too-many", "unfit") else None
    if last and view.allows(Attach(last)):
        tools.append(sends("", "Take it back", Attach(last)))
    return tools


def _actor(request: BaseRequest, view: TableView) -> str:
    """Whose chances the odds are: the side that a request names first."""
    for role, side in request.roles.items():
        named = side.name or next((c.name for c in view.characters if c.id == side.who), "")
        return named or {"side": "", "first": "First side"}.get(role, role.capitalize())
    return ""
