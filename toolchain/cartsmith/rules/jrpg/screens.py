"""The content that only the screens read: words that they look up, and where things stand."""

from collections.abc import Collection

from cartsmith.rules.jrpg.content import Content
from cartsmith.rules.jrpg.stats import ATTRIBUTES, FRONT_LINE, SLOTS, STATS

# Where feet go.
PARTY_SPOTS = ((86, 55), (118, 42), (105, 68))
ENEMY_SPOTS = ((45, 55), (10, 42), (23, 68), (66, 36))

# A number on the sheet, the left of its label, its own right, and their top.
SHEET_CELLS = (
    ("max_hp", 3, 40, 51),
    ("max_tp", 3, 40, 58),
    *((name, 45, 75, 12 + 9 * row) for row, name in enumerate(ATTRIBUTES)),
    *((name, 81, 127, 12 + 9 * row) for row, name in enumerate(STATS) if name not in ATTRIBUTES),
)

EVENTS = ("missed", "resisted", "critical", "glancing")
LESSONS = ("order", "critical", "glancing", "fell", "resisted")
AILMENT_SLOT = 1


def tables(content: Content, used: Collection[str]) -> dict[str, object]:
    terms, features = content.terms, content.features
    shown = {name: name for name in (*ATTRIBUTES, *STATS, *SLOTS, *EVENTS, "mastered")}
    shown |= {"max_hp": "hp", "max_tp": "tp", "sp": "lacks_sp"}
    lessons: dict[str | int, str] = {name: terms[f"{name}_lesson"] for name in LESSONS}
    picks = ("first_pick", "second_pick", "third_pick", "reserve")[: content.party_size]
    return {
        "shown_words": {key: terms[term] for key, term in shown.items()},
        "spots": PARTY_SPOTS[: min(content.party_size, FRONT_LINE)] + ENEMY_SPOTS,
        "sheet_cells": SHEET_CELLS if features.sheet else None,
        "stat_names": STATS if "passive_adds" in used else None,
        "attribute_abouts": [terms[f"{name}_about"] for name in ATTRIBUTES] if "manual" in used else None,
        "pick_names": [terms[pick] for pick in picks] if features.creator and "joining" not in used else None,
        "lessons": lessons | {AILMENT_SLOT: terms["ailment_lesson"]} if features.lessons else None,
    }
