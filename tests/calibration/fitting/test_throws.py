from functools import partial
from math import log

import pytest

from calibration.fitting import throws
from calibration.fitting.regression import Example
from models import manifest


def test_each_trouble_gets_the_risk_that_it_brings_and_an_unseen_one_is_feared():
    def seen(risky, whole, times):
        return Example({"base": 1, "risky": risky, "unseen": 0}, whole, times * 10)

    found = [seen(0, True, 9900), seen(0, False, 100), seen(1, True, 4950), seen(1, False, 5050)]

    assert throws.whole_weights(found) == pytest.approx(
        {"base": log(0.99), "risky": log(0.5), "unseen": -1}, abs=0.002
    )


def test_rare_evidence_gets_the_usual_weight_and_none_points_against_its_words():
    def seen(thrown, *codes):
        terms = dict.fromkeys(("came-in", "rolled", "far", "tidy", "square"), 0)
        return Example({"base": 1} | terms | dict.fromkeys(codes, 1), thrown, 100)

    found = [seen(False), seen(True, "rolled"), seen(True, "far"), seen(True, "tidy")]

    weights = throws.thrown_weights(found)

    assert weights["rolled"] > 0 == weights["tidy"] > weights["square"]


def without_throws(fitted, name):
    assert name not in ("thrown", "whole"), "new networks have no such weights"
    return fitted(name)


def test_a_refit_needs_only_what_was_observed_and_names_the_shipped_weights(tmp_path, monkeypatch):
    fitted = {}
    monkeypatch.setattr(manifest, "add_fitted", fitted.__setitem__)
    shipped = {name: manifest.fitted(name).keys() for name in ("thrown", "whole")}
    monkeypatch.setattr(manifest, "fitted", partial(without_throws, manifest.fitted))
    session = throws.Session(2, ["toss", "drop"], ["nudge"], fps=10, mount="fixed")
    monkeypatch.setattr(throws, "Session", lambda _: session)
    throws.fit(tmp_path, tables=1)
    first = dict(fitted)

    monkeypatch.delattr(throws, "Session")
    throws.fit(tmp_path, tables=1)

    assert fitted == first
    assert {name: weights.keys() for name, weights in fitted.items()} == shipped
