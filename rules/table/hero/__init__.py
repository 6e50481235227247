"""Hero dice: challenges, combat and magic."""

from rules.limits import MOST_GOLD, MOST_POINTS
from rules.table.engine.games import GameRules, Option
from rules.table.hero import casting, events, perils, quests, requests, scripts, spell_events, using
from rules.table.hero.cantrips import Cantrip, cantrip
from rules.table.hero.cast_request import Cast
from rules.table.hero.dice import DICE
from rules.table.hero.rolls import Roll, UseTotal, roll, use_total
from rules.table.hero.rulings import Ruling, rule
from rules.table.hero.secret_spells import review_secrets
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import KNOCKED_OUT, HeroSheet

HERO = GameRules(
    name="hero",
    dice=DICE,
    sheet=HeroSheet,
    settings=HeroSettings,
    scripts={
        requests.Challenge: scripts.challenge,
        requests.Contest: scripts.contest,
        requests.Test: perils.against_number,
        requests.Save: perils.against_number,
        requests.Trap: perils.trap,
        requests.Attack: scripts.attack,
        requests.Duel: scripts.duel,
        Cast: casting.cast,
        Cantrip: cantrip,
        using.Use: using.use,
        using.Apply: using.apply,
        using.Escape: using.escape,
        Roll: roll,
    },
    events={
        events.Rest: events.rest,
        events.PassRound: events.pass_round,
        quests.NewQuest: quests.new_quest,
        quests.TakeSpells: quests.take_spells,
        spell_events.SetSpellbook: spell_events.set_spellbook,
        spell_events.EditSpellbook: spell_events.edit_spellbook,
        spell_events.LearnSpell: spell_events.learn_spell,
        Ruling: rule,
        UseTotal: use_total,
    },
    options={
        "keep": Option(),
        "rethrow": Option(picks=True),
        "turn": Option(picks=True, sets_side=True),
        "hit": Option(ruling=True),
        "miss": Option(ruling=True),
        "extra": Option(picks=True),
        "near": Option(ruling=True),
    },
    counters={
        "wounds": MOST_POINTS,
        "hits": KNOCKED_OUT,
        "magic_spent": MOST_POINTS,
        "dooms": MOST_POINTS,
        "units": MOST_POINTS,
        "gold": MOST_GOLD,
    },
    after_effect=events.announce,
    duel=requests.Duel.of,
    attack=scripts.usual_attack,
    review=review_secrets,
    turn_begun=using.ask_to_escape,
)
