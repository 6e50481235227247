"""A Python program written against a release still runs."""

from importlib import import_module
from importlib.util import find_spec

from tests.contracts.examples import run_example
from tests.contracts.frozen import load
from tests.contracts.surface import name_breaks


def test_every_released_name_is_used_as_it_was(release):
    assert list(name_breaks(load(release / "python.json"))) == []


def test_every_package_still_exports_what_it_did(release):
    for package, names in load(release / "exports.json").items():
        assert set(names) <= set(import_module(package).__all__), package


def test_the_modules_that_the_docs_named_are_there(release):
    assert [name for name in load(release / "docs.json")["modules"] if not find_spec(name)] == []


def test_the_examples_in_the_docs_print_what_they_did(release):
    for example in load(release / "docs.json")["examples"]:
        assert run_example(example["code"], release) == example["prints"], example["page"]
