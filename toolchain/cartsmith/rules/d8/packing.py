"""A d8 game as the cart holds it."""

from collections.abc import Mapping

from cartsmith.engine.content import LARGEST, Lua, Ref, Rows, record
from cartsmith.engine.packing import encounter_row, item_rows
from cartsmith.engine.protocol import Formulas
from cartsmith.engine.save import Number, Record, Row, Saved
from cartsmith.rules.d8 import screens
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    COVERS,
    DEFENCE,
    DISTANCES,
    ITEMS,
    ORDERS,
    Action,
    ArchetypeId,
    Beat,
    Content,
    Encounter,
    Foe,
    approaches_by_id,
)
from cartsmith.rules.d8.hero import NO_SPECIALITY, ready_made, top_level

FLAGS = ("attribute", "against", "feat", "attack", "aimed", "damage", "heals", "hazard", "success", "failure")


def _numbers_of(action: Action) -> dict[str, object]:
    """The fields that every action has, if only from the blank one."""
    to_actor = {"cover": COVERS.index(action.cover)} if action.cover else {}
    return {
        **{name: getattr(action, name) for name in ("about", "untrained", "dice", "xp")},
        "need": -LARGEST // 2 if action.against else action.need,
        "steps": action.skips + 1,
        "reach": DISTANCES.index(action.reach),
        "to_actor": to_actor | ({"curse": 0} if action.lifts else {}),
        "to_target": {"curse": action.curse} if action.curse else {},
        "to_enemy": {"distance": DISTANCES.index(action.distance)} if action.distance else {},
    }


def _place(foe: Foe) -> dict[str, int]:
    return {"distance": DISTANCES.index(foe.distance), "cover": COVERS.index(foe.cover)}


BLANK_ACTION: Mapping[str, object] = {
    "like": Lua.GLOBALS,
    **dict.fromkeys(FLAGS, Lua.FALSE),
    "training": 0,
    **_numbers_of(Action.model_construct()),
}
DEFENCE_ROLL = {"like": BLANK_ACTION, "attribute": "quick", "training": DEFENCE}
USUAL_PLACE = _place(Foe.model_construct())


