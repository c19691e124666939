"""A d8 game as the cart holds it."""

from collections.abc import Mapping

from cartsmith.engine.content import LARGEST, Box, Lua, Ref, Rows, Text, record
from cartsmith.engine.save import Number, Record, Row, Saved
from cartsmith.rules.d8 import wording
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    COVERS,
    DEFENCE,
    DISTANCES,
    ITEMS,
    ORDERS,
    Action,
    ArchetypeId,
    Content,
    Encounter,
    Foe,
    Item,
)
from cartsmith.rules.d8.hero import NO_SPECIALITY, Formulas, is_magic_user, ready_made
from cartsmith.rules.d8.rolls import FOURS, SUCCESSES
from cartsmith.rules.d8.scene import foe_numbers, place, stages

OPTIONAL = ("untrained", "dice", "feat", "damage", "curse", "distance", "heals", "xp", "skips", "hazard")
FLAGS = ("attribute", "against", "feat", "attack", "aimed", "damage", "heals", "hazard", "success", "failure")
BLANK_ACTION: Mapping[str, object] = {
    "like": Lua.GLOBALS,
    **dict.fromkeys(FLAGS, Lua.FALSE),
    **dict.fromkeys(("training", "untrained", "dice", "xp"), 0),
    **{changes: {} for changes in ("to_actor", "to_target", "to_enemy")},
    "about": "",
    "need": 1,
    "steps": 1,
    "reach": len(DISTANCES) - 1,
}
DEFENCE_ROLL = {"like": BLANK_ACTION, "attribute": "quick", "training": DEFENCE}


def mechanics(content: Content) -> set[str]:
    used = {name for name in OPTIONAL for action in content.actions.values() if getattr(action, name)}
    if content.specialities:
        used.add("specialities")
    if any(encounter.prize for encounter in content.encounters.values()):
        used.add("prize")
    if any(beat.prop is not None for _, beat in content.keyed_beats()):
        used.add("prop")
    return used


def tables(content: Content, formulas: Formulas) -> dict[str, object]:
    return {
        **content.campaign_tables(),
        **wording.TABLES,
        "cover_sprite": content.cover_sprite,
        "defence_roll": DEFENCE_ROLL,
        "blank_sheet": _blank_sheet(content),
        "face_successes": SUCCESSES,
        "face_fours": FOURS,
        "ratings": [*ATTRIBUTES, *range(1, len(content.skills) + 1)],
        "basics": {"abilities": _actions(content.basics)},
        "actions": Rows({name: _action(action, content) for name, action in content.actions.items()}),
        "skills": Rows(content.skills),
        "rating_rows": wording.ATTRIBUTES
        | {number: Ref("skills", name) for number, name in enumerate(content.skills, 1)},
        "items": Rows({name: _item(item, content) for name, item in content.items.items()}),
        "specialities": Rows(
            {NO_SPECIALITY: {"name": "", "abilities": []}}
            | {
                name: record(row) | {"abilities": _actions(row.abilities), "magical": True}
                for name, row in content.specialities.items()
            }
        ),
        "archetypes": Rows({name: _archetype(name, content, formulas) for name in content.archetypes}),
        "enemies": Rows({name: _enemy(name, content, formulas) for name in content.enemies}),
        "encounters": Rows(
            {name: _encounter(name, row, content, formulas) for name, row in content.encounters.items()}
        ),
    }


def saved(content: Content) -> list[Saved]:
    prizes = sum(encounter.prize is not None for encounter in content.encounters.values())
    hero: list[Saved] = [
        *(Number(key) for key in (*ATTRIBUTES, "level")),
        *(Number(number, name=f"skills.{name}") for number, name in enumerate(content.skills, 1)),
        Number("xp", 2),
        Number("fours", 2),
        Row("archetype", "archetypes"),
        Row("speciality", "specialities"),
        Record("gear", [Row(slot, "items", optional=True) for slot in range(1, ITEMS + prizes + 1)]),
    ]
    return [Record("hero", hero)]


