"""The Python examples of the manual, and what they print."""

from pathlib import Path

import rules
from tests.contracts.examples import examples_in, run_example
from tests.contracts.frozen import save


def record(release):
    examples = [
        {"page": page, "code": code, "prints": run_example(code, release)}
        for page, code in examples_in(Path(rules.__file__).resolve().parents[1])
    ]
    save(release / "docs.json", {"examples": examples})
