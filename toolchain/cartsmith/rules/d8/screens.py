"""Content that only the screens read."""

from cartsmith.engine.content import Box, Ref, Text
from cartsmith.rules.d8.content import ATTRIBUTES, COVERS, DISTANCES, ORDERS, ArchetypeId, Content, Item

FLAWS = ("attribute", "archetype", "skills", "speciality", "items", "floor", "fourth_skill", "dice")


def tables(content: Content) -> dict[str, object]:
    terms = content.terms
    attributes = {name: {"name": terms[name], "about": terms[f"{name}_about"]} for name in ATTRIBUTES}
    skills = {number: Ref("skills", name) for number, name in enumerate(content.skills, 1)}
    return {
        "rating_rows": dict[object, object](attributes.items()) | skills,
        "distance_names": [terms[f"distance_{name}"] for name in DISTANCES],
        "cover_names": [terms[f"cover_{name}"] for name in COVERS],
        "flaw_words": {name: terms[f"flaw_{name}"] for name in FLAWS},
        "hero_pose": {"x": 24, "mark": 20, "ground": 68, "name": terms["you"]},
        "face_colours": [8, 5, 5, 7, 7, 7, 7, 10] if content.features.show_dice else None,
    }


def what_it_does(item: Item, content: Content) -> Text:
    bonuses = [
        f"+{dice} {content.skills[key].name if key in content.skills else content.terms[key]}"
        for key, dice in item.bonus.items()
    ]
    return Text(
        "\n".join([*bonuses, *(f">{content.abilities[name].name}" for name in item.abilities)]), Box(15, 3)
    )


def order(archetype: ArchetypeId, content: Content) -> Text:
    return Text(" > ".join(content.terms[name] for name in ORDERS[archetype]), Box(15, 3))
