"""The content that only the screens read: descriptions, words that they look up, and colours."""

from collections.abc import Collection, Mapping
from textwrap import wrap

from cartsmith.engine.content import Box, Text, filled, record
from cartsmith.rules.skirmish.content import KINDS, SLOTS, Area, Blow, Content, Item, Stat

ABOUT = Box(15, 6)
KIND_COLOURS = {"melee": 8, "ranged": 11, "spell": 12}
# An action's tint is the colour of its range and targets.
USUAL_LOOK, FRIENDLY_LOOK = {"tint": 8}, {"tint": 12}

# Each with the mechanic that it needs, if any.
LESSONS = {
    **dict.fromkeys(("commands", "triangle", "ambush", "two_commands", "guard", "critical", "falling")),
    **{"reload": "reloading", "charge": "spells", "pinned": "pins"},
}
FLAWS = {
    **dict.fromkeys(("sp", "foe", "helpless", "ground")),
    **{"pinned": "pins", "hp": "hp_cost", "charge": "spells", "stock": "supplies"},
}


def blow_look(blow: Blow, harm: str, fields: Mapping[str, object], content: Content) -> dict[str, object]:
    """Its text opens with its numbers, so that they cannot go stale."""
    terms, kind, heal = content.terms, fields.get("kind"), fields.get("heal")
    if not blow.dice:
        amount = filled(terms["heals"], ABOUT, heal) if heal else terms["helps"]
    else:
        hits = f"{blow.hits}x " if blow.hits > 1 else ""
        elemental = "short_elemental" if hits else "elemental"
        amount = f"{hits}{blow.dice} {terms[elemental if harm == 'elemental' else f'{harm}_harm']}"
    reach = "-".join(dict.fromkeys(str(fields[end]) for end in ("nearest", "farthest")))
    opening = f"{terms[str(kind or 'range')]} {reach}"
    if kind == "spell":
        cost = f"{blow.cost}{terms['sp']}"
        opening += f", {cost}" if len(f"{opening}, {cost}") <= ABOUT.letters else f" {cost}"
    about = Text(f"{opening}\n{amount}\n{blow.about}", ABOUT)
    return {"about": about, **(USUAL_LOOK if blow.dice else FRIENDLY_LOOK)}


def _pitch(about: str) -> Text:
    """A shop has a line less than a menu, so there a long note gives way to the numbers."""
    reach, amount, note = about.split("\n", 2)
    lines = sum(len(wrap(line, ABOUT.letters)) or 1 for line in note.splitlines())
    return Text(about if lines < ABOUT.lines - 2 else f"{reach}\n{amount}", ABOUT)


def item_look(item: Item, row: Mapping[str, object], content: Content) -> dict[str, object]:
    """A weapon's or a supply's row has its text already."""
    terms = content.terms
    if item.kind == "key":
        return {"about": item.about}
    if item.slot in ("shield", "clothing"):
        against = terms["melee" if item.kind == "shield" else "elemental"]
        return {"about": Text(f"+{item.resilience} {against}\n{terms['resilience']}\n{item.about}", ABOUT)}
    return {
        "icon": content.icons + KINDS.index(item.kind) if item.kind in KINDS else None,
        "pitch": None if item.price is None else _pitch(str(row["about"])),
    }


def command_look(name: str, content: Content) -> dict[str, object]:
    terms = content.terms
    words = {"name": terms[name], "about": terms[f"{name}_about"], "log": terms.get(f"{name}_log")}
    return {**words, **FRIENDLY_LOOK}


def stat_words(stat: Stat, content: Content) -> dict[str, object]:
    price = filled(content.terms["costs_each"], ABOUT, content.rulings.prices[stat])
    return {"label": content.terms[stat], "about": Text(f"{price}\n{content.terms[f'{stat}_about']}", ABOUT)}


def terrain_rows(content: Content) -> list[dict[str, object]]:
    """Bare ground comes first."""
    return [{}, *({"name": row.name, "sprite": row.sprite} for row in content.terrain.values())]


def area_row(area: Area) -> dict[str, object]:
    """Its `ground` is the scenery of its battles."""
    ground = {"backdrop": [["rectfill", 0, 8, 127, 79, area.ground]], "weather": area.weather}
    return record(area) | {"ground": ground | {"grid": area.grid}, "grid": None}


def tables(content: Content, used: Collection[str]) -> dict[str, object]:
    terms, features = content.terms, content.features

    slots = [{"key": slot, "name": terms.get(f"no_{slot}")} for slot in SLOTS]

    def words(names: Mapping[str, str | None], suffix: str) -> dict[str, str]:
        return {
            name: terms[f"{name}_{suffix}"] for name, needs in names.items() if not needs or needs in used
        }

    return {
        "kind_colours": KIND_COLOURS,
        "kind_names": {kind: terms[kind] for kind in KINDS},
        "flaws": words(FLAWS, "flaw"),
        "lessons": words(LESSONS, "lesson") if features.lessons else None,
        "gear_slots": slots if features.sheet else None,
    }
