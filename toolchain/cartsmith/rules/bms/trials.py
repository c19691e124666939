"""Trials of the procedures outside battle, and of what is packed, for lua_templates/bms/probe.lua.j2."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cartsmith.engine.camp import Camp
from cartsmith.engine.content import LARGEST, Ref, record
from cartsmith.engine.protocol import Formulas, Trial
from cartsmith.engine.trials import fields_trial, some_stock
from cartsmith.rules.bms.battle import Battle
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.generate import any_hero, edge_setup, open_groups
from cartsmith.rules.bms.hero import Hero, gear_flaw, level_up, make_party, points_left
from cartsmith.rules.bms.mechanics import has_plans
from cartsmith.rules.bms.party import craft_flaw, craft_item, eased, gain_levels, wear
from cartsmith.rules.bms.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.bms.stats import BONUSES, SLOTS
from cartsmith.rules.bms.trials_creator import creator_trials


def trials(content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    hero = any_hero(content, random)
    ranks = {str(bonus): hero.rank(bonus) for bonus in BONUSES}
    yield Trial("sheet", (hero,), _numbers(hero_sheet(hero, content, formulas)) | ranks)
    unset = dict.fromkeys(["giant", *["plan", "intent"] * has_plans(content)])
    unset["second_group"] = next((Ref("groups", name) for name in list(hero.groups)[1:]), None)
    yield Trial("own_fields", (hero, list(unset)), unset)
    yield _legality(hero, content, formulas, random)
    if content.gives_levels():
        yield Trial("level_up", (hero,), record(level_up(hero, content.rulings)))
    yield _move_flaws(content, random)
    yield from _packed(content, formulas, random)
    yield _train(hero, content, formulas, random)
    if content.features.creator:
        yield from creator_trials(hero, content, formulas, random)
    camp = Camp(content, [hero])
    yield _levels(camp.copy(), content, random)
    yield _wear(some_stock(camp.copy(), random), content, random)
    if content.rulings.easing:
        yield _eased(content, formulas, random)
    if content.recipes and content.features.crafting:
        yield _craft(camp.copy(), content, random)


def _numbers(sheet: Sheet) -> dict[str, object]:
    return {name: value for name, value in record(sheet).items() if name not in ("name", "hp_lost", "like")}


def _legality(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Trial:
    gear = random.sample(list(content.items), min(len(content.items), 8))
    expected = {
        "points_left": points_left(hero, content.rulings, formulas),
        "groups": [Ref("groups", name) for name in open_groups(hero, content)],
        "gear": [gear_flaw(hero, content.items[name]) or "usable" for name in gear],
    }
    return Trial("legality", (hero, [Ref("items", name) for name in gear]), expected)


def _move_flaws(content: Content, random: Random) -> Trial:
    """The reasons that the menu gives, which a battle never compares."""
    setup = edge_setup(content, random)
    battle = Battle(setup, content)
    actor = battle.actor
    actor.stamina = random.choice([random.randint(0, 6), 99])  # with plenty, the later reasons show
    actor.ailment = random.choice([None, *content.ailments])
    flaws = [battle.move_flaw(content.abilities[name]) or "usable" for name in actor.sheet.abilities]
    ailment = Ref("ailments", actor.ailment) if actor.ailment else False
    return Trial("move_flaws", (setup, actor.stamina, ailment), {"flaws": flaws})


def _packed(content: Content, formulas: Formulas, random: Random) -> Iterator[Trial]:
    place, hero = random.choice(list(enumerate(make_party(content.ready_members, content), 1)))
    # The creator gives a second group the level that is waiting for it.
    yield Trial("ready_hero", (place,), {"second_level": content.rulings.first_group_level, **record(hero)})
    name, encounter = random.choice(list(content.encounters.items()))
    place, enemy = random.choice(list(enumerate(encounter.enemies, 1)))
    sheet = enemy_sheet(enemy, content, formulas, encounter.strength)
    looks = {"sprite": content.enemies[enemy].sprite, "giant": content.enemies[enemy].giant}
    yield Trial("enemy", (Ref("encounters", name), place), _numbers(sheet) | looks)
    name, ability = random.choice(list(content.abilities.items()))
    aims = {"attacks": "foe", "revives": "fallen", "personal": "self"}
    yield fields_trial("abilities", name, {flag: ability.aim == aim for flag, aim in aims.items()})
    if content.rulings.plans_ahead:
        yield from (_icon(name, content) for name in random.sample(list(content.abilities), 3))


def _icon(name: str, content: Content) -> Trial:
    """What an enemy shows for the move: its own icon, else its ailment's, else its aura's."""
    ability = content.abilities[name]
    icons = [
        ability.icon,
        content.ailments[ability.ailment].icon if ability.ailment else None,
        content.auras[ability.aura].icon if ability.aura else None,
    ]
    shown = next((icon for icon in icons if icon is not None), None)
    return fields_trial("abilities", name, {"icon": shown})


def _train(hero: Hero, content: Content, formulas: Formulas, random: Random) -> Trial:
    """A rank is bought with a point, or taken back as far as where the visit began."""
    row, bonus = random.choice(list(enumerate(BONUSES, 1)))
    step, ranks = random.choice([1, 1, -1]), hero.bought.get(bonus, 0)
    floor = max(ranks - random.randint(0, 1), 0)
    trained = replace(hero, bought={**hero.bought, bonus: ranks + step})
    legal = ranks + step >= floor and points_left(trained, content.rulings, formulas) >= 0
    return Trial("train", (hero, row, step, {bonus: floor}), record(trained if legal else hero))


def _levels(camp: Camp[Hero], content: Content, random: Random) -> Trial:
    name, encounter = random.choice(list(content.encounters.items()))
    hero, won = camp.party[0], random.random() < 0.7
    gain_levels(camp, int(encounter.level_up) if won else content.rulings.levels_for_defeat, content)
    expected = record(camp.party[0]) | {"announced": won and encounter.level_up}
    return Trial("levels", (hero, won and Ref("encounters", name)), expected)


def _eased(content: Content, formulas: Formulas, random: Random) -> Trial:
    name, encounter = random.choice(list(content.encounters.items()))
    enemy = enemy_sheet(encounter.enemies[0], content, formulas, encounter.strength)
    times = random.choice([0, 1, 2, 99])
    return Trial("eased", (Ref("encounters", name), times), _numbers(eased(enemy, times, content)))


def _wear(camp: Camp[Hero], content: Content, random: Random) -> Trial:
    item = random.choice([name for name, row in content.items.items() if row.kind in SLOTS])
    camp.add(item, 1)
    before = camp.counts()
    dressed, worn = wear(camp.party[0], item, content)
    camp.swap(worn, item)
    expected = record(dressed) | {"stock": camp.counts()}
    return Trial("wear", (camp.party[0], Ref("items", item), before), expected)


def _craft(camp: Camp[Hero], content: Content, random: Random) -> Trial:
    name, recipe = random.choice(list(content.recipes.items()))
    near = {item: recipe.needs.get(item, 1) + random.choice([-1, 0, 0, 1]) for item in content.items}
    camp.stock = Counter(near)
    before, craft = camp.counts(), min(recipe.craft + random.randint(-1, 1), LARGEST)
    if not (flaw := craft_flaw(recipe, craft, camp.stock)):
        craft_item(camp, recipe)
    return Trial("craft", (Ref("recipes", name), craft, before), {"flaw": flaw, "stock": camp.counts()})
