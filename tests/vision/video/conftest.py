import pytest

from calibration.fitting.throws import frames_of
from models.scenes.play.session import Session


@pytest.fixture(scope="session")
def play():
    """The frames of a rendered toss and a low drop, and the marks of each."""
    session = Session(2, ["toss", "drop"], between=[], fps=15, mount="fixed")
    return list(frames_of(session)), [list(throw.marks) for throw in session.throws]
