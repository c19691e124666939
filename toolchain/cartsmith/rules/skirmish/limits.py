"""What is wrong with a skirmish game whose fields are each valid: broken rules, bad maps and overflows."""

from collections import Counter
from collections.abc import Iterator, Mapping

from cartsmith.engine.content import LARGEST
from cartsmith.engine.protocol import Formulas, out_of_range
from cartsmith.errors import Problem
from cartsmith.rules.skirmish import actions
from cartsmith.rules.skirmish.actions import RANGES
from cartsmith.rules.skirmish.content import (
    MOST_FOES,
    SLOTS,
    Blow,
    Character,
    Content,
    Encounter,
    Item,
    Trick,
)
from cartsmith.rules.skirmish.grid import BARE, COLUMNS, ROWS, Field, cell_name, map_lines, marks
from cartsmith.rules.skirmish.hero import flaws, new_hero

LINES_OF_SPOILS = 5
RESULTS = {
    "max_hp": (1, 999),
    "max_sp": (0, 999),
    "move": (1, 99),
    "damage_bonus": (0, 999),
    "critical_damage": (0, LARGEST),
    "revived_hp": (1, LARGEST),
}
ATTACK_KEYS = {"dice", "hits", "damage", "pins", "pushes"}
WEAPON_KEYS = {*Blow.model_fields, "kind", "price"} - {"cost"}
CARRIED_KEYS = {"name", "about", "kind", "price"}
WORN_KEYS = CARRIED_KEYS | {"resilience"}
ITEM_KEYS: Mapping[str, set[str]] = {
    "melee": WEAPON_KEYS,
    "ranged": WEAPON_KEYS | {"shots"},
    "spell": WEAPON_KEYS | {"cost", "charge_dice"},
    "shield": WORN_KEYS,
    "clothing": WORN_KEYS,
    "key": CARRIED_KEYS,
    "supply": CARRIED_KEYS,
}
NEEDED_KEYS = {"melee": ["dice"], "ranged": ["dice", "shots"], "spell": ["dice", "cost"]}


def problems(content: Content, formulas: Formulas) -> Iterator[Problem]:
    for name, item in content.items.items():
        yield from _item(f"items.{name}", item)
    known = {trick for who in (*content.callings.values(), *content.enemies.values()) for trick in who.tricks}
    only_supplied = {item.ability for item in content.items.values()} - known
    for name, trick in content.tricks.items():
        yield from _trick(f"tricks.{name}", trick, may_be_free=name in only_supplied)
    for table, characters in ("callings", content.callings), ("enemies", content.enemies):
        for name, character in characters.items():
            yield from _gear(f"{table}.{name}", character, content)
    for name in content.callings:
        for flaw in flaws(new_hero(name, content), content.rulings):
            yield Problem(flaw, key=f"callings.{name}.stats")
    yield from _parties(content)
    yield from _symbols(content)
    for name, encounter in content.encounters.items():
        for flaw in _map_flaws(encounter, content):
            yield Problem(flaw, key=f"encounters.{name}.map")
        if len(encounter.loot) + bool(encounter.points) + bool(encounter.lucky_find) > LINES_OF_SPOILS:
            yield Problem(
                "with the points and the lucky find, this is more than the page of a victory can list",
                key=f"encounters.{name}.loot",
                hint="give one kind less",
            )
    yield from _overflows(content, formulas)


def _item(key: str, item: Item) -> Iterator[Problem]:
    for field in sorted(
        item.model_fields_set - ITEM_KEYS[item.kind] - {"ability"}
    ):  # the engine minds that one
        yield Problem(f"a {item.kind} item cannot have this", key=f"{key}.{field}", hint="leave it out")
    for field in NEEDED_KEYS.get(item.kind, []):
        if not getattr(item, field):
            yield Problem(f"a {item.kind} weapon needs this", key=f"{key}.{field}")
    if item.kind in RANGES and item.range is not None:
        low, high = RANGES[item.kind]
        if not low <= item.range <= high:
            yield Problem(f"the range of a {item.kind} weapon is {low} to {high}", key=f"{key}.range")
    if item.kind == "melee" and item.damage not in (None, "melee"):
        yield Problem("a melee weapon deals melee damage only", key=f"{key}.damage")


