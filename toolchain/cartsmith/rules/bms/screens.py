"""The content that only the screens read: their longer words, the creator's rows and small pictures."""

from cartsmith.engine.content import Lua, Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.stats import ATTRIBUTES, BONUSES, HIGHEST_GROUP_LEVEL
from cartsmith.rules.bms.typical import typical_choices

HIGHEST_RANK = 255  # what a byte of the save holds

# Down the sheet's left column, then down the right.
SHEET_STATS = (
    "max_hp", "accuracy", "force", "damage", "defence", "resistance",
    "max_stamina", "stamina_regen", "hp_regen", "momentum", "tactics", "craft",
)  # fmt: skip

# The rules' words for why something is locked.
MOVE_FLAWS = ("stamina", "footing", "troops", "target")
CRAFT_FLAWS = ("craft", "materials")

LESSONS = ("damage", "weird", "ailment", "camp", "troops")
DICE_LESSONS = ("tactics", "contest", "no_contest", "d256")

# Where the party's feet are, around the camp fire.
SEATS = ((46, 61), (28, 71), (82, 61), (100, 71))

# Over whoever's turn it is: a yellow one-off character on a larger black one.
ARROW = "\f0\x06:7f7f7f3e1c000000\r\fa\x06:003e1c0800000000"

# The pips of a d6, as rows of three.
PIPS = ("... .x. ...", "..x ... x..", "..x .x. x..", "x.x ... x.x", "x.x .x. x.x", "x.x x.x x.x")


def tables(content: Content, formulas: Formulas) -> dict[str, object]:
    terms, features = content.terms, content.features
    lessons = LESSONS + DICE_LESSONS * features.show_dice + ("intent",) * content.rulings.plans_ahead
    flaws = MOVE_FLAWS + CRAFT_FLAWS * features.crafting
    bonus_rows = [_row(content, name, [name], HIGHEST_RANK) for name in BONUSES]
    return {
        "hero_names": [member.name for member in content.ready_members],
        "stat_labels": [(stat, terms[f"sheet_{stat}"]) for stat in SHEET_STATS] if features.sheet else None,
        "reasons": {flaw: terms[f"lacks_{flaw}"] for flaw in flaws},
        **{f"{name}_lesson": terms[f"{name}_lesson"] for name in lessons if features.lessons},
        "seats": SEATS,
        "arrow": ARROW,
        "pips": [_glyph(rows) for rows in PIPS] if features.show_dice else None,
        "bonus_rows": bonus_rows,
        **(_creator(content, formulas, bonus_rows) if features.creator else {}),
    }


def _creator(content: Content, formulas: Formulas, bonus_rows: list[dict[str, object]]) -> dict[str, object]:
    terms, rulings = content.terms, content.rulings
    sliders = {
        "mood": ("downbeat", "even_mood", "upbeat"),
        "temper": ("disciplined", "even_temper", "impulsive"),
    }
    rows = [
        *(
            {
                "keys": [key],
                "about": terms["slider_about"],
                "most": 1,
                "names": [terms[name] for name in names],
            }
            for key, names in sliders.items()
        ),
        _row(content, "all_three", list(ATTRIBUTES), rulings.highest_attribute),
        *(_row(content, name, [name], rulings.highest_attribute) for name in ATTRIBUTES),
        *(
            _row(content, "group_level", [f"{place}_level"], HIGHEST_GROUP_LEVEL) | {"slot": f"{place}_group"}
            for place in ("first", "second")
        ),
    ]
    nothing: dict[str, object] = {"adds": {}, "abilities": []}
    no_group = {
        "name": terms["no_group"],
        "awards": [],
        "larger_dice": {},
        "weapon": nothing,
        "armour": nothing,
    }
    sprite = next(iter(content.groups.values())).sprite
    no_first = {"first_group": no_group | {"sprite": sprite}, "first_level": rulings.first_group_level}
    no_second = {"second_group": Lua.FALSE, "second_level": rulings.first_group_level}
    blank = dict.fromkeys(ATTRIBUTES, 1) | dict.fromkeys(BONUSES, 0) | no_first | no_second
    return {
        "creator_rows": [*rows, *bonus_rows],
        "group_needs": {Ref("groups", name): terms[f"{name}_needs"] for name in content.groups},
        "typical_builds": {
            Ref("groups", name): typical_choices(name, content, formulas) for name in content.groups
        },
        "no_first_group": no_first,
        "no_second_group": no_second,
        "blank_hero": blank,
        "lowest_choices": {"like": blank, "mood": -1, "temper": -1},
    }


def _row(content: Content, term: str, keys: list[str], most: int) -> dict[str, object]:
    """A row that steps the hero's `keys` together."""
    return {"name": content.terms[term], "keys": keys, "about": content.terms[f"{term}_about"], "most": most}


def _glyph(rows: str) -> str:
    """A one-off P8SCII character, with each mark of a 3x3 grid on an odd pixel."""
    lines = [sum(2 << 2 * at for at, mark in enumerate(row) if mark == "x") for row in rows.split()]
    return "\x06:" + "".join(f"00{line:02x}" for line in lines) + "0000"
