"""The Python that the manual shows runs, as each release had it and as it is today."""

import shutil
from pathlib import Path

import pytest

from tests.contracts.examples import examples_in, run_example
from tests.contracts.frozen import load

TODAY = list(examples_in(Path(__file__).parents[2]))
# The photo, dice set and tray that the examples name.
FILES = Path(__file__).with_name("released") / "c6f5ee6"


def test_a_releases_examples_print_what_they_did(release):
    for example in load(release / "docs.json")["examples"]:
        assert run_example(example["code"], release) == example["prints"], example["page"]


def test_the_manuals_examples_are_found():
    assert len(TODAY) >= 3


@pytest.mark.parametrize("code", [code for _, code in TODAY], ids=[page for page, _ in TODAY])
def test_an_example_in_the_manual_runs(code, tmp_path):
    run_example(code, shutil.copytree(FILES, tmp_path / "files"))