def _trick(key: str, trick: Trick, *, may_be_free: bool) -> Iterator[Problem]:
    if not (trick.cost or trick.hp_cost or may_be_free):
        yield Problem("a trick is paid in HP or SP", key=key, hint="give it a cost or an hp_cost")
    if not trick.dice:
        for field in sorted(trick.model_fields_set & ATTACK_KEYS):
            yield Problem("only a trick with dice can have this", key=f"{key}.{field}")
        if not trick.heal and not trick.effect:
            yield Problem("it does nothing", key=key, hint="give it dice, heal or an effect")
    elif trick.heal:
        yield Problem("a trick either attacks or heals", key=f"{key}.heal")
    elif trick.range == 0:
        yield Problem("an attack needs a range of 1 or more", key=f"{key}.range")


def _gear(key: str, character: Character, content: Content) -> Iterator[Problem]:
    for place in SLOTS:
        if (name := getattr(character, place)) and content.items[name].slot != place:
            yield Problem(f"'{name}' is a {content.items[name].kind} item", key=f"{key}.{place}")
    for name in character.spells:
        if content.items[name].kind != "spell":
            yield Problem(f"'{name}' is not a spell", key=f"{key}.spells")
    if len(set(character.tricks)) < len(character.tricks):
        yield Problem("a trick is listed twice", key=f"{key}.tricks")


def _parties(content: Content) -> Iterator[Problem]:
    size = len(content.ready_members)
    for name, party in content.parties.items():
        if len(set(party.members)) != len(party.members):
            yield Problem("someone is listed twice", key=f"parties.{name}.members")
        elif len(party.members) != size:
            yield Problem(f"must have {size}, as the first party has", key=f"parties.{name}.members")


def _symbols(content: Content) -> Iterator[Problem]:
    first: dict[str, str] = {}
    for name, terrain in content.terrain.items():
        if first.setdefault(terrain.symbol, name) != name:
            yield Problem(f"{first[terrain.symbol]} has this symbol too", key=f"terrain.{name}.symbol")


def _map_flaws(encounter: Encounter, content: Content) -> list[str]:
    lines = map_lines(encounter.map)
    if not 1 <= len(lines) <= ROWS or any(len(line) != len(lines[0]) or line[COLUMNS:] for line in lines):
        return [f"must have 1 to {ROWS} lines of the same length, each of at most {COLUMNS} spaces"]
    heroes = [str(place + 1) for place in range(len(content.ready_members))]
    known = {BARE, *heroes, *encounter.enemies, *(terrain.symbol for terrain in content.terrain.values())}
    counts = Counter("".join(lines))
    found = [f"'{mark}' is no terrain, enemy or member of the party" for mark in counts if mark not in known]
    found += [f"must have one '{mark}', for the party" for mark in heroes if counts[mark] != 1]
    found += [f"has no '{mark}', though `enemies` has" for mark in encounter.enemies if not counts[mark]]
    if not 1 <= sum(counts[mark] for mark in encounter.enemies) <= MOST_FOES:
        found.append(f"must have 1 to {MOST_FOES} enemies")
    if found:
        return found
    # Else a slow party could be left with no way to win, lose or flee.
    first, *others = [cell for cell, mark in marks(encounter.map) if mark.isalnum()]
    walkable = Field.read(encounter.map, content.terrain).steps_from(first, speed=1)
    return [
        f"no open way leads from {cell_name(first)} to {cell_name(cell)}"
        for cell in others
        if cell not in walkable
    ][:1]


def _overflows(content: Content, formulas: Formulas) -> Iterator[Problem]:
    yield from out_of_range(formulas, RESULTS)
    most = formulas["critical_damage"].inputs["damage"][1]
    strength = max(100, *(row.strength for row in content.encounters.values()))
    bonus = int(formulas["damage_bonus"].bounds[1]) * strength // 100
    for action in *actions.weapons(content).values(), *actions.tricks(content).values():
        dice = action.dice + content.rulings.most_charges * action.charge_dice
        if (damage := dice * action.sides + bonus) > most:
            yield Problem(
                f"with skill, charges and strength a hit can reach {damage:,}",
                key=f"{action.id.table}.{action.id}.dice",
                hint=f"critical_damage takes at most {most:,}",
            )
