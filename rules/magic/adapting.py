"""The rule that a pasted text states outright. docs/reference.md lists the sentences.

Only a whole sentence of that list gives a rule. Any other wording is text, which goes on its
target as a condition if it has a duration. Casts never look at a spell's words.
"""

import re
from dataclasses import replace

from rules.effects import COMMON_CONDITIONS, Change
from rules.formulas import is_formula, simplified
from rules.magic.spells import Form, Spell

_DICE = r"(?:\[dice\]|10|[1-9]?)d(?:[23468]|100|10|12|20)(?:\+[0-9])?"
_AMOUNT = rf"(?:\{{[^{{}}]{{1,100}}\}}|\[[a-z]+\]|{_DICE}|[0-9]{{1,3}})"
_TYPE = (
    "fire|cold|frost|ice|acid|lightning|shock|electric(?:al)?|thunder|sonic|poison|psychic|radiant"
    "|holy|necrotic|force|arcane|magic(?:al)?|bludgeoning|piercing|slashing"
)
_DAMAGE = rf"(?P<harm>{_AMOUNT}) (?:points? of )?(?:(?:{_TYPE}) )?(?:damage|dmg|wounds?)"
_ONE = r"(?:(?:the|an?|one|each|all) )?(?:target(?: creature)?|creature|ally|friend|enemy|foe)s?"
_WHOM = rf"{_ONE}(?: you touch| touched| in the area| within \S+(?: ft| feet| range)?)?"
_LENGTH = rf"(?P<length>{_AMOUNT}|one|an?) ?(?P<unit>round|turn|minute|min|hour|day)s?"
_STAT = "str|dex|con|int|wis|cha"
_CONDITIONS = {each.condition: each for each in COMMON_CONDITIONS if each.condition != "blessed"}
_SPELLINGS = {"blinded": "blind", "deafened": "deaf", "paralyzed": "paralysed"}
_AILMENT = "|".join((*_CONDITIONS, *_SPELLINGS, "deaf", "frightened", "charmed", "invisible"))
_SENTENCE = re.compile(
    rf"(?i)(?:(?P<you>you |the caster |(?=take |gain ))|(?P<them>it|they|{_WHOM}) )?"
    rf"(?:(?:takes?|suffers?|(?<!. )(?P<deals>deals?|does)) {_DAMAGE}(?(deals)(?: to {_WHOM})?)"
    rf"(?P<half>[,.](?: (?P<by>{_STAT}))? save for half)?"
    rf"|(?:(?<!. )heals? {_WHOM}(?: for)?|heals?|regains?|recovers?|restores?) (?P<heal>{_AMOUNT})"
    r" (?:hp|hit points?|body points?|wounds?)"
    r"|(?:(?:gains?|gets?) (?P<bonus>[-+−](?:\[dice\]|[0-9])) (?:to )?"
    rf"(?P<stat>attack|defen[cs]e|{_STAT})"
    rf"|(?P<save>must (?:make an? )?(?:(?P<with>{_STAT}) )?save or )?"
    rf"(?:(?:is|are|be|becomes?|falls?) )?(?P<ailment>{_AILMENT}))(?: for {_LENGTH})?)"
    r"(?:[,.] no save)?"
)
_SENTENCE_END = re.compile(r"(?i)(?<=[.!?])\s+(?!(?:\w+ )?save for half|no save)|\n")
_ANY_DAMAGE = re.compile(
    rf"(?i)(?P<harm>{_AMOUNT}) (?:points? of )?(?P<type>(?:[a-z-]+ ){{0,2}}?)(?:damage|dmg)\b"
)
_LASTS = re.compile(rf"(?i)\b(?:for|lasts) {_LENGTH}(?=[.!]|$)")
_DURATION = re.compile(_LENGTH, re.I)
# After one of these a sentence may hold only in some cases, and beside one of the others any may.
_CASES = {"if", "when", "whenever", "until", "once", "after", "next", "each", "every", "later"}
_CASES |= {"choose", "pick", "either", "roll", "trap"}
_CASES |= {"should", "while", "who", "whoever", "anyone", "anything", "whatever"}
_EXCEPTIONS = {"save", "saves", "instead", "otherwise", "unless", "only", "repeats"}
_SELF = ("self", "you", "yourself", "caster", "the caster", "personal")
_EXTRA_DICE = {"[sum]": "", "[sum]+[dice]": "1", "[dice]+[sum]": "1", "[sum]×2": "[dice]"}

# Those that the preview offers. A condition lasts for the spell's duration, if it has one.
SPELL_RULES = (
    *(f"The target takes {amount} damage." for amount in ("[sum]", "[dice]", "[highest]", "1d6")),
    *(f"The target heals {amount} HP." for amount in ("[sum]", "[dice]")),
    *(f"The target gains +[dice] {stat}." for stat in ("attack", "defence")),
    *(f"The target {how} {c}." for how in ("is", "must save or be") for c in _CONDITIONS),
)
PERIL_RULES = (
    *(f"Take {amount} damage." for amount in ("1", "[dice]", "1d6")),
    *(f"You are {each} for 1d6 rounds." for each in _CONDITIONS),
)


