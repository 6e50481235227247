import pytest

from tests.support.rendered_stretches import Stretch


@pytest.fixture(scope="session")
def play():
    """The frames of a rendered toss and a low drop, and the marks of each."""
    stretch = Stretch(2, ["toss", "drop"], between=[], fps=15, mount="fixed")
    return list(stretch.frames()), [list(throw.marks) for throw in stretch.throws]
