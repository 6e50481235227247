"""An API client that writes down each request, with what is promised of its answer."""

from tests.contracts.conversations import download, send
from tests.contracts.frozen import EXCLUDES, INCLUDES, shape

# Times, random names and ids, advice, and what depends on the camera.
_UNPROMISED = ("at", "url", "error", "camera", "ready", "step")
# The page's own fields, which the manual does not show, and a setting that is on its way out.
_LEFT_OUT = {
    *("sentences", "spoken", "names", "kind", "options", "showing", "marks", "letters", "doubtful"),
    "quick_verdicts",
}


class Client:
    """It is the game master once logged in, unless a request is made `as_player`."""

    def __init__(self, port, files, prefix):
        self.steps, self.port, self._files, self._prefix = [], port, files, prefix
        self.token = {}

    def call(self, method, path, status=200, keep=None, as_player=False, headers=None, **content):
        """`keep` gives the part of the answer's body to freeze, in place of `promised`."""
        request = {"method": method, "path": path if path[0] == "/" else f"/api/v1/{path}"}
        if headers := ({} if as_player else self.token) | (headers or {}):
            request["headers"] = headers
        answer = send(self.port, request | content, self._files)
        assert answer["status"] == status, (request, content, answer)
        frozen = answer | {"body": (keep or promised)(answer["body"])}
        self.steps.append({"request": request | content, "answer": frozen})
        return answer["body"]

    def log_in(self, pin):
        token = self.call("POST", "login", json={"pin": pin})["token"]
        self.token = {"Authorization": f"Bearer {token}"}

    def get(self, path, **how):
        return self.call("GET", path, **how)

    def post(self, path, body, **how):
        return self.call("POST", path, json={"key": self._key()} | body, **how)

    def upload(self, path, file, **how):
        return self.call("POST", path, file=file, headers={"X-Skulltray-Key": self._key()}, **how)

    def peek(self, path):
        """An answer that is not written down, for the recorder's own use."""
        request = {"method": "GET", "path": f"/api/v1/{path}", "headers": self.token}
        return send(self.port, request)["body"]

    def download(self, path, file):
        file.write_bytes(download(self.port, path, self.token))

    def hero(self, name, **fields):
        stats = {"attack": 2, "defence": 2, "DEX": 2, "CON": 1}
        sheet = {"type": "hero-sheet", "name": name, "body": 9, "stats": stats, **fields}
        return self.event("add-sheet", sheet=sheet)

    def stones(self, name, **fields):
        return self.event("add-sheet", sheet={"type": "stones-sheet", "name": name, **fields})

    def attack(self, attacker, defender):
        return self.ask("attack", attacker={"who": attacker}, defender={"who": defender})

    def cast(self, caster, spell, dice, *targets, **fields):
        sides = [{"who": each} for each in targets]
        return self.ask(
            "cast", caster={"who": caster}, spell=spell, dice=dice, targets=sides, **fields
        )

    def settings(self, **changes):
        return self.event("change-settings", changes=changes)

    def event(self, type, as_player=False, **fields):
        return self.post("events", {"type": type, **fields}, as_player=as_player)["id"]

    def ask(self, type, as_player=False, **fields):
        return self.event("ask", as_player, request={"type": type, **fields})

    def throw(self, marks, as_player=False, **fields):
        return self.post("throws", {"marks": marks.split(), **fields}, as_player=as_player)["id"]

    def _key(self):
        return f"{self._prefix}-{len(self.steps)}"


def promised(value, unpromised=_UNPROMISED):
    if isinstance(value, list):
        return [promised(each, unpromised) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {
        name: promised(each, unpromised) for name, each in value.items() if name not in _LEFT_OUT
    }
    kept |= {name: shape(value[name]) for name in (*unpromised, "flags") if name in value}
    # The built-in spells may grow.
    return kept | (
        {"spells": {INCLUDES: value["spells"]}} if "evening" in value and "spells" in value else {}
    )


def stored(value):
    """Once on disk, times and pictures' names are promised too."""
    return promised(value, ("camera", "ready", "step"))


def only(*names):
    return lambda body: promised({name: body[name] for name in names})


def without_spells(keep, *secret):
    """For a player's state, whose list of spells may grow, but never by a `secret` one."""
    return lambda state: keep(state) | {"spells": {INCLUDES: state["spells"], EXCLUDES: secret}}