def proposed(spell: Spell, text: str) -> Form:
    """What `text` makes of a spell that is so far only its own words."""
    form, on_self = Form(text=spell.hero.text), (spell.target or spell.range).casefold() in _SELF
    name, said = as_condition(spell.name), [*_LASTS.finditer(form.text)]
    stated = _DURATION.fullmatch(spell.duration)
    length = said[0] if len(said) == 1 and not spell.duration else stated
    for found in _stated(text, lasting=spell.duration not in ("", "instant")):
        # An order, such as "Take 1 damage", is to the caster only if there is nobody else.
        others = found["deals"] or re.search(_ONE, found[0].lower())
        if not (others if on_self else found["you"] == "" and spell.target):
            change = _change(found, name, stated)
            yours = on_self or found["you"] is not None
            form = _with(form, found, replace(change, on="caster") if yours else change)
    if text and length and form == Form(text=form.text):
        change = _lasting(Change(on="caster" if on_self else None, condition=name), length, True)
        return replace(form, effects=(change,) if change.has_terms else ())
    return form


def proposed_peril(row: str, text: str) -> Change:
    """What `text` makes of a mishap or doom, which falls on the caster."""
    found, length = _stated(text, lasting=False), _LASTS.search(row)
    if len(found) == 1 and not any(found[0].group("them", "deals", "save", "half")):
        return replace(_change(found[0], "jinxed", None), text=row)
    if text and length and 0 < length.start() < 100 and length.end() >= len(row) - 1:
        name = as_condition(row[: length.start()].strip())
        if (change := _lasting(Change(text=row, condition=name), length, True)).has_terms:
            return change
    return Change(text=row)


def _stated(text: str, lasting: bool) -> list[re.Match[str]]:
    """The sentences of the list in `text`, but for any that other words could qualify.

    In a `lasting` spell any other words could, since they may tell when it strikes.
    """
    found, others, qualified = list[re.Match[str]](), False, False
    for sentence in _SENTENCE_END.split(text.removeprefix("Effect: ")):
        match = _SENTENCE.fullmatch(sentence := sentence.rstrip(".! "))
        words = set(re.findall(r"\w+", sentence.casefold()))
        if match and not (qualified or (others and str(match["them"]).lower() in ("it", "they"))):
            found.append(match)
        elif words & _EXCEPTIONS:
            return []
        else:
            others = True
            qualified |= lasting or bool(words & _CASES) or sentence.endswith(":")
    return found[:3]


def _change(found: re.Match[str], name: str, duration: re.Match[str] | None) -> Change:
    if found["harm"] or found["heal"]:
        return Change(harm=_formula(found["harm"]), heal=_formula(found["heal"]))
    if found["bonus"]:
        stat = found["stat"].lower().replace("defense", "defence")
        stats = (stat if stat[3:] else stat.upper(),)
        change = Change(condition=name, bonus=found["bonus"], stats=stats)
    else:
        name = _SPELLINGS.get(found["ailment"].lower(), found["ailment"].lower())
        change = _CONDITIONS.get(name, Change(condition=name))
    length = found if found["unit"] else duration
    return _lasting(change, length, False) if length else change


def _lasting(change: Change, length: re.Match[str], told: bool) -> Change:
    """Only rounds count down. A rest ends anything up to a day, which may be `told` in the name."""
    number, unit = length["length"].lower(), length["unit"].lower()
    number = "1" if number.isalpha() else number
    if unit in ("round", "turn"):
        return replace(change, rounds=_formula(number), until_rest=False)
    if told and not re.match(_DICE, number):
        words = length.string[length.start("length") : length.end()]
        change = replace(change, condition=f"{change.condition} (for {words})")
    return replace(change, rounds="", until_rest=unit != "day" or number == "1")


def _with(form: Form, found: re.Match[str], change: Change) -> Form:
    """The first harm or healing of a target is the spell's kind."""
    amount = change.harm or change.heal
    if change.on or not amount or form.kind != "effect":
        form = replace(form, effects=(*form.effects, change))
    elif change.harm and "sum" in amount:
        # An attack's defence is its save against the damage.
        form = replace(form, kind="attack", extra_dice=_EXTRA_DICE.get(simplified(amount, {}), ""))
    else:
        form = replace(form, kind="damage" if change.harm else "heal", amount=amount)
    if found["save"] or (found["half"] and form.kind == "damage"):
        form = replace(form, save=(found["with"] or found["by"] or "").upper() or "defence")
    if form.save and form.kind in ("attack", "damage") and form.saved_damage == "none":
        return replace(form, saved_damage="half" if found["half"] else "all")
    return form


def adapted(spell: Spell) -> Spell:
    """An attack's "[sum] damage" is told as its dice, and stays damage in the classic form."""
    hero = spell.hero
    found = _ANY_DAMAGE.finditer(hero.text if hero.kind == "attack" else "")
    damage = next((each for each in found if "sum" in each["harm"]), None)
    if spell.classic or not damage or not is_formula(amount := _formula(damage["harm"])):
        return spell
    dice = f"{{[dice]+({hero.extra_dice})}}" if hero.extra_dice else "[dice]"
    text = f"{hero.text[: damage.start()]}{dice} attack dice of {hero.text[damage.start('type') :]}"
    classic = replace(hero, kind="damage", extra_dice="", amount=amount)
    if "save for half" in hero.text.casefold() and not hero.save:
        classic = replace(classic, save="defence", saved_damage="half")
    return replace(spell, hero=replace(hero, text=text), classic=classic)


def unadapted(spell: Spell) -> Spell:
    """As it was before `adapted`, if that is what made its classic form."""
    if not spell.classic:
        return spell
    before = replace(spell, hero=replace(spell.hero, text=spell.classic.text), classic=None)
    return before if adapted(before) == spell else spell


def as_condition(name: str) -> str:
    """A name with no bracket that could be taken for a formula."""
    return name.translate(str.maketrans("[]{}", "()()"))


def _formula(amount: str | None) -> str:
    return (amount or "").strip("{}")
