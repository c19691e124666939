"""What happens to the hero between fights: the reference for lua_templates/duel/party.lua.j2."""

from dataclasses import replace

from cartsmith.engine.camp import Camp
from cartsmith.engine.items import MONEY
from cartsmith.rules.duel.armour import repair_price
from cartsmith.rules.duel.content import Encounter, Task
from cartsmith.rules.duel.hero import Condition, Hero, award, pay, total_fate
from cartsmith.rules.duel.rulebook import DEAD, Rulebook
from cartsmith.rules.duel.sheet import hero_sheet, tired

MOST_COINS, MOST_EVENT_POINTS = 30000, 2500  # in a world, where fights repeat
CONSOLED_BELOW, CONSOLATION_COINS = 99, 2


def wealth(camp: Camp[Hero]) -> int:
    return camp.party[0].purses["coins"] + (camp.stock[MONEY] if camp.content.money else 0)


def settle(camp: Camp[Hero], hero: Hero) -> None:
    """Makes this the camp's hero. In a game with money, their coins go to the stock or come from it."""
    coins = hero.purses["coins"]
    if camp.content.money:
        camp.add(MONEY, coins)
        hero = pay(hero, "coins", coins)
    elif camp.content.world:
        hero = pay(hero, "coins", max(coins - MOST_COINS, 0))
    camp.party[0] = hero


def win(hero: Hero, stop: Encounter, book: Rulebook) -> Hero:
    """A victory ends the day, unless harm is to last."""
    points = stop.event_points
    if book.content.world:
        points = min(points, MOST_EVENT_POINTS - hero.event_points)
    hero = pay(award(hero, points), "coins", -stop.coins)
    return hero if book.content.features.lasting_harm else rest(hero, book)


def console(hero: Hero, book: Rulebook) -> Hero:
    """After a defeat on a road, so that a weak build is no dead end."""
    if hero.event_points < CONSOLED_BELOW:
        hero = pay(award(hero, 1), "coins", -CONSOLATION_COINS)
    return rest(hero, book)


def see_surgeon(hero: Hero, book: Rulebook) -> Hero:
    return rest(pay(hero, "coins", book.rulings.care_price), book, care=True)


def rest_fully(hero: Hero, book: Rulebook) -> Hero:
    """At an inn. Only armour stays as it was."""
    return replace(hero, condition=Condition(wear=hero.condition.wear, fate=total_fate(hero, book)))


def heal(hero: Hero, amount: int) -> Hero:
    return replace(hero, condition=replace(hero.condition, injuries=max(hero.condition.injuries - amount, 0)))


def rest(hero: Hero, book: Rulebook, *, care: bool = False) -> Hero:
    """The next day: injuries heal, and spent Fate returns."""
    vitality = tired(hero_sheet(hero, book), "vitality", hero.condition, book)
    injuries = max(hero.condition.injuries - book.calc("healing", vitality, int(care)), 0)
    condition = replace(hero.condition, injuries=injuries, fate=total_fate(hero, book))
    if not book.fatigue(injuries):
        condition = replace(condition, weary=0, spent=0)
    return replace(hero, condition=condition)


def _awake(condition: Condition, book: Rulebook) -> Condition:
    return replace(condition, injuries=min(condition.injuries, book.most_injuries))


def leave_fight(hero: Hero, condition: Condition, book: Rulebook) -> Hero | None:
    """The hero after a fight that left them in this condition, or None if they are dead."""
    if book.fatigue(condition.injuries) == DEAD:
        return None
    return replace(hero, condition=_awake(condition, book))


def end_task(hero: Hero, task: Task, book: Rulebook, *, passed: bool) -> Hero:
    if aspect := task.aspect if passed else task.scar:
        hero = replace(hero, ranks={**hero.ranks, f"aspect.{aspect}": 1})
    hurt = replace(hero.condition, injuries=hero.condition.injuries + (0 if passed else task.harm))
    return replace(pay(hero, "coins", -task.coins if passed else 0), condition=_awake(hurt, book))


def armour_bill(hero: Hero, armour: str, book: Rulebook) -> int:
    """The old suit is traded in at its price, less its repair. So to buy it again is to repair it."""
    old, new = book.content.armours[hero.armour], book.content.armours[armour]
    repair = repair_price(old, book.rulings) if hero.condition.wear else 0
    return (new.price or 0) - (old.price or 0) + repair


def buy_armour(hero: Hero, armour: str, book: Rulebook) -> Hero:
    paid = pay(hero, "coins", armour_bill(hero, armour, book))
    return replace(paid, armour=armour, condition=replace(hero.condition, wear=0))


def buy_weapon(hero: Hero, weapon: str, book: Rulebook) -> Hero:
    """The old one is traded in at its price."""
    old, new = book.content.weapons[hero.weapon], book.content.weapons[weapon]
    return replace(pay(hero, "coins", (new.price or 0) - (old.price or 0)), weapon=weapon)
