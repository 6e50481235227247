"""The Python examples of the manual, and what they print."""

from tests.contracts.examples import examples_in, run_example
from tests.contracts.frozen import save
from tests.contracts.servers import CHECKOUT


def record(release):
    examples = [
        {"page": page, "code": code, "prints": run_example(code, release)}
        for page, code in examples_in(CHECKOUT)
    ]
    save(release / "docs.json", {"examples": examples})