def _blank_sheet(content: Content) -> dict[object, object]:
    training = DEFENCE, *range(len(content.skills) + 1)
    return {
        "like": Lua.GLOBALS,
        **dict.fromkeys(("distance", "curse", "fours", "taking", *training), 0),
        **dict.fromkeys(("hostile", "giant"), Lua.FALSE),
        "gear": [],
    }


def _actions(names: list[str]) -> list[Ref]:
    return [Ref("actions", name) for name in names]


def _rating(name: str, content: Content) -> str | int:
    """In the cart a skill goes by its number."""
    return list(content.skills).index(name) + 1 if name in content.skills else name


def _lean(fields: Mapping[str, object]) -> dict[str, object]:
    changed = {name: value for name, value in fields.items() if value != BLANK_ACTION.get(name)}
    return changed | {"like": BLANK_ACTION}


def _action(action: Action, content: Content) -> dict[str, object]:
    scale = content.rulings.damage
    rolled = {
        "training": _rating(action.skill, content) if action.skill else 0,
        "untrained": action.untrained,
        "dice": action.dice,
    }
    against = DEFENCE_ROLL if action.attack else _lean({"attribute": action.against})
    plain = ("name", "about", "attack", "aimed", "heals", "xp", "success", "failure")
    return _lean(
        {
            **{name: getattr(action, name) for name in plain},
            **rolled,
            "attribute": "magic" if action.feat else action.attribute,
            "need": -LARGEST // 2 if action.against else action.need,
            "feat": action.feat and _lean(rolled | {"attribute": action.attribute}),
            "against": action.opposed and against,
            "reach": DISTANCES.index(action.reach),
            "damage": action.damage and scale[action.damage],
            "hazard": action.hazard and scale[action.hazard],
            "steps": action.skips + 1,
            "to_actor": ({"cover": COVERS.index(action.cover)} if action.cover else {})
            | ({"curse": 0} if action.lifts else {}),
            "to_target": {"curse": action.curse} if action.curse else {},
            "to_enemy": {"distance": DISTANCES.index(action.distance)} if action.distance else {},
        }
    )


def _item(item: Item, content: Content) -> dict[object, object]:
    does = [
        f"+{dice} {content.skills[key].name if key in content.skills else key}"
        for key, dice in item.bonus.items()
    ]
    does += [f">{content.abilities[name].name}" for name in item.abilities]
    return {
        "name": item.name,
        "about": item.about,
        "starting": item.starting,
        "does": Text("\n".join(does), Box(15, 3)),
        "abilities": _actions(item.abilities),
        **{_rating(key, content): dice for key, dice in item.bonus.items()},
    }


def _archetype(name: ArchetypeId, content: Content, formulas: Formulas) -> dict[str, object]:
    row = content.archetypes[name]
    return {
        "name": row.name,
        "about": row.about,
        "sprite": row.sprite,
        "order": Text(" > ".join(ORDERS[name]), Box(15, 2)),
        "first": ORDERS[name][0],
        "magical": is_magic_user(name),
        "ready_made": ready_made(name, content, formulas).in_cart_of(content),
    }


def _enemy(name: str, content: Content, formulas: Formulas) -> dict[str, object]:
    row = content.enemies[name]
    return {
        **record(row),
        **foe_numbers(place(Foe.model_construct(enemy=name), content, formulas)),
        "abilities": _actions(row.abilities),
        "hostile": True,
        "like": _blank_sheet(content),
    }


def _encounter(name: str, row: Encounter, content: Content, formulas: Formulas) -> dict[str, object]:
    beats = [
        stage.in_cart_of(content, formulas) | {"text": beat.text, "prop": beat.prop}
        for beat, stage in zip(row.beats, stages(name, content, formulas), strict=True)
    ]
    return record(row) | {"beats": beats}
