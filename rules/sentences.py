"""What the rules say, as codes and parts. The words are made from those and never read back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple


class Phrase(NamedTuple):
    """Words that are written one way and said another, such as "2 ☠️" and "2 skulls"."""

    text: str
    spoken: str

    @classmethod
    def joined(cls, between: str, phrases: Iterable["Phrase"]) -> "Phrase":
        texts, spoken = zip(*phrases, strict=True)
        return cls(between.join(texts), between.join(spoken))


Part = str | int | Phrase


@dataclass(frozen=True)
class Sentence:
    """`wording` has a place for each of `parts`.

    `private_to` is a sheet that it tells something of. Those who may not read that get `public`.
    It may tell of the fall, death or doom of the sheet `fated`.
    """

    code: str
    wording: str
    parts: Mapping[str, Part]
    private_to: int | None = None
    public: "Sentence | None" = None
    fated: int | None = None

    @property
    def text(self) -> str:
        return self._worded("text")

    @property
    def spoken(self) -> str:
        return self._worded("spoken")

    def within(self, wording: str, **parts: Part) -> "Sentence":
        """The same statement with more words round it. It goes where `wording` has {}."""
        wording = wording.replace("{}", self.wording)
        return replace(self, wording=wording, parts={**self.parts, **parts})

    def private(self, to: int | None, public: "Sentence | None" = None) -> "Sentence":
        return replace(self, private_to=to, public=public)

    def fate_of(self, who: int) -> "Sentence":
        return replace(self, fated=who)

    def _worded(self, form: str) -> str:
        return self.wording.format_map(
            {
                name: getattr(part, form) if isinstance(part, Phrase) else part
                for name, part in self.parts.items()
            }
        )


def say(code: str, wording: str, /, **parts: Part) -> Sentence:
    return Sentence(code, wording, parts)


def quote(code: str, text: str) -> Sentence:
    """Words that are already written, such as a spell's own."""
    return say(code, "{text}", text=text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith("s") else "s")


def listed(names: Sequence[str]) -> str:
    """Such as "Ada, Bor and Cy"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def signed(number: int) -> str:
    return str(number).replace("-", "−")
