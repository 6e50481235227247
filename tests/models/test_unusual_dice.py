"""The shipped models on rendered dice of the kinds that they read worst."""

import pytest

from tests.support.baseline import shortfalls
from tests.support.unusual_dice import KINDS, counts_in, scenes_of


@pytest.mark.parametrize("kind", KINDS)
def test_no_more_are_missed_or_misread(kind):
    counts = counts_in(scenes_of(kind, range(1000, 1030)))

    assert not shortfalls(f"unusual.{kind}", **counts)
