"""Money, supplies, lasting harm and company, as a player meets them in a bms game."""

import pytest

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import make_game
from emulator_tests.playing import hover, pick, wait_for_menu

KEYS = """
money = { name = "Crumbs", start = 31990 }
features = { creator = false, lessons = false, lasting_harm = true }
away = ["bo"]
"""
GOODS = (
    "[recipes]",
    'bun = { name = "Bun", kind = "supply", ability = "mend" }\n'
    'key = { name = "Key", kind = "key" }\n[recipes]',
)
LOOT = ("loot = { scrap = 2 }", "loot = { bun = 2, key = 1, money = 50 }")
BUN = "stock.6"


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    easy = ("max_hp = 120", "max_hp = 1")
    return Draft(load_game(make_game(tmp_path_factory.mktemp("party"), GOODS, LOOT, easy, top=KEYS)))


@pytest.fixture
def in_camp(draft):
    console = Console(draft.cart, drawing=False)
    console.run_until(lambda: console.get("cleared"), press="o 2", frames=20_000)
    wait_for_menu(console)
    return console


def test_the_cart_agrees_with_the_reference(draft):
    assert check(draft, {"readable": draft.cart}, Plan(battles=30)).mismatch is None


def test_money_stops_at_32000_and_is_saved(draft, in_camp):
    console = Console(draft.cart, drawing=False, cartdata=in_camp.cartdata)
    pick(console, "continue")
    wait_for_menu(console)
    hover(console, "bag")
    assert console.shows("32000 crumbs")


def test_a_supply_heals_lasting_harm_from_the_bag_and_is_used_up(in_camp):
    in_camp.load("rest_party() party[1].hp_lost=70")
    for label in "bag", "bun", "ada":
        pick(in_camp, label)
    assert (in_camp.get("party.1.hp_lost"), in_camp.get(BUN)) == (70 - 60, 1)
    pick(in_camp, "bun")
    hover(in_camp, "cy")
    assert in_camp.shows("not hurt")


def test_harm_is_carried_into_the_next_fight_where_a_supply_costs_no_stamina(in_camp):
    in_camp.load("for hero in all(party) do hero.hp_lost=100 end")
    pick(in_camp, "more rats")
    wait_for_menu(in_camp)
    actor = in_camp.load("actor.stamina=0 return actor")
    assert actor.hp <= actor.max_hp - 100
    in_camp.press("x")
    pick(in_camp, "bun")
    in_camp.press("o 30")
    assert in_camp.get(BUN) == 1


def test_whoever_is_away_is_not_in_camp_until_they_join(in_camp):
    def rows():
        in_camp.press("x 2")
        return {in_camp.press("down") or in_camp.get("hovered.label") for _ in range(8)}

    assert rows() == {"more rats", "ada", "cy", "di", "bag"}
    in_camp.load("join(2) leave(1)")
    assert rows() == {"more rats", "bo", "cy", "di", "bag"}


def test_a_party_of_two_has_levels_10_and_9(tmp_path):
    folder = make_game(tmp_path)
    text = (folder / "game.toml").read_text(encoding="utf-8")
    lines = [
        line for line in text.splitlines() if not line.startswith(('  { name = "Cy"', '  { name = "Di"'))
    ]
    (folder / "game.toml").write_text("\n".join(lines), encoding="utf-8")
    draft = Draft(load_game(folder))
    console = Console(draft.cart, drawing=False)
    assert [hero["level"] for hero in console.get("ready_party")] == [10, 9]
    console.mash(4000)
    assert check(draft, {"readable": draft.cart}, Plan(battles=4)).mismatch is None


@pytest.mark.parametrize(
    ("words", "shown"),
    [('"a \\"b\\" \\\\"', 'a "b" \\'), ('"Neues Spiel"', "neues spiel"), ('"{stamina}!"', "stamina!")],
)
def test_a_term_stays_text(tmp_path, words, shown):
    console = Console(Draft(load_game(make_game(tmp_path, top=f"terms.new_game = {words}"))).cart)
    console.step(3)
    assert console.shows(shown)


@pytest.mark.parametrize(
    ("top", "edits", "complaint"),
    [
        ('terms.stamna = "MP"', [], "terms.stamna: there is no such term (did you mean 'stamina'?)"),
        ('terms.back = "zurueck gehen"', [], "terms.back: 'zurueck gehen' is 13 letters wide"),
        ('terms.costs = "{2} points"', [], "terms.costs: nothing fills {2}"),
        ('away = ["Zed"]', [], "away[1]: nobody in the party is called 'Zed'"),
        ('away = ["Ada", "Bo", "Cy", "Di"]', [], "somebody must be there at the start"),
        ("", [("scrap = 2 }\nlevel", "money = 2 }\nlevel")], "the game has no money"),
        ("", [('kind = "material"', 'kind = "supply"')], "items.scrap: a supply needs an ability"),
        ("", [('kind = "material"', 'kind = "key", ability = "mend"')], "only a supply has this"),
    ],
)
def test_a_mistake_is_named(tmp_path, top, edits, complaint):
    with pytest.raises(BadInput) as caught:
        load_game(make_game(tmp_path, *edits, top=top))
    assert complaint in str(caught.value)


def test_a_long_name_for_money_and_its_count_take_a_line_each(tmp_path):
    top = 'features = { creator = false }\nmoney = { name = "Golden coin", start = 32000 }'
    cart = Draft(load_game(make_game(tmp_path, top=top))).cart
    console = Console(cart, drawing=False)
    console.step()
    console.load("start_party() cleared=encounters[1] save_game()")
    console = Console(cart, drawing=False, cartdata=console.cartdata)
    pick(console, "continue")
    wait_for_menu(console)
    hover(console, "bag")
    assert console.get("hovered.about").endswith("32000\ngolden coin")
    pick(console, "bag")
    wait_for_menu(console)
    assert console.get("hovered.label") == "nothing"
