"""Trials of the procedures outside a scene, and of what is packed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas, Trial
from cartsmith.rules.d8 import party
from cartsmith.rules.d8.content import ATTRIBUTES, DISTANCES, Content
from cartsmith.rules.d8.generate import any_hero, legal_hero
from cartsmith.rules.d8.hero import NO_SPECIALITY, Hero, abilities, buy_four, dice_left, flaws, ready_made


def trials(content: Content, formulas: Formulas, stock: Mapping[str, int], random: Random) -> Iterator[Trial]:
    hero = any_hero(content, formulas, random)
    in_cart, max_hp = hero.in_cart_of(content), int(formulas["max_hp"](hero.dice["physical"]))
    sheet = {
        "max_hp": max_hp,
        "hp": max(max_hp - hero.hp_lost, 1) if content.features.lasting_harm else max_hp,
        "dice_left": dice_left(hero, content, formulas),
        "flaw": next((flaw for flaw in flaws(hero, content, formulas) if flaw != "dice"), None),
        "abilities": [Ref("actions", name) for name in abilities(hero, content, stock)],
    }
    yield Trial("sheet", (in_cart, [stock.get(name, 0) for name in content.goods]), sheet)

    yield Trial("hero_flags", (in_cart, ["hostile", "giant", "max_hp"]), {"has": ["max_hp"]})

    bought = buy_four(hero, formulas) or hero
    yield Trial("buy_four", (in_cart,), bought.in_cart_of(content))
    yield _victory(hero, content, formulas, random)
    yield _rating(hero, content, formulas, random)
    yield _action(content, random)
    yield from _for_the_screens(content, random)

    archetype = random.choice(list(content.archetypes))
    made = ready_made(archetype, content, formulas)
    expected = {key: value for key, value in made.in_cart_of(content).items() if isinstance(key, str)}
    yield Trial("new_hero", (Ref("archetypes", archetype),), expected)
    yield Trial("first_hero", (), {"archetype": Ref("archetypes", next(iter(content.archetypes)))})
    if content.features.creator:
        name = random.choice(list(content.items))
        gear = party.toggle_item(hero, name).in_cart_of(content)["gear"]
        yield Trial("toggle_item", (in_cart, Ref("items", name)), {"gear": gear})


def _victory(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Trial:
    name, encounter = random.choice(list(content.encounters.items()))
    if not content.world:
        hero = replace(hero, xp=max(hero.xp - encounter.xp, 0))
    elif encounter.prize and random.random() < 0.5:
        hero = replace(hero, items=[encounter.prize, *hero.items])
    after = party.win(hero, encounter, content, formulas).in_cart_of(content)
    arguments = hero.in_cart_of(content), Ref("encounters", name)
    return Trial("advance", arguments, after)


def _rating(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Trial:
    """Without the creator, it is only ever an old hero's attribute or skill."""
    names, creator = [*ATTRIBUTES, *content.skills], content.features.creator
    if not creator:
        hero = replace(legal_hero(content, random), level=1)
    elif random.random() < 0.5:  # one step from a legal hero, new or old, is where the archetype decides
        hero = replace(legal_hero(content, random), level=random.randint(0, 1))
    name, step = random.choice(names if creator else list(hero.dice)), random.choice([-1, 1])
    floor = random.choice([0, hero.dice.get(name, 0)])
    key = name if name in ATTRIBUTES else names.index(name) + 1 - len(ATTRIBUTES)
    after, flaw = party.change_rating(hero, name, step, floor, content, formulas)
    arguments = hero.in_cart_of(content), key, step, {key: floor} if floor else {}
    return Trial("change_rating", arguments, {"flaw": flaw, "dice": after.dice.get(name, 0)})


def _action(content: Content, random: Random) -> Trial:
    """As the rules read it in a cart that has a global with the name of every field."""
    name, action = random.choice(list(content.actions.items()))
    flags = ("attribute", "feat", "attack", "aimed", "damage", "heals", "hazard", "success", "failure")
    has = [field for field in flags if getattr(action, field) not in (None, False)]  # an empty page counts
    expected = {
        "has": has + ["against"] * action.opposed,
        "reach": DISTANCES.index(action.reach),
        "steps": action.skips + 1,
    }
    return Trial("action", (Ref("actions", name), [*flags, "against"]), expected)


def _for_the_screens(content: Content, random: Random) -> Iterator[Trial]:
    """Only that the fields are there, since own code may reword them."""
    name, item = random.choice(list(content.items.items()))
    if item.kind == "gear":
        yield Trial("has_fields", (Ref("items", name), ["starting"]), {"has": ["starting"] * item.starting})
    archetype = Ref("archetypes", random.choice(list(content.archetypes)))
    for row in archetype, Ref("specialities", NO_SPECIALITY):
        yield Trial("has_fields", (row, ["name"]), {"has": ["name"]})
    name, encounter = random.choice(list(content.encounters.items()))
    place, beat = random.choice(list(enumerate(encounter.beats, 1)))
    has = [field for field in ("text", "prop") if getattr(beat, field) is not None]
    yield Trial("beat", (Ref("encounters", name), place, ["text", "prop"]), {"has": has})


def companion(starts_away: bool, random: Random) -> Trial:
    """The hero is member 1, and always stays."""
    member, joins = random.randint(1, 2), random.random() < 0.5
    away = starts_away if member == 1 else not joins
    return Trial("companion", (member, joins), {"away": int(away)})
