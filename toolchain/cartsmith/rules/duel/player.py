"""What a sensible player has made of a character by a given stop on the road."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cartsmith.engine.camp import Camp
from cartsmith.engine.items import MONEY
from cartsmith.rules.duel.content import Encounter
from cartsmith.rules.duel.content_people import ReadyHero
from cartsmith.rules.duel.hero import (
    Hero,
    can_wear,
    learn,
    learn_flaw,
    make_hero,
    pay,
)
from cartsmith.rules.duel.party import armour_bill, buy_armour, rest_fully, settle, wealth, win
from cartsmith.rules.duel.rulebook import Rulebook


@dataclass(frozen=True)
class Career:
    """A new character, and the ranks and armour that its player wants, in order."""

    hero: Hero
    learns: Sequence[str]
    buys: Sequence[str]


def planned_trait(entry: str, book: Rulebook) -> str:
    """The trait that an entry of `learns` names."""
    return f"skill.{entry}" if entry in book.content.skills else entry


def ready_career(ready: ReadyHero, book: Rulebook) -> Career:
    return Career(
        make_hero(ready, book)[0], [planned_trait(entry, book) for entry in ready.learns], ready.buys
    )


def spend(hero: Hero, career: Career, book: Rulebook) -> Hero:
    """Follows the plan as far as each purse goes, saving up rather than skipping ahead."""
    wanted, saving = Counter(career.hero.ranks), set()
    for name in career.learns:
        wanted[name] += 1
        purse = book.traits[name].purse
        if hero.rank(name) < wanted[name] and purse not in saving:
            if learn_flaw(hero, name, book):
                saving.add(purse)
            else:
                hero = learn(hero, name, book)
    later = career.buys[career.buys.index(hero.armour) + 1 :] if hero.armour in career.buys else career.buys
    for name in later:
        if can_wear(hero, name, book) and armour_bill(hero, name, book) <= hero.purses["coins"]:
            hero = buy_armour(hero, name, book)
    return hero


def with_purse(camp: Camp[Hero]) -> Hero:
    """The hero, holding as coins all that they can spend."""
    hero = camp.party[0]
    return pay(hero, "coins", hero.purses["coins"] - wealth(camp))


def prepare(camp: Camp[Hero], career: Career, book: Rulebook) -> None:
    borrowed = wealth(camp) - camp.party[0].purses["coins"]
    settle(camp, pay(spend(with_purse(camp), career, book), "coins", borrowed))


def reward(camp: Camp[Hero], stop: Encounter, book: Rulebook) -> None:
    """They stay rested and repaired: each fight costs a day of care. No task brings anything."""
    earned = stop.loot.get(MONEY, 0) if book.content.money else stop.coins
    upkeep = min(book.rulings.care_price, earned) if stop.enemies else 0
    settle(camp, rest_fully(pay(win(camp.party[0], stop, book), "coins", upkeep), book))
