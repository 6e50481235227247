"""What the commands print with `--json`."""

from tests.contracts.commands import json_lines
from tests.contracts.frozen import INCLUDES, save, shape
from tests.contracts.videos import write_throw

_ODDS = (
    "challenge 3 3",
    "challenge 3 2 --trained --other-trained",
    "contest 3 3",
    "test 3 --need 2",
    "save 3 --need 2",
    "attack 3 3",
    "attack 3 3 --rules heroquest",
    "attack 3 3 --rules heroquest --monster",
    "attack 3 3 --rules funkoverse",
    "battle 4 --units 3 --trapped",
    "cast 3",
    "cast 3 --backlash pips",
    "stones BFFJ --ability Y --difficulty 2",
    "stones BFFJ --ability Y --against JJJ --against-ability X --skill 1 --reroll",
)
# Their values come from chance or from the networks, which may be trained again.
_SHAPES = (
    "read throw.jpg empty.jpg --dice d6",
    "watch throw.avi --dice d6",
    "score labels.jsonl --dice ours.json",
    "teach labels.jsonl --out taught.json",
    "calibrate throw.jpg --out measured.json",
    "roll 3 --seed 1",
)


def record(release, work):
    write_throw(work)
    outputs = {line: json_lines(line) for line in (f"odds {each} --json" for each in _ODDS)}
    outputs |= {line: shape(json_lines(line)) for line in (f"{each} --json" for each in _SHAPES)}
    # A later release may make more checks, or draw another outline.
    for printed in outputs["calibrate throw.jpg --out measured.json --json"]:
        printed |= {"checks": {INCLUDES: printed["checks"][:1]}, "outline": {INCLUDES: []}}
    save(release / "outputs.json", outputs)
