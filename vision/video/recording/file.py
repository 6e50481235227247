"""The file of a recording: a zip of `recording.jsonl` and JPEGs."""

import io
import json
import zipfile
import zlib
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from models.numbered import SHAPES
from vision.reading import Die, Doubt
from vision.tray import Tray
from vision.video.observation import Detection, Detections, Observation, Region, Shift
from vision.video.recording.replay import Part, Recording, Start

_FORMAT, _VERSION, _LINES = "skulltray-recording", 2, "recording.jsonl"
_MOST_FILE_BYTES, _MOST_TEXT_BYTES, _MOST_LINES = 16 * 2**20, 32 * 2**20, 20_000
_MOST_LINE_BYTES = 2**20
_FAR = 100_000

_Number = Annotated[float, Field(ge=-_FAR, le=_FAR)]
_Whole = Annotated[int, Field(ge=-_FAR, le=_FAR)]
_Size = Annotated[float, Field(ge=1, le=_FAR)]
_Pair = tuple[_Number, _Number]
_Flag = Literal["moving", "at_edge", "attached", "ghost", "learned"]
_SWITCHES = "steady", "blind", "moved", "whole_view", "expected", "count"


class RecordingError(Exception):
    """A file is not a recording that can be replayed. The message says what to do."""


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _StoredDie(_Stored):
    x: _Number
    y: _Number
    size: _Size
    mark: str = Field(max_length=200)
    face: str = Field(max_length=200)
    confidence: float = Field(ge=0, le=1)
    doubt: Doubt | None = None
    colour: str | None = Field(None, pattern=r"^#[0-9a-f]{6}$")
    shape: str | None = Field(None, pattern=f"^({'|'.join(SHAPES)})$")
    ink: int = 0
    lean: _Pair | None = None
    angle: _Number | None = None
    read: bool = True

    def detection(self) -> Detection:
        fields = self.model_dump(exclude={"lean", "angle", "read"})
        lean = complex(*self.lean) if self.lean else None
        return Detection(Die(**fields, lean=lean), self.angle, self.read)


_Dice = Annotated[tuple[_StoredDie, ...], Field(max_length=500)]


class _StoredRegion(_Stored):
    outline: tuple[tuple[_Whole, _Whole], ...] = Field(min_length=1, max_length=5000)
    area: float = Field(ge=0)
    thickness: float = Field(ge=0)
    flags: list[_Flag | Literal["bare"]] = []

    def region(self) -> Region:
        """Version 1 had "bare" for the ghost of a die."""
        flags = {"ghost" if flag == "bare" else flag: True for flag in self.flags}
        return Region(self.outline, self.area, self.thickness, **flags)


class _StoredObservation(_Stored):
    time: float = Field(ge=-1e12, le=1e12)
    regions: tuple[_StoredRegion, ...] = Field((), max_length=500)
    turn: tuple[Annotated[float, Field(ge=0.01, le=100)], _Number] = (1, 0)
    offset: _Pair = (0, 0)
    steady: bool = True
    blind: bool = False
    moved: bool = False
    whole_view: bool = False
    expected: int = 0
    count: bool = False
    box: tuple[_Whole, _Whole, _Whole, _Whole] | None = None
    dice: _Dice = ()
    initial: _Dice = ()

    def observation(self) -> Observation:
        return Observation(
            self.time,
            tuple(each.region() for each in self.regions),
            Shift(complex(*self.turn), complex(*self.offset)),
            detections=self.box and Detections(self.box, _found(self.dice)),
            initial=_found(self.initial),
            **{name: getattr(self, name) for name in _SWITCHES},
        )


class _StoredStart(_Stored):
    width: int = Field(ge=1, le=_FAR)
    height: int = Field(ge=1, le=_FAR)
    outline: tuple[_Pair, ...] = Field((), max_length=5000)
    die_size: _Size | Literal[0] = 0
    lying: _Dice = ()
    leans: list[tuple[_Pair, _Pair]] = Field([], max_length=500)

    def start(self) -> Start:
        tray = Tray(self.width, self.height, self.die_size, self.outline)
        leans = tuple((complex(*place), complex(*lean)) for place, lean in self.leans)
        return Start(tray, _found(self.lying), leans)


_ANY_LINE: TypeAdapter[_StoredObservation | _StoredStart] = TypeAdapter(
    _StoredObservation | _StoredStart
)


