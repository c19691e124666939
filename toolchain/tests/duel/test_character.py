"""The reference outside a fight, with the rule page's Checks."""

from dataclasses import replace
from typing import get_args

import pytest

from cartsmith.project import load_rules
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.content_arms import Armour
from cartsmith.rules.duel.hero import Condition, award, burn_fate, give, learn_flaw, total_fate
from cartsmith.rules.duel.party import rest
from cartsmith.rules.duel.sheet import hero_sheet, task_chance, tire, tired
from cartsmith.rules.duel.stats import Kind, Make


@pytest.fixture(scope="module")
def rules():
    return load_rules("duel").rules


@pytest.fixture
def book(rules):
    return rules.book


@pytest.fixture
def hero(rules):
    """Every attribute is 10, and the gear weighs nothing."""
    ranks = dict.fromkeys(("power", "dexterity", "vitality", "magic", "mind", "soul"), 10)
    return replace(rules.parties()["nimble"].hero, ranks=ranks)


def suit(kind, make="plain", masterwork=False):
    return Armour(name="x", kind=kind, make=make, masterwork=masterwork)


@pytest.mark.parametrize(
    ("fatigue", "turns", "dexterity"), [(1, 3, 10), (1, 4, 9), (1, 10, 8), (1, 20, 8), (2, 20, 5)]
)
def test_fatigue(book, hero, fatigue, turns, dexterity):
    assert book.formulas["fatigued"](10, fatigue, turns) == dexterity
    condition, sheet = tire(Condition(injuries=20 * fatigue), turns, book), hero_sheet(hero, book)
    assert [tired(sheet, name, condition, book) for name in ("dexterity", "soul")] == [dexterity, 10]


def test_the_floors_round_up(book):
    assert [book.formulas["fatigued"](7, fatigue, 99) for fatigue in (1, 2)] == [6, 4]


def test_the_other_formulas_of_the_design(book):
    formulas = book.formulas
    assert [formulas["reaction_actions"](dexterity, 10) for dexterity in (9, 10, 15, 16)] == [0, 2, 2, 3]
    assert [formulas["fumble_penalty"](tokens) for tokens in range(4)] == [0, 0, 2, 5]
    assert [formulas["travel_dexterity"](11, vitality) for vitality in (10, 11)] == [9, 11]


@pytest.mark.parametrize(
    ("armour_", "rank", "numbers"),
    [
        (suit("leather", "tungsten"), 0, (0, 0, 1)),
        (suit("gambeson", masterwork=True), 0, (0, 0, 2)),
        (suit("chainmail"), 2, (-1, -1, 1)),
        (suit("chainmail"), 10, (-1, 0, 1)),
        (suit("chainmail", "titanium"), 10, (0, 0, 1)),
        (suit("lamellar", "steel"), 2, (-1, -1, 3)),
        (suit("lamellar", "desert"), 2, (-1, -1, 3)),
        (suit("plated_mail", "tungsten"), 2, (-7, -1, 6)),
        (suit("cuirass"), 7, (-2, -4, 3)),
        (suit("cuirass"), 8, (-2, -3, 3)),
        (suit("cuirass"), 20, (-1, -3, 3)),
        (suit("cuirass", "titanium"), 3, (-1, -3, 2)),
        (suit("cuirass", "tungsten"), 3, (-8, -4, 11)),
        (suit("cuirass", "desert"), 3, (-4, -4, 7)),
        (suit("cuirass", "steel", masterwork=True), 3, (-2, -4, 6)),
    ],
)
def test_armour(armour_, rank, numbers):
    assert armour.numbers(armour_, rank) == numbers


def test_medium_armour_is_minus_2_dexterity_for_movement(book, hero):
    sheet = hero_sheet(replace(give(hero, {"medium": 2}), armour="chainmail"), book)
    assert sheet.stat("dexterity") + sheet.stat("movement") == 10 - 2


def test_kinds_of_armour(book):
    def against(kind, blow, light=False):
        return armour.protection(suit(kind), blow, light, book.rulings)

    assert (against("leather", "slash"), against("leather", "slash", light=True)) == (0, 1)
    assert against("gambeson", "slash") > against("leather", "slash")
    assert (
        against("plated_mail", "missile") > against("chainmail", "missile") > against("lamellar", "missile")
    )
    assert against("plated_mail", "slash") > against("chainmail", "slash")
    assert max(against("cuirass", "pierce"), against("cuirass", "missile")) < against("cuirass", "slash")
    lamellar, chainmail = suit("lamellar"), suit("chainmail")
    assert armour.durability(lamellar, book.rulings) * 1.5 == armour.durability(chainmail, book.rulings)
    assert armour.repair_price(lamellar, book.rulings) < armour.repair_price(chainmail, book.rulings)


def test_the_armoury_sells_every_kind_and_make(book):
    wares = [ware for ware in book.content.armours.values() if ware.price is not None]
    assert {ware.kind for ware in wares} == set(get_args(Kind))
    assert {ware.make for ware in wares} == set(get_args(Make))
    assert any(ware.masterwork for ware in wares)


def test_25_event_points(book, hero):
    after = award(hero, 25)
    assert (after.purses["class_points"], after.purses["normal_points"]) == (25, 25)
    assert [total_fate(award(hero, points), book) - total_fate(hero, book) for points in (24, 25)] == [0, 1]


def test_spent_fate_returns_and_burnt_fate_buys_a_stunt(book, hero):
    assert rest(replace(hero, condition=Condition(fate=0)), book).condition.fate == 2
    assert learn_flaw(hero, "stunt.owl", book) == "there are too few stunt picks"
    burnt = burn_fate(hero)
    assert (learn_flaw(burnt, "stunt.owl", book), rest(burnt, book).condition.fate) == (None, 1)


def test_vitality_and_care_speed_healing_and_the_penalty_ends_with_the_fatigue(book, hero):
    hurt = replace(hero, condition=Condition(injuries=59, weary=3))
    alone, hardy, tended = (
        rest(hurt, book),
        rest(give(hurt, {"vitality": 5}), book),
        rest(hurt, book, care=True),
    )
    assert [(one.condition.injuries, one.condition.weary) for one in (alone, hardy, tended)] == [
        (59 - 22, 3),
        (59 - 27, 3),
        (59 - 44, 0),
    ]


def test_a_trouble_counts_only_in_its_circumstance(book, hero):
    blind = give(hero, {"aspect.night_blind": 1})
    assert [hero_sheet(blind, book, when).stat("dexterity") for when in (None, "glare", "dark")] == [
        10,
        10,
        8,
    ]


def test_travel_and_stealth(book, hero):
    def chance(someone, stop):
        return task_chance(hero_sheet(someone, book), book.content.encounters[stop].task, book)

    quick = give(hero, {"dexterity": 2})
    # The difficulty is 10, so dexterity 12 counts as 9 on foot.
    assert [
        chance(one, "flats") for one in (quick, give(quick, {"horse": 1}), give(quick, {"vitality": 2}))
    ] == [61, 73, 73]
    loads = [{}, {"weapon": "maul"}, {"armour": "titanium_mail"}, {"armour": "titanium_plate"}]
    assert [chance(replace(hero, **load), "lockup") for load in loads] == [69, 57, 45, 25]
