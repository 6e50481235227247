from rules import Outcome
from rules.table import Cast, Side
from tests.support.playing import Game


def test_a_verdict_keeps_its_sentences_whatever_the_names_hold():
    game = Game()
    caster = Side(name="Dr. {name}! Who")
    outcome = game.play(Cast(caster, "Fireball", 2), "kk", "6")
    assert [(each.code, each.spoken) for each in outcome.sentences] == [
        ("attack", "Fireball: an attack of 2 skulls."),
        ("mishap", "A mishap for Dr. {name}! Who!"),
    ]
    assert outcome.verdict == "Fireball: an attack of 2 ☠️. A mishap for Dr. {name}! Who!"


def test_a_fall_is_a_remark_with_a_code_and_parts():
    game = Game()
    orc = Side(game.hero("Orc", body=1), dice=1)
    outcome = game.play(Cast(Side(), "Fireball", 1, (orc,)), "k", "k")
    assert (outcome.remarks[0].code, outcome.remarks[0].parts) == ("falls", {"name": "Orc"})
    assert outcome.notes[0] == "Orc is out of the fight."


def test_an_outcome_given_only_words_has_them_as_sentences():
    outcome = Outcome("win", "Ana wins {}", notes=("Well done.",))
    assert [each.text for each in outcome.sentences + outcome.remarks] == [
        "Ana wins {}",
        "Well done.",
    ]
