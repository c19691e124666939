"""A skirmish game as its cart holds it: the content tables, the mechanics in use, and the save."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from cartsmith.engine.content import Lua, Ref, Rows, Text, record
from cartsmith.engine.save import Counts, Number, Record, Row, Saved, records
from cartsmith.rules.skirmish import actions, wording
from cartsmith.rules.skirmish.actions import Action
from cartsmith.rules.skirmish.battle import Setup
from cartsmith.rules.skirmish.camp import slot
from cartsmith.rules.skirmish.content import STATS, Area, Blow, Content, Item
from cartsmith.rules.skirmish.field import DIRECTIONS, IMPASSABLE, Field, marks
from cartsmith.rules.skirmish.hero import Formulas, Hero, Sheet, enemy_sheet, new_hero
from cartsmith.rules.skirmish.rolls import BEATS
from cartsmith.rules.skirmish.wording import ABOUT

ELEMENTAL_SHARE = {"melee": 0, "mixed": Fraction(1, 2), "elemental": 1}
SCALED = "max_hp", "damage_bonus"
KIND_COLOURS = {"melee": 8, "ranged": 11, "spell": 12}
COMMANDS = actions.MOVE, actions.GUARD, actions.FLEE, actions.RESCUE, actions.RELOAD, actions.CHARGE


def encounter_setup(
    name: str, party: Sequence[Sheet], content: Content, formulas: Formulas, strength: int | None = None
) -> Setup:
    """Enemies are listed in the map's reading order."""
    row = content.encounters[name]
    places = {mark: cell for cell, mark in marks(row.map)}
    foes = {cell: row.enemies[mark] for cell, mark in marks(row.map) if mark in row.enemies}
    return Setup(
        Field.read(row.map, content.terrain),
        party,
        [enemy_sheet(foe, content, formulas, strength or row.strength) for foe in foes.values()],
        [*(places[str(place + 1)] for place in range(party_size(content))), *foes],
        row.ambush,
        None if strength else Ref("encounters", name),
    )


def party_size(content: Content) -> int:
    return len(next(iter(content.parties.values())).members)


def mechanics(content: Content) -> set[str]:
    blows: list[Blow] = [*content.items.values(), *content.tricks.values()]
    kinds = {item.kind for item in content.items.values()}
    used = {
        name: any(getattr(blow, name, None) for blow in blows)
        for name in ("blast", "pins", "pushes", "effect", "sound", "hp_cost", "heal")
    }
    used |= {
        "reloading": "ranged" in kinds,
        "spells": "spell" in kinds,
        "tricks": bool(content.tricks),
        "pools": bool(content.pools),
        "fences": any(row.min_speed for row in content.terrain.values()),
        "lucky_finds": any(row.lucky_find for row in content.encounters.values()),
    }
    return {name for name, is_used in used.items() if is_used}


def hero_record(hero: Hero, content: Content) -> dict[str, object]:
    gear = {"weapon": hero.weapon, "shield": hero.shield, "clothing": hero.clothing}
    return {
        "calling": Ref("callings", hero.calling),
        "points": hero.points,
        "learned": {number: int(name in hero.learned) for name, number in _spell_numbers(content).items()},
        **{str(stat): score for stat, score in hero.stats.items()},
        **{place: name and Ref("items", name) for place, name in gear.items()},
    }


def _spell_numbers(content: Content) -> dict[str, int]:
    return {
        name: number for number, (name, item) in enumerate(content.items.items(), 1) if item.kind == "spell"
    }


def _blank(fields: Mapping[str, object]) -> dict[str, object]:
    """Defaults for records that the rules take as `_ENV`. A real false hides any global of that name."""
    hidden = {name: Lua.FALSE for name, value in fields.items() if value is None or value is False}
    return {**fields, **hidden, "like": Lua.GLOBALS}


def _action_fields(action: Action) -> dict[str, object]:
    fields = record(action) | {"elemental": ELEMENTAL_SHARE[action.damage]}
    del fields["id"], fields["damage"]
    return fields


def _action_row(action: Action, **more: object) -> dict[str, object]:
    """Most fields of most actions are the same, so they come from one shared record."""
    usual = _action_fields(Action(id=action.id, command="attack", aim="foe", nearest=1, hits=1))
    usual |= dict.fromkeys(("effect", "sound", "colour"))
    fields = _action_fields(action) | more
    changed = {name: value for name, value in fields.items() if value != usual.get(name)}
    return changed | {"like": _blank(usual)}


def _blow_row(action: Action, blow: Blow) -> dict[str, object]:
    """Its text opens with its numbers, so that they cannot go stale."""
    hits = f"{action.hits}x " if action.hits > 1 else ""
    harm = {"melee": "damage", "mixed": "mixed", "elemental": "elem." if hits else "elemental"}[action.damage]
    amount = f"{hits}{blow.dice} {harm}"
    if action.aim != "foe":
        amount = f"heals {action.heal}" if action.heal else "helps"
    reach = f"{action.nearest}-{action.farthest}" if action.farthest > action.nearest else action.farthest
    cost = f", {action.cost}sp" if action.kind == "spell" else ""
    about = Text(f"{action.kind or 'range'} {reach}{cost}\n{amount}\n{blow.about}", ABOUT)
    return _action_row(
        action, name=blow.name, about=about, effect=blow.effect, sound=blow.sound, colour=blow.colour
    )