def tables(content: Content, formulas: Formulas) -> dict[str, object]:
    return {
        "cover_sprite": content.cover_sprite,
        "defence_roll": DEFENCE_ROLL,
        "blank_sheet": _blank_sheet(content),
        "face_successes": [-1, 0, 0, 1, 1, 1, 1, 1],
        "face_fours": [-1, 0, 0, 0, 0, 0, 0, 1],
        "top_level": top_level(content, formulas) if content.world else None,
        "ratings": [*ATTRIBUTES, *range(1, len(content.skills) + 1)],
        "basics": {"abilities": _actions(content.basics)},
        "actions": Rows({name: _action(name, content) for name in content.actions}),
        "skills": Rows(content.skills),
        "items": item_rows(content, {name: _item(name, content) for name in content.items}),
        "specialities": Rows(
            {NO_SPECIALITY: {"name": ""}}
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


def hero_saved(content: Content) -> list[Saved]:
    prizes = sum(encounter.prize is not None for encounter in content.encounters.values())
    return [
        *(Number(key) for key in (*ATTRIBUTES, "level")),
        *(Number(number, name=f"skills.{name}") for number, name in enumerate(content.skills, 1)),
        Number("xp", 2),
        Number("fours", 2),
        Row("archetype", "archetypes"),
        Row("speciality", "specialities"),
        Record(
            "gear", [Row(slot, "items", optional=True, listed=True) for slot in range(1, ITEMS + prizes + 1)]
        ),
    ]


def _blank_sheet(content: Content) -> dict[object, object]:
    training = DEFENCE, BLANK_ACTION["training"], *(_rating(name, content) for name in content.skills)
    return {
        "like": Lua.GLOBALS,
        **dict.fromkeys(("distance", "curse", "fours", "taking", *training), 0),
        **dict.fromkeys(("hostile", "giant"), Lua.FALSE),
        "gear": [],
        "hp_lost": 0 if content.features.lasting_harm else None,
    }


def _actions(names: list[str]) -> list[Ref]:
    return [Ref("actions", name) for name in names]


def _rating(name: str, content: Content) -> str | int:
    """In the cart a skill goes by its number."""
    return list(content.skills).index(name) + 1 if name in content.skills else name


def _lean(fields: Mapping[str, object]) -> dict[str, object]:
    changed = {name: value for name, value in fields.items() if value != BLANK_ACTION.get(name)}
    return changed | {"like": BLANK_ACTION}


def _action(id_: str, content: Content) -> dict[str, object]:
    action, scale = content.actions[id_], content.rulings.damage
    pool = _numbers_of(action) | {"training": _rating(action.skill, content) if action.skill else 0}
    second_pool = {name: pool[name] for name in ("training", "untrained", "dice")}
    against = DEFENCE_ROLL if action.attack else _lean({"attribute": action.against})
    plain = ("name", "attack", "heals", "effect", "success", "failure")
    return _lean(
        {
            **{name: getattr(action, name) for name in plain},
            **pool,
            "aimed": bool(action.attack or action.against or action.curse or action.distance),
            "supply": Ref("items", content.supplies[id_]) if id_ in content.supplies else None,
            "attribute": "magic" if action.feat else action.attribute,
            "feat": action.feat and _lean(second_pool | {"attribute": action.attribute}),
            "against": (action.attack or action.against) and against,
            "damage": action.damage and scale[action.damage],
            "hazard": action.hazard and scale[action.hazard],
        }
    )


def _item(name: str, content: Content) -> dict[object, object]:
    item = content.items[name]
    row: dict[object, object] = {"name": item.name, "about": item.about, "price": item.price}
    if item.ability:
        [action] = (action for action, supply in content.supplies.items() if supply == name)
        restores = content.abilities[item.ability].heals and item.restores
        return row | {"about": item.about or None, "ability": Ref("actions", action), "restores": restores}
    if item.kind == "key":
        return row
    return row | {
        "starting": item.starting,
        "does": screens.what_it_does(item, content),
        "abilities": _actions(item.abilities),
        **{_rating(key, content): dice for key, dice in item.bonus.items()},
    }


def _archetype(name: ArchetypeId, content: Content, formulas: Formulas) -> dict[str, object]:
    row = content.archetypes[name]
    return {
        "name": row.name,
        "about": row.about,
        "sprite": row.sprite,
        "order": screens.order(name, content),
        "first": ORDERS[name][0],
        "magical": ORDERS[name][0] == "magic",
        "ready_made": ready_made(name, content, formulas).in_cart_of(content),
    }


def _dice_and_hp(enemy: str, strength: int, content: Content, formulas: Formulas) -> dict[str, int]:
    """Worked out apart from the reference, so that `check` compares the two."""
    row = content.enemies[enemy]
    dice = {str(name): (getattr(row, name) * strength + 50) // 100 or 1 for name in ATTRIBUTES}
    return dice | dict.fromkeys(("max_hp", "hp"), int(formulas["max_hp"](dice["physical"])))


def _enemy(name: str, content: Content, formulas: Formulas) -> dict[str, object]:
    row = content.enemies[name]
    usual = {**_dice_and_hp(name, 100, content, formulas), **USUAL_PLACE, "hostile": True}
    return record(row) | usual | {"abilities": _actions(row.abilities), "like": _blank_sheet(content)}


def _foes(beat: Beat, strength: int, content: Content, formulas: Formulas) -> list[dict[str, object]]:
    """The quickest first, each with only what differs from its kind."""
    numbered = [(foe, _dice_and_hp(foe.enemy, strength, content, formulas)) for foe in beat.enemies]
    rows = []
    for id_, (foe, numbers) in enumerate(sorted(numbered, key=lambda pair: -pair[1]["quick"]), 2):
        numbers |= _place(foe)
        usual = _dice_and_hp(foe.enemy, 100, content, formulas) | USUAL_PLACE
        initiative = numbers["quick"] if beat.fight else 0  # outside a fight, the hero acts
        own = {"like": Ref("enemies", foe.enemy), "id": id_, "initiative": initiative}
        rows.append(own | dict(sorted(numbers.items() - usual.items())))
    return rows


def _encounter(name: str, row: Encounter, content: Content, formulas: Formulas) -> dict[str, object]:
    beats = [
        {
            "fight": beat.fight,
            "enemies": _foes(beat, row.strength, content, formulas),
            "approaches": _actions(list(approaches_by_id(name, place, beat))),
            "text": beat.text,
            "prop": beat.prop,
        }
        for place, beat in enumerate(row.beats, 1)
    ]
    return encounter_row(content, row) | {"beats": beats}
