"""The words of the d8 screens. As content they cost no tokens, and are fitted to their boxes."""

from collections.abc import Mapping

from cartsmith.engine.content import Box, Text


def _attribute(name: str, about: str) -> dict[str, object]:
    return {"name": name, "about": Text(about, Box(15, 4))}


ATTRIBUTES: dict[object, object] = {
    "physical": _attribute("physical", "Muscle, grit and presence. It gives HP."),
    "quick": _attribute("quick", "Who goes first. Every defence rolls it."),
    "skill": _attribute("skill", "Training and wits. Items roll it."),
    "magic": _attribute("magic", "Whatever could not really happen, gadgets included."),
}

_LESSONS = {
    "dice": "4 to 7 is a success, and a 1 takes one away. An 8 is a success that explodes into one more die.",
    "fours": "Each 8 puts a point in your take-4 pool, and each 1 takes one out. Spend a point to set one "
    "die to 4: a sure success.",
    "fight": "An attack must beat the quick dice of its target. It deals its successes, plus 1 for each 8. "
    "Distance and cover take successes away.",
    "feat": "A feat rolls magic and a second attribute, and both must succeed. Any 4s go to the magic roll.",
    "tie": "That was a tie-break: while the two sides are level, each rolls one more die. "
    "Those dice add no damage.",
    "defeat": "Is this the end of our hero?\n\nOf course not. Rewind the reel, and try it another way.",
    "curse": "A curse takes dice from every pool, until it is lifted or the scene ends.",
}

TABLES: Mapping[str, object] = {
    "lessons": {name: Text(lesson, Box(30, 6)) for name, lesson in _LESSONS.items()},
    "distance_names": ["close", "near", "far", "orbit", "stars", "beyond"],
    "cover_names": ["in the open", "shielded", "brick wall", "magic wall", "impossible"],
    "hero_pose": {"x": 24, "mark": 20, "ground": 68},
    "face_colours": [8, 5, 5, 7, 7, 7, 7, 10],
    "flaw_words": {
        "attribute": "at least 1 die",
        "archetype": "gold must stay highest",
        "skills": "pick exactly 3 skills",
        "speciality": "pick a speciality",
        "items": "pick 6 items",
    },
}
