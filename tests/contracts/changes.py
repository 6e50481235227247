"""The steps of a recorded conversation that `changed.toml` lists as changed on purpose."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

_LISTED = tomllib.loads(Path(__file__).with_name("changed.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Change:
    file: str
    steps: list[int]
    reason: str
    places: list[str] = field(default_factory=lambda: [""])
    instead: dict = field(default_factory=dict)

    def request(self, step, recorded):
        """The key is kept, since every write needs its own."""
        if step not in self.steps:
            return recorded
        request = recorded | self.instead
        if "json" in self.instead and "key" in recorded.get("json", {}):
            request["json"] = {"key": recorded["json"]["key"]} | request["json"]
        return request

    def excuses(self, step, difference):
        patterns = (re.escape(each).replace(r"\[\*\]", r"\[\d+\]") for each in self.places)
        return step in self.steps and any(
            re.match(rf"{each}[.\[ ]", difference) for each in patterns
        )


CHANGES = [Change(**each) for each in _LISTED.get("change", ())]


def changes_to(file):
    return [each for each in CHANGES if each.file == file]


def unexcused(found, changes):
    """Of the differences `found`, each after its step's number; and any step listed for nothing."""
    for step, difference in found:
        if not any(each.excuses(step, difference) for each in changes):
            yield f"Step {step}: {difference}"
    for change in changes:
        used = {step for step, difference in found if change.excuses(step, difference)}
        for step in () if change.instead else sorted(set(change.steps) - used):
            yield f"Step {step} is listed as changed, but is as it was: {change.reason}"