def _found(dice: _Dice) -> tuple[Detection, ...]:
    return tuple(die.detection() for die in dice)


def _plain(value: Any) -> Any:
    """For what `json` cannot write by itself."""
    if isinstance(value, Detection):
        return vars(value.die) | {"angle": value.angle, "read": value.read}
    if isinstance(value, Region):
        flags = [flag for flag in get_args(_Flag) if getattr(value, flag)]
        sizes = {"area": value.area, "thickness": value.thickness}
        return {"outline": value.outline, **sizes, "flags": flags}
    return (value.real, value.imag) if isinstance(value, complex) else float(value)


def _line(model: type[_Stored], *parts: object) -> dict[str, Any]:
    """Those fields of `parts` that `model` stores, unless they have their default."""
    given = {name: value for part in parts if part for name, value in vars(part).items()}
    fields = model.model_fields
    return {name: x for name, x in given.items() if name in fields and x != fields[name].default}


def packed(recording: Recording) -> bytes:
    pictures, lines = recording.pictures, []
    for start, observations in recording.parts:
        lines.append(_line(_StoredStart, start, start.tray))
        for seen in observations:
            shift = Shift(complex(seen.shift.turn), complex(seen.shift.offset))
            moved = None if shift == Shift() else shift
            lines.append(_line(_StoredObservation, seen, moved, seen.detections))
    names = [f"pictures/{number:03}.jpg" for number in range(len(pictures))]
    lines[0] = {"format": _FORMAT, "version": _VERSION} | lines[0]
    lines[0]["pictures"] = [
        {"file": name, "time": each.time, "box": each.box}
        for name, each in zip(names, pictures, strict=True)
    ]
    text = "".join(json.dumps(line, separators=(",", ":"), default=_plain) + "\n" for line in lines)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(_LINES), text, zipfile.ZIP_DEFLATED)
        for name, each in zip(names, pictures, strict=True):
            archive.writestr(zipfile.ZipInfo(name), each.jpeg)
    return file.getvalue()


def is_recording(path: Path) -> bool:
    """Whether the file starts as a zip does, which no video does."""
    try:
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    except (OSError, ValueError):
        return False


def read_recording(path: Path) -> Recording:
    """Without the pictures, which are for people. Raises `RecordingError`."""
    first, *lines = _lines_of(path)
    try:
        head = json.loads(first)
    except (ValueError, RecursionError):
        head = None
    if not isinstance(head, dict) or head.get("format") != _FORMAT:
        raise _not_one(path)
    if isinstance(version := head.get("version"), int) and version > _VERSION:
        raise RecordingError(f"{path} is from a newer Skulltray; upgrade this one to replay it.")
    number = 1
    try:
        parts = [Part(_StoredStart.model_validate(head).start(), [])]
        for number, line in enumerate(lines, 2):  # noqa: B007 - the error names the line
            if isinstance(read := _ANY_LINE.validate_json(line), _StoredStart):
                parts.append(Part(read.start(), []))
            else:
                parts[-1].observations.append(read.observation())
    except ValidationError:
        raise RecordingError(f"{path} is damaged at line {number}; save it again.") from None
    if any(b.time < a.time for part in parts for a, b in pairwise(part.observations)):
        raise RecordingError(f"{path} is damaged, as its times go back; save it again.")
    return Recording(parts)


def _lines_of(path: Path) -> list[bytes]:
    too_large = RecordingError(f"{path} is larger than any recording; name one that was saved.")
    try:
        if path.stat().st_size > _MOST_FILE_BYTES:
            raise too_large
        with zipfile.ZipFile(path) as archive, archive.open(_LINES) as file:
            text = file.read(_MOST_TEXT_BYTES + 1)
    except KeyError:
        raise _not_one(path) from None
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise RecordingError(f"{path} is cut short or damaged; save it again.") from None
    if len(text) > _MOST_TEXT_BYTES or text.count(b"\n") > _MOST_LINES:
        raise too_large
    lines = text.splitlines() or [b""]
    if max(map(len, lines)) > _MOST_LINE_BYTES:
        raise too_large
    return lines


def _not_one(path: Path) -> RecordingError:
    return RecordingError(f"{path} is not a recording; name a video, or a file of a misread.")
