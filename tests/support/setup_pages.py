"""The game master's dice and tray pages, without a browser."""

import uuid
from contextlib import contextmanager
from functools import cache

from calibration.dice.examples import clear_dice, examples_of
from tests.support.hosting import hosting, png
from tests.support.taught_dice import photo
from vision import Reader, Settler
from vision.marks.features import features_of

FACES = {"fork": "skull", "coil": "shield", "blank": "special"}


def send(caller, path, method="POST", **body):
    """Closing the response is what lets the work that follows it run."""
    with caller.http.open(path, method=method, json={"key": uuid.uuid4().hex, **body}) as response:
        return response.json


def upload(caller, path, data):
    return caller.http.post(path, data=data, headers={"X-Skulltray-Key": uuid.uuid4().hex}).json


def picture_of(marks, seed=0):
    return png(photo(marks, seed)[0][:, :, ::-1])


@contextmanager
def started(path):
    """As `serve` starts with no camera: real readers, and the set that was last chosen."""
    with hosting(path, readers=(Reader, Settler)) as host:
        yield host


def show(host, marks, seed=0):
    return upload(host.master, "/master/lesson/photos", picture_of(marks, seed))


def teach_runes(host, name="Runes", seed=0, save=True):
    send(host.master, "/master/lesson")
    show(host, [*FACES] * 3, seed)
    lesson = host.site.teaching.lesson
    groups = {
        group: {"mark": (mark := mark_of(lesson.examples[dice[0]])), "face": FACES[mark]}
        for group, dice in lesson.groups.items()
    }
    path = "/master/lesson/names" if save else "/master/lesson/answers"
    assert send(host.master, path, name=name, groups=groups) == {}


def mark_of(example):
    """Stands in for the game master's eyes."""
    return list(FACES)[features_of(example).distances(_known()).argmin()]


@cache
def _known():
    pictures = [photo([mark], 0)[0] for mark in FACES]
    return [features_of(examples_of(each, clear_dice(each))[0]) for each in pictures]
