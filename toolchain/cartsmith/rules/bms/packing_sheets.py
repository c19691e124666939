"""What the cart makes sheets from: groups, sliders and the formulas' inputs."""

from collections.abc import Mapping

from cartsmith.engine.content import Lua, Ref, Rows, record
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.content_people import Group
from cartsmith.rules.bms.events import NO_STATUS
from cartsmith.rules.bms.mechanics import has_plans
from cartsmith.rules.bms.stats import ATTRIBUTES, STATS, GroupId, Stat

D6 = 6
BONUSES_BY_ATTRIBUTE = {
    "body": ("regen", "stamina"),
    "mind": ("technique", "expertise"),
    "spirit": ("leadership", "adaptation"),
}
GROUPS_BY_ATTRIBUTE = {"body": ("brawl", "fight"), "mind": ("hitek", "medic"), "spirit": ("dodge", "rouse")}

# What each stat's formula is given. Damage and defence have none.
STAT_INPUTS: Mapping[Stat, tuple[str, ...]] = {
    "max_hp": ("body", "body_ranks", "level"),
    "max_stamina": ("stamina",),
    "accuracy": ("body", "mind", "body_ranks", "level"),
    "force": ("body", "spirit", "body_ranks", "level"),
    "tactics": ("mind", "body", "mind_ranks", "level"),
    "craft": ("mind", "spirit", "mind_ranks", "level"),
    "momentum": ("spirit", "mind", "spirit_ranks", "level"),
    "resistance": ("spirit", "body", "spirit_ranks", "level"),
    "stamina_regen": ("regen",),
    "hp_regen": ("regen",),
}


def blank_sheet(content: Content) -> dict[str, object]:
    return {
        "like": Lua.GLOBALS,
        **dict.fromkeys((*STATS, "leadership", "troops", *(f"{name}_ranks" for name in ATTRIBUTES)), 0),
        "attack_die": D6,
        "defence_die": D6,
        "defence_dice": content.rulings.plain_dice,
        "aura": Ref("no_statuses", NO_STATUS["aura"]),
        "ailment": Ref("no_statuses", NO_STATUS["ailment"]),
        "second_group": Lua.FALSE,
        "giant": Lua.FALSE,
        **({"plan": Lua.FALSE, "intent": Lua.FALSE, "phase": 0} if has_plans(content) else {}),
        "hp_lost": 0 if content.features.lasting_harm else None,
    }


def sheet_tables(content: Content) -> dict[str, object]:
    rulings = content.rulings
    larger = rulings.large_die - D6
    larger_dice = {"fight": {"attack_die": larger}, "dodge": {"defence_die": larger}}

    def positions(shifts: Mapping[Stat, int]) -> dict[int, object]:
        return {side: {stat: side * shift for stat, shift in shifts.items() if side} for side in (1, 0, -1)}

    def group_row(name: GroupId, group: Group) -> dict[str, object]:
        rules = {
            "key": next((key for key, groups in GROUPS_BY_ATTRIBUTE.items() if name in groups), None),
            "larger_dice": larger_dice.get(name, {}),
            "dodges": name == "dodge",
        }
        return record(group) | rules | ({} if content.features.creator else {"about": None})

    return {
        "groups": Rows({name: group_row(name, group) for name, group in content.groups.items()}),
        "blank_sheet": blank_sheet(content),
        "mood_adds": positions(rulings.upbeat),
        "temper_adds": positions(rulings.impulsive),
        "attribute_of": {bonus: key for key, bonuses in BONUSES_BY_ATTRIBUTE.items() for bonus in bonuses},
        "stat_inputs": {stat: STAT_INPUTS.get(stat, ()) for stat in STATS},
    }
