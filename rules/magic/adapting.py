"""Proposing how a published spell works at the table, from its wording.

A proposal is only shown to someone, who may change it. Casts never look at a spell's words.
"""

import re
from dataclasses import replace

from rules.effects import Change
from rules.formulas import is_formula, names_in, simplified
from rules.magic.spells import Form, Spell

_AMOUNT = r"(?P<amount>\{[^{}]{1,100}\}|\[(?:dice|sum)\]|(?<![\w.])[0-9]{1,3})"
_ALONE = rf"(?<![-+×*/\d]){_AMOUNT}"
_DAMAGE = re.compile(
    rf"{_ALONE} (?:points? of )?(?P<type>(?:[a-z-]+ ){{0,2}}?)(?:damage|dmg)\b", re.I
)
_NOT_DEALT = re.compile(
    r"(?i)\b(?:absorb|reduc|prevent|block|ignor|negat|resist|withstand|heal|cur[ei]|restor|repair"
    r"|mend|extra|additional|bonus|(?:if|when|whenever) you take"
    r"|until|after|weapon)[^.;]{0,30}$|\b(?:next|first) $"
)
_SUFFERED = re.compile(r"(?i)\b(?:you (?:also )?(?:take|suffer)|caster (?:takes|suffers)) $")
_HEALING = re.compile(
    rf"(?P<self>\byou )?\b(?:(?P<heal>heal)|restore|regain|recover|cure)(?:s|ed|d)?\b"
    rf"(?P<whom>[^.;\[{{\d]{{0,40}}?){_AMOUNT}(?![d\d+×])"
    r"(?P<points> (?:points? of )?(?:hp|hit ?points?|wounds?|damage|health|body))?"
    r"(?P<unit> ?[a-z]+)?",
    re.I,
)
_STATS = {
    **dict.fromkeys(("defence", "defense", "armour", "armor", "ac"), "defence"),
    **dict.fromkeys(("attack", "attacks", "hit"), "attack"),
    **{
        word: name[:3].upper()
        for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
        for word in (name, name[:3])
    },
}
_STAT = rf"(?P<stat>{'|'.join(_STATS)})\b"
_BONUS = re.compile(
    rf"(?:(?<![\w\]}}])(?P<sign>[-+−–])|\b(?:gains?|adds?) ){_AMOUNT} (?:extra |bonus |penalty )?"
    rf"(?:dic?e )?(?:to |on |of )?(?:its |their |your |all )?{_STAT}"
    rf"(?: and (?:to )?(?P<second>{'|'.join(_STATS)})\b)?",
    re.I,
)
_CONDITIONS = {
    "blind": "blind(?:ed)?|blinds",
    "deaf": "deaf(?:ened)?|deafens",
    "asleep": "asleep|sleeps?",
    "frightened": "frightened|terrified|afraid",
    "paralysed": "paraly[sz]e[ds]?",
    "stunned": "stun(?:ned|s)?",
    "slowed": "slowed",
    "charmed": "charmed",
    "confused": "confused",
    "poisoned": "poisoned",
    "silenced": "silenced",
    "restrained": "restrained|entangled",
    "invisible": "invisible",
}
_CONDITION = re.compile(
    r"\b(?:is|are|be|becomes?|turns?|falls?|goes|go|struck|and|or) (?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _CONDITIONS.items())
    + r")\b",
    re.I,
)
_UNLISTED_CONDITION = re.compile(r"(?i)\bor (?:be|becomes?) (?P<name>[a-z]{3,20}ed) for\b")
_SPANS = r"(?P<unit>rounds?|turns?|minutes?|mins?|hours?)\b"
_LENGTH = re.compile(rf"\bfor (?:up to )?(?:{_AMOUNT}|one|an?) {_SPANS}", re.I)
_DURATION = re.compile(rf"{_AMOUNT} ?{_SPANS}", re.I)
_SAVE = re.compile(
    r"(?i)\b(?:must|may|can|gets? an?|fails? (?:an?|its|their)|failed|makes? an?"
    r"|unless (?:it|they)) (?:[a-z]+ ){0,3}saves?\b"
    r"|\bsaves? (?:or|negates|vs|versus|for half|to (?!a\b))|\bsaving throw"
)
_NO_SAVE = re.compile(r"(?i)\b(?:no|without a) sav(?:e|ing)")
_SAVE_STAT = re.compile(rf"(?i)\b(?:{_STAT} sav|sav(?:e|es) (?:vs\.? |with |\()(?P<after>[a-z]+))")
_SELF = re.compile(r"(?i)(?:self|you|yourself|caster|the caster|personal)$")
_EXTRA_DICE = {"[sum]+[dice]": "1", "[dice]+[sum]": "1", "[sum]×2": "[dice]", "2×[sum]": "[dice]"}


