"""Buttons as values, which the macro `tools` draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from device.web.filters import data
from rules.table import BaseEvent, as_json


@dataclass(frozen=True)
class Tool:
    """A link to `href`, or else a button whose data attributes say what it `does`.

    `spoken` is its name for a screen reader, where the label alone would not do.
    """

    icon: str
    label: str
    does: Mapping[str, str] = field(default_factory=dict)
    href: str = ""
    style: str = ""
    spoken: str = ""

    @property
    def attributes(self) -> dict[str, str | None]:
        named = {"href": self.href or None, "type": None if self.href else "button"}
        named |= {"aria-label": self.spoken or None}
        return {f"data-{name}": value for name, value in self.does.items()} | named

    def styled(self, style: str, spoken: str = "") -> Self:
        return replace(self, style=style, spoken=spoken)

    def only_for(self, who: int | None) -> Self:
        """Of the players' phones, only the one that plays the sheet `who` shows it."""
        if who is None:
            return self
        return replace(self, style=f"{self.style} acting", does={**self.does, "who": str(who)})


def opens(icon: str, label: str, panel: str) -> Tool:
    return Tool(icon, label, {"panel": f"/panels/{panel}"})


def posts(icon: str, label: str, path: str, body: object, **does: str) -> Tool:
    return Tool(icon, label, {"post": path, "body": data(body), **does})


def sends(icon: str, label: str, event: BaseEvent, **does: str) -> Tool:
    return posts(icon, label, "/api/v1/events", as_json(event), **does)


def orders(icon: str, label: str, action: str, **does: str) -> Tool:
    """An order to the camera."""
    return posts(icon, label, "/api/v1/camera", {"action": action}, **does)
