"""What the commands print with `--json`, where no earlier release's record has it."""

import json
from contextlib import chdir

from tests.contracts.commands import json_lines
from tests.contracts.frozen import INCLUDES, save, shape
from tests.contracts.record.client import only
from tests.contracts.videos import write_throw

_EXACT = ("odds battle 4 --units 3 --trapped --one-trapped-unit", "spells spells.txt --dice 2")
# Their values come from the networks, which may be trained again.
_SHAPES = (
    "read throw.jpg --dice d6 --colours 2",
    "watch throw.avi --dice d6",
    "score videos.jsonl --dice d6",
    "fairness readings.jsonl --dice d6",
)


def record(release, work):
    write_throw(work)
    (reading,) = json_lines("read throw.jpg --dice d6 --json")
    video = {"source": "throw.avi", "throws": [[die["mark"] for die in reading["dice"]]]}
    inputs = {"readings.jsonl": json.dumps(reading), "videos.jsonl": json.dumps(video)}
    inputs["spells.txt"] = "Glow\nR: touch T: object D: [dice] hours\nIt shines."
    for name, text in inputs.items():
        for folder in (release, work):
            (folder / name).write_text(text + "\n")

    outputs = {line: json_lines(line) for line in (f"{each} --json" for each in _EXACT)}
    outputs |= {line: shape(json_lines(line)) for line in (f"{each} --json" for each in _SHAPES)}
    # A later release may give other reasons, and word a rule in another way.
    outputs["watch throw.avi --dice d6 --json"][0]["why"] = {INCLUDES: []}
    outputs["spells spells.txt --dice 2 --json"][0]["rule"] = "<str>"
    save(release / "outputs.json", outputs | _of_stored_files(release))


def _of_stored_files(release):
    """The files must give what they hold, whatever is then said about it."""
    replay, book = "watch recording.zip --json", "spells spellbook.toml --dice 2 --json"
    with chdir(release):
        throws, spells = json_lines(replay), json_lines(book)
    return {
        replay: [only("dice", "counts")(each) for each in throws],
        book: [each | {"rule": "<str>"} for each in spells],
    }
