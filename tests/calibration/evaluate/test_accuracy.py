"""The shipped models on real photos that they were never trained on, with default settings."""

from functools import cache

from calibration.evaluate.labels import read_labels
from models import BUILT_IN_SETS
from tests.support import photo_sets
from tests.support.bare_surfaces import bare_parts
from tests.support.baseline import shortfalls
from tests.support.hardships import HALF_SEEN, READABLE, coloured_light, score_under
from tests.support.photo_sets import counts_of, numbered_counts, scores_of, total
from vision import Reader


@cache
def scores(shared, *names):
    return [each for name in names for each in scores_of(Reader(), shared / "photos", name)]


def test_plain_pips_and_heroquest_marks(shared):
    assert not shortfalls("photos.plain", **counts_of(scores(shared, *photo_sets.PLAIN)))


def test_marbled_dice(shared):
    assert not shortfalls("photos.marbled", **counts_of(scores(shared, "marbled")))


def test_other_things_are_not_taken_for_hero_dice(shared):
    counts = counts_of(scores(shared, *photo_sets.NOT_HERO_DICE))
    assert not shortfalls("photos.other_things", **counts)


def test_numbered_dice(shared):
    counts = numbered_counts(scores(shared, *photo_sets.NUMBERED))

    plain = total(each for (kind, _), each in counts.items() if kind == "plain")
    hard = total(each for (kind, _), each in counts.items() if kind in ("ornate", "steep"))

    assert not shortfalls("numbered.plain", **plain)
    assert not shortfalls("numbered.ornate_or_steep", **hard)
    assert not shortfalls("numbered.arched", **counts["arched", "d4"])


def test_real_surfaces_with_no_dice_on_them_hold_no_die(shared):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")
    surfaces = [part for photo in labelled for part in bare_parts(photo)]

    found = [die for surface in surfaces for die in Reader().read(surface).dice]

    assert not shortfalls("no_dice.real", pictures=len(surfaces), found=len(found))


def counts_under(shared, hardships):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")[::6]
    worse = (score_under(each, Reader(BUILT_IN_SETS["d6"]), labelled) for each in hardships)
    return total(counts_of(score.photos) for score in worse)


def test_real_photos_made_worse_are_still_read(shared):
    assert not shortfalls("hardships.readable", **counts_under(shared, READABLE))


def test_a_die_that_is_half_seen_is_asked_about(shared):
    assert not shortfalls("hardships.half_seen", **counts_under(shared, HALF_SEEN))


def test_a_die_with_faint_edges_is_found(shared):
    labelled = read_labels(shared / "photos/heroquest-refaced/labels.jsonl")
    faint = [photo for photo in labelled if photo.path.name == "dice21.jpg"]

    score = score_under(coloured_light, Reader(BUILT_IN_SETS["heroquest"]), faint)

    assert [pair.right for pair in score.photos[0].pairs] == [True] * 5
