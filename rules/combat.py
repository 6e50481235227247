"""An attack and its defence, by the rules of any board game."""

from functools import partial
from typing import Literal

from rules.board_games import BoardGame
from rules.challenges import Hand
from rules.faces import Scoring
from rules.odds import Judgement, Odds, Tally, weigh
from rules.outcome import Outcome
from rules.sentences import Sentence, counted, say

Power = Literal["none", "hit", "block", "text"]


def attack_scoring(game: BoardGame, power: Power = "none") -> Scoring:
    return game.attack._replace(special=1) if game.powers and power == "hit" else game.attack


def defence_scoring(game: BoardGame, power: Power = "none", monster: bool = False) -> Scoring:
    scoring = (monster and game.monster_defence) or game.defence
    return scoring._replace(special=1) if game.powers and power == "block" else scoring


def harm_of(game: BoardGame, unblocked: int) -> int:
    return max(0, min(unblocked, game.harm.most or unblocked))


def judge_attack(game: BoardGame, scored: int, blocked: int) -> Judgement:
    harm = harm_of(game, scored - blocked)
    return "hit" if harm else "miss", harm


def harm_words(game: BoardGame, name: str, harm: int) -> Sentence:
    if not harm:
        return say("unharmed", "{name} is unharmed", name=name)
    return say("harmed", game.harm.wording, name=name, harm=counted(harm, game.harm.noun))


def attack(game: BoardGame, attacker: Hand, defender: Hand) -> Outcome:
    result, harm = judge_attack(game, attacker.score, defender.score)
    if game.harm.most == 1:
        working = f"{attacker.working} against {defender.working}: a {result}"
    else:
        working = f"{attacker.working} − {defender.working} = {counted(harm, game.harm.noun)}"
    return harmed(game, defender.name, harm, working)


def harmed(game: BoardGame, name: str, unblocked: int, *working: str) -> Outcome:
    result, harm = judge_attack(game, unblocked, 0)
    verdict = harm_words(game, name, harm)
    return Outcome.of(result, verdict, working=working, amount=harm, dice_only=True)


def attack_odds(game: BoardGame, attacker: Tally, defender: Tally) -> Odds:
    judge = partial(judge_attack, game)
    return weigh(judge, attacker, defender, ("hit", "miss"), f"{game.harm.noun}s")
