"""The optional mechanics that a game uses. Its cart has no Lua for the others."""

from collections.abc import Collection

from cartsmith.rules.d8.content import Content

OPTIONAL = (
    *("untrained", "dice", "feat", "damage", "curse", "distance"),
    *("heals", "lifts", "xp", "skips", "hazard", "effect"),
)


def mechanics(content: Content, obtainable: Collection[str]) -> set[str]:
    used = {
        **{name: any(getattr(action, name) for action in content.actions.values()) for name in OPTIONAL},
        "specialities": content.specialities,
        "prize": any(encounter.prize for encounter in content.encounters.values()),
        "prop": any(beat.prop is not None for _, beat in content.keyed_beats()),
        "stock": obtainable,
        "found gear": any(item.kind == "gear" for name, item in content.items.items() if name in obtainable),
    }
    return {name for name, is_used in used.items() if is_used}
