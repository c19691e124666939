"""What the screens say, and the rows of the creator. It is packed as content, so it costs no tokens."""

from collections.abc import Mapping

from cartsmith.engine.content import Box, Lua, Text
from cartsmith.rules.bms.content import (
    ATTRIBUTES,
    BONUSES,
    HIGHEST_GROUP_LEVEL,
    Bonus,
    Content,
    GroupId,
    Stat,
)

HIGHEST_RANK = 255  # what a byte of the save holds

# In the order of the sheet: down the left column, then down the right.
STAT_LABELS: Mapping[Stat, str] = {
    "max_hp": "hp",
    "accuracy": "accuracy",
    "force": "force",
    "damage": "w.bonus",
    "defence": "defence",
    "resistance": "resist",
    "max_stamina": "stamina",
    "stamina_regen": "st regen",
    "hp_regen": "hp regen",
    "momentum": "momentum",
    "tactics": "tactics",
    "craft": "craft",
}
GROUP_NEEDS: Mapping[GroupId, str] = {
    "brawl": "needs body 2+",
    "hitek": "needs mind 2+",
    "dodge": "needs spirit 2+",
    "thief": "needs all three 3+",
    "fight": "needs body highest",
    "medic": "needs mind highest",
    "rouse": "needs spirit highest",
    "chaos": "needs exactly two at 1",
}
ATTRIBUTE_ABOUT = {
    "body": "HP, accuracy and force.",
    "mind": "Tactics, craft and accuracy.",
    "spirit": "Momentum, force and resistance.",
}
BONUS_ABOUT: Mapping[Bonus, str] = {
    "regen": "Recover stamina and HP faster.",
    "stamina": "A larger reserve.",
    "technique": "Reach awards sooner.",
    "expertise": "Use complicated gear.",
    "leadership": "Lead more troops.",
    "adaptation": "Use exotic gear.",
}
# Why something is locked, by the rules' word for it.
REASONS = {
    "stamina": "too little stamina",
    "footing": "flat-footed",
    "troops": "too few troops",
    "target": "no target",
    "craft": "too little craft",
    "materials": "too few materials",
}
LESSONS = {
    "tactics": "Each side's best tactician rolls for an aura. Turns go by tactics, as shown along the top.",
    "contest": "Accuracy meets defence: the higher rolls an extra die for each 4 of its lead. A tie misses.",
    "no_contest": "Accuracy under half of defence misses with no roll.",
    "damage": "Force over twice defence adds the weapon bonus. Force under half of it deals only that.",
    "weird": "A weird attack meets resistance in place of defence.",
    "ailment": "Ailments land if force beats resistance. A second one adds the weapon bonus.",
    "d256": "After a turn, a d256 under momentum keeps an aura, and shakes off an ailment.",
    "camp": "A + marks points to spend. Pick a name to train them, and to try on what you find.",
    "troops": "Troops stand by their leader until they are spent.",
}

# Where the party's feet are, around the camp fire.
SEATS = ((46, 61), (28, 71), (82, 61), (100, 71))

# Over whoever's turn it is: a yellow one-off character on a larger black one.
ARROW = "\f0\x06:7f7f7f3e1c000000\r\fa\x06:003e1c0800000000"

# The pips of a d6, as rows of three.
PIPS = ("... .x. ...", "..x ... x..", "..x .x. x..", "x.x ... x.x", "x.x .x. x.x", "x.x x.x x.x")


def tables(content: Content) -> dict[str, object]:
    first_level = content.rulings.first_group_level
    bonus_rows = [_row(name, [name], about, HIGHEST_RANK) for name, about in BONUS_ABOUT.items()]
    sprite = next(iter(content.groups.values())).sprite
    nothing: dict[str, object] = {"adds": {}, "abilities": []}
    no_group = {"name": "no group", "awards": [], "larger_dice": {}, "weapon": nothing, "armour": nothing}
    no_first = {"first_group": no_group | {"sprite": sprite}, "first_level": first_level}
    no_second = {"second_group": Lua.FALSE, "second_level": first_level}
    blank = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys(BONUSES, 0) | no_first | no_second
    return {
        "stat_labels": list(STAT_LABELS.items()),
        "reasons": REASONS,
        **{f"{name}_lesson": Text(words, Box(30, 6)) for name, words in LESSONS.items()},
        "seats": SEATS,
        "arrow": ARROW,
        "pips": [_glyph(rows) for rows in PIPS],
        "creator_rows": [*_nature_rows(content), *_group_rows(), *bonus_rows],
        "bonus_rows": bonus_rows,
        "no_first_group": no_first,
        "no_second_group": no_second,
        "blank_hero": blank,
        "lowest_choices": {"like": blank, "mood": -1, "temper": -1},
    }


def _row(label: str | None, keys: list[str], about: str, most: int, **more: object) -> dict[str, object]:
    """A row of the creator that steps the hero's `keys` together. Its first line of text is the cost."""
    return {"name": label, "keys": keys, "about": Text(about, Box(15, 5)), "most": most, **more}


def _nature_rows(content: Content) -> list[dict[str, object]]:
    highest = content.rulings.highest_attribute
    slider = "Shifts stats a little, and opens skills."
    return [
        _row(None, ["mood"], slider, 1, names=["downbeat", "even mood", "upbeat"]),
        _row(None, ["temper"], slider, 1, names=["disciplined", "even temper", "impulsive"]),
        _row("all three", list(ATTRIBUTES), "Body, mind and spirit in bulk.", highest),
        *(_row(name, [name], about, highest) for name, about in ATTRIBUTE_ABOUT.items()),
    ]


def _group_rows() -> list[dict[str, object]]:
    about = "Reach awards sooner, and roll more dice."
    return [
        _row(" level", [f"{place}_level"], about, HIGHEST_GROUP_LEVEL, slot=f"{place}_group")
        for place in ("first", "second")
    ]


def _glyph(rows: str) -> str:
    """A one-off P8SCII character, with each mark of a 3x3 grid on an odd pixel."""
    lines = [sum(2 << 2 * at for at, mark in enumerate(row) if mark == "x") for row in rows.split()]
    return "\x06:" + "".join(f"00{line:02x}" for line in lines) + "0000"
