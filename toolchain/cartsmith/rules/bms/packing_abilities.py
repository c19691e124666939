"""Abilities and statuses as the cart holds them."""

from collections.abc import Mapping

from cartsmith.engine.content import Lua, Ref, Rows, record
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_abilities import Ability, Status
from cartsmith.rules.bms.events import NO_STATUS
from cartsmith.rules.bms.scripts import BattleScripts
from cartsmith.rules.bms.stats import BATTLE_STATS
from cartsmith.script import steps

POSITIONS = {"upbeat": 1, "downbeat": -1, "impulsive": 1, "disciplined": -1, "neither": 0}


def basics(content: Content) -> list[str]:
    return [content.basics.attack, content.basics.recover, content.basics.wait]


def ability_tables(content: Content, scripts: BattleScripts) -> dict[str, object]:
    # The rules take an ability as their _ENV, so every field is set here: a global must not show through.
    optional = {
        name: field.default for name, field in Ability.model_fields.items() if not field.is_required()
    }
    del optional["aim"]  # the flags below stand for it
    blank: dict[str, object] = {
        name: usual if type(usual) is int else Lua.FALSE for name, usual in optional.items()
    }
    blank |= dict.fromkeys(("attacks", "revives", "personal", "all_script"), Lua.FALSE)
    blank |= {"restore": 0, "cures": {}}
    if not scripts.abilities:
        del blank["script"], blank["all_script"]
    if not content.rulings.plans_ahead:
        del blank["icon"]

    def row(name: str, ability: Ability) -> dict[str, object]:
        floored = [name for name, ailment in content.ailments.items() if ailment.flat_footed]
        cured = {"any": list(content.ailments), "flat_footed": floored, None: []}[ability.cures]
        fields = record(ability) | {
            "aim": None,
            "attacks": ability.aim == "foe",
            "revives": ability.aim == "fallen",
            "personal": ability.aim == "self",
            "mood": POSITIONS.get(ability.mood or ""),
            "temper": POSITIONS.get(ability.temper or ""),
            "cures": {Ref("ailments", name): True for name in cured},
        }
        if name in scripts.abilities:
            contested = ability.damage or ability.ailment or ability.strips
            fields |= {
                "script": steps(scripts.abilities[name]),
                "all_script": ability.aim == "foe" and not contested,
            }
        if content.rulings.plans_ahead:
            status = content.ailments.get(ability.ailment or "") or content.auras.get(ability.aura or "")
            fields["icon"] = status.icon if ability.icon is None and status else ability.icon
        changed = {name: value for name, value in fields.items() if value != blank.get(name)}
        return changed | {"like": blank | {"like": Lua.GLOBALS}}

    return {
        "abilities": Rows({name: row(name, ability) for name, ability in content.abilities.items()}),
        "basic_abilities": [*basics(content), *content.basics.common],
    }


def status_tables(content: Content) -> dict[str, object]:
    """A status holds what it adds to each stat directly, and falls back on having no status."""
    zeros = dict.fromkeys(BATTLE_STATS, 0)
    none = {slot: Ref("no_statuses", name) for slot, name in NO_STATUS.items()}

    def rows(statuses: Mapping[str, Status], slot: str) -> Rows:
        return Rows(
            {
                name: {**record(row), **row.adds, "adds": None, "like": none[slot]}
                for name, row in statuses.items()
            }
        )

    return {
        "auras": rows(content.auras, "aura"),
        "ailments": rows(content.ailments, "ailment"),
        "no_statuses": Rows(
            {row: {"like": zeros, "slot": slot, "worth": 0, "none": row} for slot, row in none.items()}
        ),
        "no_aura": none["aura"],
        "no_ailment": none["ailment"],
        "opening_aura": content.opening_aura,
        "troop_adds": zeros | content.rulings.troop,
    }
