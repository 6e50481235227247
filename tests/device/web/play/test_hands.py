"""What is shown of a throw: its tiles, its counts, and the marks on its photo."""

from itertools import combinations, product
from math import dist

import pytest

from device.game import history
from device.game.entries import Picture
from device.game.shots import Spot
from device.web.play.hands import Look, counts_of, look_at, tiles_of
from device.web.play.photo_marks import marked_photo

SIZE = 60


def entry_of(host, id):
    return history.throw(host.game, True, id)


def lying_at(host, places, side):
    """A throw whose dice lie there, in a square picture."""
    entry = entry_of(host, host.player.throw(skull=len(places)))
    spots = [Spot(x=x, y=y, size=SIZE) for x, y in places]
    dice = [die.model_copy(update={"spot": at}) for die, at in zip(entry.dice, spots, strict=True)]
    picture = Picture(url="/picture", width=side, height=side, leftovers=())
    return entry.model_copy(update={"dice": dice, "picture": picture})


@pytest.mark.parametrize("apart", [SIZE, SIZE * 5 // 4, SIZE * 3 // 2, SIZE * 3])
def test_every_badge_of_sixteen_dice_is_whole_and_nearest_to_its_own_die(host, apart):
    places = list(product(range(SIZE // 2, 4 * apart, apart), repeat=2))
    photo = marked_photo(lying_at(host, places, 3 * apart + SIZE))

    left, top, width, height = photo.box
    badges = [mark.badge for mark in photo.marks]
    assert len(badges) == 16
    for own, (x, y, radius) in zip(places, badges, strict=True):
        assert min(places, key=lambda place: dist(place, (x, y))) == own
        assert left <= x - radius and x + radius <= left + width
        assert top <= y - radius and y + radius <= top + height
    for one, other in combinations(badges, 2):
        assert dist(one[:2], other[:2]) >= one[2] + other[2]


def test_dice_that_lie_apart_keep_their_large_badges_and_the_whole_picture(host):
    photo = marked_photo(lying_at(host, [(100, 100), (300, 250)], 400))
    assert [mark.scale for mark in photo.marks] == [SIZE / 100] * 2
    assert photo.box == (0, 0, 400, 400)


def test_a_typed_throw_has_no_photo_and_a_close_look_has_one_mark(host):
    assert marked_photo(entry_of(host, host.player.throw(skull=1))) is None
    entry = entry_of(host, host.lands("skull shield?"))
    [mark] = marked_photo(entry, entry.dice[1].spot).marks
    assert (mark.index, mark.icon, mark.words) == (1, "", "?")


def test_tiles_say_what_each_die_is_and_whether_it_counts(host):
    id = host.lands("5 shield? skull")
    host.master.do("discard", throw=id, die=2)
    tiles = tiles_of(entry_of(host, id))
    assert [(words, tile.icon, tile.corner) for _, words, tile in tiles] == [
        ("Die 1: skull", "skull", "5"),
        ("Die 2: shield, doubtful", "shield", "?"),
        ("Die 3: skull, not a die", "skull", ""),
    ]


def test_a_doubtful_pip_die_shows_what_was_read(host):
    [(_, _, tile)] = tiles_of(entry_of(host, host.lands("5?")))
    assert (tile.icon, tile.corner) == ("skull", "5?")


def test_the_rest_of_a_typed_score_is_not_counted_or_questioned(host):
    host.master.ask("test", side={"dice": 3}, need=1)
    host.master.post("throws", scored={"skull": 2})
    entry = next(history.throws(host.game, True))
    assert [(each.face, each.number) for each in counts_of(entry)] == [("skull", 2)]
    assert tiles_of(entry)[-1][2].letters == ""


def test_hero_faces_are_counted_even_at_nought_but_not_beside_stones_dice(host):
    def counted(**counts):
        entry = entry_of(host, host.player.throw(**counts))
        return [(each.style, each.number) for each in counts_of(entry)]

    assert counted(skull=2) == [("skull", 2), ("shield none", 0), ("special none", 0)]
    host.master.do("change-settings", changes={"game": "stones"})
    assert counted(Y=1, X=2) == [("ability-x", 2), ("ability-y", 1)]


@pytest.mark.parametrize(
    ("dice", "look"),
    [
        ("skull blank%", Look("Tap the ringed die if it is wrong: it may not be a die.", 1)),
        ("skull? blank", Look("Tap the ringed die if it is wrong: its mark is hard to read.")),
        ("skull? blank?", Look("Tap any ringed die that is wrong: its mark is hard to read.")),
        ("skull? blank%", Look("Tap any ringed die that is wrong.")),
    ],
)
def test_a_doubt_is_explained_unless_the_dice_have_different_ones(host, dice, look):
    assert look_at(entry_of(host, host.lands(dice))) == look