def _command_row(action: Action) -> dict[str, object]:
    name = action.command
    return _action_row(
        action, name=name, about=Text(wording.COMMANDS[name], ABOUT), log=wording.LOGS.get(name)
    )


def _item_row(name: str, item: Item) -> dict[str, object]:
    if item.kind in BEATS:
        action = actions.weapon_action(name, item)
        return _blow_row(action, item) | {"slot": "weapon", "corner": list(KIND_COLOURS).index(item.kind)}
    against = "melee" if item.kind == "shield" else "elemental"
    about = Text(f"+{item.resilience} {against}\nresilience\n{item.about}", ABOUT)
    return _blank({"name": item.name, "about": about, "slot": slot(item), "resilience": item.resilience})


def _area_row(area: Area) -> dict[str, object]:
    ground = {"backdrop": [["rectfill", 0, 8, 127, 79, area.ground]], "weather": area.weather}
    return record(area) | {"ground": ground | {"grid": area.grid}, "grid": None}


def tables(content: Content, formulas: Formulas) -> dict[str, object]:
    rulings = content.rulings
    fresh = _blank(
        {"tenths": 0, "charge": 0, "pinned": 0} | dict.fromkeys(("guarding", "pool", "ammo", "fell_in"))
    )

    def encounter_row(name: str) -> dict[str, object]:
        row, setup = content.encounters[name], encounter_setup(name, [], content, formulas)
        names = [row.enemies[mark] for _, mark in marks(row.map) if mark in row.enemies]
        foes = [
            foe if row.strength == 100 else {"like": foe} | {key: getattr(sheet, key) for key in SCALED}
            for foe, sheet in zip(names, setup.enemies, strict=True)
        ]
        return record(row) | setup.scene() | {"enemies": foes, "map": None}

    def calling_row(name: str) -> dict[str, object]:
        calling = content.callings[name]
        last = actions.GUARD, actions.FLEE, actions.RESCUE
        shown = {field: getattr(calling, field) for field in ("name", "about", "sprite", "pool")}
        return shown | {
            "recruit": hero_record(new_hero(name, content), content),
            "last_actions": [*calling.tricks, *(action.id for action in last)],
            "shield": {"resilience": 0},
            "clothing": {"resilience": 0},
            "like": fresh,
        }

    terrain = content.terrain.values()
    return content.campaign_tables() | {
        "areas": Rows({name: _area_row(area) for name, area in content.areas.items()}),
        "items": Rows({name: _item_row(name, item) for name, item in content.items.items()}),
        "tricks": Rows(
            {
                name: _blow_row(action, content.tricks[name])
                for name, action in actions.tricks(content).items()
            }
        ),
        "commands": Rows({action.command: _command_row(action) for action in COMMANDS}),
        **{f"{action.command}_command": action.id for action in COMMANDS},
        "pools": Rows(content.pools),
        "terrain": [{}, *({"name": row.name, "sprite": row.sprite} for row in terrain)],
        "min_speeds": [0, *(IMPASSABLE if row.min_speed is None else row.min_speed for row in terrain)],
        "directions": DIRECTIONS,
        "fresh_fighter": fresh,
        "effects": {},
        "callings": Rows({name: calling_row(name) for name in content.callings}),
        "enemies": Rows(
            {
                name: record(enemy_sheet(name, content, formulas))
                | {"sprite": row.sprite, "will": None, "like": fresh}
                for name, row in content.enemies.items()
            }
        ),
        "encounters": Rows({name: encounter_row(name) for name in content.encounters}),
        "ready_party": next(iter(content.parties.values())).members,
        "stats": [
            _blank({"name": stat, "price": rulings.prices[stat], "highest": rulings.highest[stat]})
            | {"about": Text(f"costs {rulings.prices[stat]} each\n\n{wording.STATS[stat]}", ABOUT)}
            for stat in STATS
        ],
        "beats": BEATS,
        "kind_colours": KIND_COLOURS,
        "lessons": wording.LESSONS,
        "flaws": wording.FLAWS,
    }


def saved(content: Content) -> list[Saved]:
    kinds, worn = {name: item.kind for name, item in content.items.items()}, ("shield", "clothing")
    hero: list[Saved] = [
        Row("calling", "callings"),
        Number("points", 2),
        *(Number(stat) for stat in STATS),
        Row("weapon", "items", among=[name for name, kind in kinds.items() if kind not in worn]),
        *(
            Row(place, "items", among=[name for name, kind in kinds.items() if kind == place], optional=True)
            for place in worn
        ),
        Record(
            "learned", [Number(key, name=f"items.{name}") for name, key in _spell_numbers(content).items()]
        ),
    ]
    return [
        records("party", party_size(content), hero),
        Counts("stock", "items"),
        Row("scouted", "encounters", optional=True),
    ]
