"""What a sensible player does with levels and loot."""

from functools import partial

from cartsmith.engine.camp import Camp
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.bms.content import Content
from cartsmith.rules.bms.hero import Hero, buy_rank, gear_flaw, points_left
from cartsmith.rules.bms.party import craft_flaw, craft_item, wear
from cartsmith.rules.bms.sheet import POINTS_PER_AWARD, Sheet, group_points, hero_sheet
from cartsmith.rules.bms.stats import SLOTS, Bonus


def _power(sheet: Sheet) -> float:
    """A rough measure of a sheet, good enough to pick the better of two pieces of gear."""
    offence = 2 * sheet.accuracy + sheet.force + sheet.damage + 6 * len(sheet.abilities)
    staying = 2 * sheet.defence + sheet.resistance + sheet.max_hp / 10 + sheet.hp_regen
    return offence + staying + sheet.max_stamina + 4 * sheet.stamina_regen + sheet.momentum / 4


class Player:
    def __init__(self, content: Content, formulas: Formulas) -> None:
        self._content, self._formulas = content, formulas
        self._powers: dict[str, float] = {}

    def prepare(self, camp: Camp[Hero]) -> None:
        content = self._content
        camp.party = [self._spend(hero, camp) if hero.levels_gained else hero for hero in camp.party]
        equip = partial(camp.hand_out, self._gain, partial(wear, content=content))
        equip()
        craft = max(hero_sheet(hero, content, self._formulas).craft for hero in camp.party)
        recipes = content.recipes.values() if content.features.crafting else ()
        for recipe in sorted(recipes, key=lambda recipe: -recipe.craft):
            if not craft_flaw(recipe, craft, camp.stock) and any(
                self._gain(hero, recipe.makes) > 0 for hero in camp.party
            ):
                craft_item(camp, recipe)
                equip()

    def _spend(self, hero: Hero, camp: Camp[Hero]) -> Hero:
        while points_left(hero, self._content.rulings, self._formulas) > 0:
            hero = buy_rank(hero, self._wanted(hero, camp))
        return hero

    def _wanted(self, hero: Hero, camp: Camp[Hero]) -> Bonus:
        """A rank that unlocks better gear, else technique while awards are left, else regen."""
        for name in +camp.stock:
            lack = name in self._content.items and gear_flaw(hero, self._content.items[name])
            if lack and lack != "group" and self._gain(buy_rank(hero, lack), name) > 0:
                return lack
        ladders = {group: len(self._content.groups[group].awards) * POINTS_PER_AWARD for group in hero.groups}
        climbing = any(group_points(hero, group, self._formulas) < top for group, top in ladders.items())
        return "technique" if climbing else "regen"

    def _gain(self, hero: Hero, name: str) -> float:
        item = self._content.items[name]
        if item.kind not in SLOTS or gear_flaw(hero, item):
            return 0
        return self._power(wear(hero, name, self._content)[0]) - self._power(hero)

    def _power(self, hero: Hero) -> float:
        key = repr(hero)
        if key not in self._powers:
            self._powers[key] = _power(hero_sheet(hero, self._content, self._formulas))
        return self._powers[key]