def proposed(spell: Spell) -> Form:
    """For a spell that is so far only its text."""
    text = spell.hero.text
    on_self = bool(_SELF.match(spell.target) or (not spell.target and _SELF.match(spell.range)))
    form = replace(spell.hero, effects=_conditions(spell, on_self))
    if (damage := _damage(text)) and not on_self:
        amount = _formula(damage)
        if "sum" in names_in(amount):
            extra = _EXTRA_DICE.get(simplified(amount, {}), "")
            form = replace(form, kind="attack", extra_dice=extra)
        else:
            form = replace(form, kind="damage", amount=amount)
    if healing := _healing(text):
        if on_self or healing["self"] or "yourself" in healing["whom"].lower():
            form = replace(
                form, effects=(*form.effects, Change(on="caster", heal=_formula(healing)))
            )
        elif form.kind == "effect":
            form = replace(form, kind="heal", amount=_formula(healing))
    if (price := _damage(text, suffered=True)) and "sum" not in names_in(_formula(price)):
        form = replace(form, effects=(*form.effects, Change(on="caster", harm=_formula(price))))
    return form if on_self else _with_save(form)


def adapted(spell: Spell) -> Spell:
    """An attack's "[sum] damage" is told as its dice, and stays damage in the classic form."""
    hero, damage = spell.hero, _damage(spell.hero.text)
    if (
        spell.classic
        or hero.kind != "attack"
        or not damage
        or "sum" not in names_in(_formula(damage))
    ):
        return spell
    dice = f"{{[dice]+({hero.extra_dice})}}" if hero.extra_dice else "[dice]"
    words = f"{dice} attack dice of "
    text = hero.text[: damage.start()] + words + hero.text[damage.start("type") :]
    # On pips nothing defends, so the save that the text allows takes the place of the defence.
    classic = replace(hero, kind="damage", extra_dice="", amount=_formula(damage))
    return replace(spell, hero=replace(hero, text=text), classic=_with_save(classic))


def unadapted(spell: Spell) -> Spell:
    """As it was before `adapted`, if that is what made its classic form."""
    if not spell.classic:
        return spell
    before = replace(spell, hero=replace(spell.hero, text=spell.classic.text), classic=None)
    return before if adapted(before) == spell else spell


def as_condition(name: str) -> str:
    """A spell's name with no bracket that could be taken for a formula."""
    return name.translate(str.maketrans("[]{}", "()()"))


def _formula(found: re.Match[str]) -> str:
    formula = (found["amount"] or "1").strip("{}")
    return formula if is_formula(formula) else "0"


def _damage(text: str, suffered: bool = False) -> re.Match[str] | None:
    """What the spell deals to its targets or, if `suffered`, to its caster."""
    for found in _DAMAGE.finditer(text):
        before = text[max(0, found.start() - 50) : found.start()]
        dealt = names_in(_formula(found)) and not _NOT_DEALT.search(before)
        if dealt and bool(_SUFFERED.search(before)) == suffered:
            return found
    return None


def _healing(text: str) -> re.Match[str] | None:
    for found in _HEALING.finditer(text):
        by_amount = found["heal"] and "sum" in found["amount"] and not found["unit"]
        if found["points"] or by_amount:
            return found
    return None


def _conditions(spell: Spell, on_self: bool) -> tuple[Change, ...]:
    text = spell.hero.text
    bonus, condition = _BONUS.search(text), _CONDITION.search(text)
    unlisted = _UNLISTED_CONDITION.search(text)
    length = _LENGTH.search(text) or _DURATION.match(spell.duration)
    if not (length and (found := bonus or condition or unlisted)):
        return ()
    yours = re.search(r"(?i)\byou (?:\w+ )?$", text[max(0, found.start() - 14) : found.start()])
    in_rounds = length["unit"].lower().startswith(("round", "turn"))
    name = (condition and condition.lastgroup) or (unlisted and unlisted["name"].lower())
    change = Change(
        on="caster" if on_self or yours else None,
        condition=name or as_condition(spell.name),
        rounds=_formula(length) if in_rounds else "",
        until_rest=not in_rounds,
    )
    if bonus:
        sign = "+" if bonus["sign"] in (None, "+") else "-"
        # Three and a half dice for each magic die would swamp any throw.
        dice = "[dice]" if "sum" in names_in(_formula(bonus)) else _formula(bonus)
        stats = (_STATS[word.lower()] for word in (bonus["stat"], bonus["second"]) if word)
        change = replace(change, bonus=sign + dice, stats=tuple(dict.fromkeys(stats)))
    return (change,)


def _with_save(form: Form) -> Form:
    """An attack's defence is its save, so it needs another only for a condition."""
    hostile = any(each.on is None and not each.bonus.startswith("+") for each in form.effects)
    saves = _SAVE.search(form.text)
    resisted = hostile or form.kind == "damage" or (form.kind == "effect" and not form.effects)
    if not (saves and resisted) or _NO_SAVE.search(form.text):
        return form
    named = _SAVE_STAT.search(form.text)
    stat = _STATS.get((named["stat"] or named["after"]).lower(), "defence") if named else "defence"
    damage = _damage(form.text)
    if form.kind == "damage" and re.search(r"(?i)\bhal(?:f|ves)\b", form.text):
        return replace(form, save=stat, saved_damage="half")
    dealt_first = hostile and damage and (form.kind == "attack" or damage.start() < saves.start())
    return replace(form, save=stat, saved_damage="all" if dealt_first else "none")
