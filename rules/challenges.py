"""Challenges, contests, tests and saves on hero dice."""

from dataclasses import dataclass

from rules.faces import Counts, Scoring
from rules.odds import Judgement, Odds, Tally, certain, weigh
from rules.outcome import Outcome
from rules.sentences import Sentence, say, signed


def skulls(trained: bool = False) -> Scoring:
    return Scoring(skull=1, special=int(trained))


def shields(trained: bool = False) -> Scoring:
    return Scoring(shield=1, special=int(trained))


@dataclass(frozen=True)
class Hand:
    """One side's dice as they fell, and how that side scores them."""

    name: str
    counts: Counts
    scoring: Scoring

    @property
    def score(self) -> int:
        return self.scoring.score(self.counts)

    @property
    def working(self) -> str:
        return self.scoring.working(self.counts).text


def judge_challenge(scored: int, cancelled: int) -> Judgement:
    return "win" if scored > cancelled else "lose", scored - cancelled


def judge_contest(first: int, second: int) -> Judgement:
    return "win" if first > second else "draw" if first == second else "lose", first - second


def judge_test(scored: int, need: int) -> Judgement:
    return "success" if scored >= need else "failure", scored - need


def challenge(challenger: Hand, challengee: Hand) -> Outcome:
    result, margin = judge_challenge(challenger.score, challengee.score)
    if margin:
        verdict = _wins_by(challenger, challengee, margin)
    else:
        verdict = say("wins-tie", "{name} wins the tie", name=challengee.name)
    return _told(result, verdict, _difference(challenger, challengee, margin), margin)


def contest(first: Hand, second: Hand) -> Outcome:
    result, margin = judge_contest(first.score, second.score)
    verdict = _wins_by(first, second, margin) if margin else say("draw", "A draw")
    return _told(result, verdict, _difference(first, second, margin), margin)


def against_number(hand: Hand, need: int) -> Outcome:
    """A test if the hand scores skulls, a save if shields."""
    result, margin = judge_test(hand.score, need)
    verdict = say(
        result, "{name} succeeds" if result == "success" else "{name} fails", name=hand.name
    )
    return _told(result, verdict, f"{hand.working} against {need} needed", margin)


def challenge_odds(challenger: Tally, challengee: Tally) -> Odds:
    return weigh(judge_challenge, challenger, challengee, ("win", "lose"), "margin")


def contest_odds(first: Tally, second: Tally) -> Odds:
    return weigh(judge_contest, first, second, ("win", "draw", "lose"), "margin")


def number_odds(scores: Tally, need: int) -> Odds:
    return weigh(judge_test, scores, certain(need), ("success", "failure"), "margin")


def _told(result: str, verdict: Sentence, working: str, margin: int) -> Outcome:
    return Outcome.of(result, verdict, working=[working], amount=margin, dice_only=True)


def _wins_by(first: Hand, second: Hand, margin: int) -> Sentence:
    winner = first if margin > 0 else second
    return say("wins", "{name} wins by {margin}", name=winner.name, margin=abs(margin))


def _difference(first: Hand, second: Hand, margin: int) -> str:
    return f"{first.working} − {second.working} = {signed(margin)}"
