"""An API client that writes down each request, with what is promised of its answer."""

from tests.contracts.conversations import send
from tests.contracts.frozen import INCLUDES, shape

# Times, random names, advice, and what depends on the camera or on keeping monsters secret.
_UNPROMISED = ("at", "url", "error", "camera", "tells_stats")


class Client:
    """It is the game master once logged in, unless a request is made `as_player`."""

    def __init__(self, port, files, prefix):
        self.steps, self._port, self._files, self._prefix = [], port, files, prefix
        self._token = {}

    def call(self, method, path, status=200, keep=None, as_player=False, headers=None, **content):
        """`keep` gives the part of the answer's body to freeze, in place of `promised`."""
        request = {"method": method, "path": path if path[0] == "/" else f"/api/v1/{path}"}
        if headers := ({} if as_player else self._token) | (headers or {}):
            request["headers"] = headers
        answer = send(self._port, request | content, self._files)
        assert answer["status"] == status, (request, content, answer)
        frozen = answer | {"body": (keep or promised)(answer["body"])}
        self.steps.append({"request": request | content, "answer": frozen})
        return answer["body"]

    def log_in(self, pin):
        token = self.call("POST", "login", json={"pin": pin})["token"]
        self._token = {"Authorization": f"Bearer {token}"}

    def get(self, path, **how):
        return self.call("GET", path, **how)

    def post(self, path, body, **how):
        return self.call("POST", path, json={"key": self._key()} | body, **how)

    def photo(self, file, **how):
        return self.call(
            "POST", "photos", file=file, headers={"X-Skulltray-Key": self._key()}, **how
        )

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
    kept = {name: promised(each, unpromised) for name, each in value.items()}
    kept |= {name: shape(value[name]) for name in (*unpromised, "flags") if name in value}
    return kept | ({"spells": {INCLUDES: value["spells"]}} if "spells" in value else {})


def stored(value):
    """Once on disk, times and pictures' names are promised too."""
    return promised(value, ("camera", "tells_stats"))


def only(*names):
    return lambda body: promised({name: body[name] for name in names})


def sheets_for_players(state):
    """Of a monster, a player is promised only what could be seen of it."""
    seen = ("id", "name", "status", "conditions", "monster")
    sheets = [
        {name: sheet[name] for name in seen} if sheet["monster"] else sheet
        for sheet in state["sheets"]
    ]
    return {"master": state["master"], "sheets": sheets}
