"""Dead Air as a whole: what is in it, and that it can be played to the end."""

from dataclasses import replace
from statistics import mean, median

import pytest

from cartsmith.balance import Plan, balance
from cartsmith.engine.dice import SeededDice
from cartsmith.harness import Console, run_on_core
from cartsmith.rules.bms.battle import Setup
from cartsmith.rules.bms.hero import Hero
from cartsmith.rules.bms.party import eased
from cartsmith.rules.bms.sheet import enemy_sheet, hero_sheet
from emulator_tests.bms.player import Player, read_party, read_stock, shown
from emulator_tests.harness.helpers import CORE, needs_core
from emulator_tests.playing import pick, sample

MOST_TRIES = 8


@pytest.fixture(scope="module")
def built():
    return sample("bms")


def play_through(new_player, rules, turn):
    """From the title to the ending, quitting after the first boss. `turn` picks the route at each fork."""
    content = rules.content
    player = new_player(None)
    camp = rules.first_camp(party := rules.ready_made())
    pick(player.console, "new game")
    pick(player.console, "set off")
    name, won, has_quit = next(iter(content.encounters)), [], False
    while True:
        encounter = content.encounters[name]
        for _ in range(MOST_TRIES):
            if player.fight(name, [hero_sheet(hero, content, rules.formulas) for hero in camp.party]):
                break
            player.keep_camp(camp)
            pick(player.console, shown(encounter))
        else:
            pytest.fail(f"{name} was lost {MOST_TRIES} times")
        won.append(name)
        if not encounter.next:
            return player.console, won
        camp = rules.after(camp, name, party)
        player.keep_camp(camp)
        if encounter.boss and not has_quit:
            player, has_quit = new_player(player.console.cartdata), True
            pick(player.console, "continue")
            assert read_party(player.console, content) == camp.party
            assert read_stock(player.console, content) == +camp.stock
        name = encounter.next[turn % len(encounter.next)]
        pick(player.console, shown(content.encounters[name]))


def test_the_minified_cart_is_played_from_title_to_ending_and_agrees_with_the_reference(built):
    rules = built.draft.game.rules

    players = []

    def new_player(cartdata):
        console = Console(built.minified.cart, drawing=False, cartdata=cartdata)
        console.load('local told=tell function tell(pages) printh(pages[1] or "") told(pages) end')
        players.append(Player(console, rules))
        return players[-1]

    console, won = play_through(new_player, rules, turn=0)
    assert len(won) == 15
    assert console.log[-2].startswith("four hundred people wake")
    assert console.log[-1].endswith("the end")
    assert console.shows("dead air")
    presses = [count for player in players for count in player.presses]
    # One to act, and the rest to reach the skill and the target.
    assert median(presses) <= 3 and mean(presses) <= 3


def test_three_presses_reach_the_first_fight(built):
    console = Console(built.minified.cart, drawing=False)
    console.press("5 o 5 o 5 o 5")
    assert console.shows("turn zero")


def test_it_has_all_that_was_promised(built):
    content = built.draft.game.rules.content
    abilities, gear = (
        content.abilities.values(),
        [row for row in content.items.values() if row.kind != "material"],
    )
    rom = built.draft.game.art.rom

    def figure(sprite):
        corner = sprite // 16 * 512 + sprite % 16 * 4
        return b"".join(rom[corner + row * 64 :][:8] for row in range(16))

    found_and_wanted = {
        "areas": (len({row.area for row in content.encounters.values()}), 3),
        "encounters": (len(content.encounters), 18),
        "bosses": (sum(row.boss for row in content.encounters.values()), 3),
        "groups": (sum(len(group.awards) >= 6 for group in content.groups.values()), 8),
        "abilities": (len(abilities), 32),
        "figures": (len({figure(row.sprite) for row in content.enemies.values()} - {bytes(128)}), 16),
        "gear": (len(gear), 24),
        "auras": (len(content.auras), 5),
        "ailments": (len(content.ailments), 5),
        "recipes": (len(content.recipes), 6),
        **{
            position: (sum(position in (row.mood, row.temper) for row in abilities), 2)
            for position in ("upbeat", "downbeat", "impulsive", "disciplined")
        },
    }
    assert {name: pair for name, pair in found_and_wanted.items() if pair[0] < pair[1]} == {}


def test_every_group_is_in_a_party_that_finishes_and_none_is_needed(built):
    game = built.draft.game
    content = game.rules.content
    bosses = [name for name, row in content.encounters.items() if row.boss]
    report = balance(game, Plan(battles=30, encounters=bosses, players=["good"], builds=0, search=False))
    struggling = {matchup.party for matchup, tally in report.table.items() if tally.wins.value < 0.5}
    finishers = [
        {group for member in party.members for group in member.groups}
        for name, party in content.parties.items()
        if name not in struggling
    ]
    assert set.union(*finishers) == set(content.groups)
    assert set.intersection(*finishers) == set()


def test_the_feeblest_party_finishes_by_asking_for_easier_foes(built):
    rules = built.draft.game.rules
    content = rules.content
    weakling = Hero(
        level=7, body=2, mind=1, spirit=1, groups={"brawl": 1}, weapon="wrench", armour="overalls"
    )
    party = [hero_sheet(weakling, content, rules.formulas)] * 4
    for name, row in content.encounters.items():
        foes = [enemy_sheet(foe, content, rules.formulas, row.strength) for foe in row.enemies]
        battle, dice = rules.battle(Setup(party, [eased(foe, 15, content) for foe in foes])), SeededDice(1)
        battle.begin(dice)
        while not battle.outcome:
            battle.act(battle.suggest(), dice)
        assert (name, battle.outcome) == (name, "won")


@needs_core
@pytest.mark.parametrize("which", ["readable", "minified"])
def test_both_carts_win_the_first_fight_on_the_core(built, which):
    cart = built.draft.cart if which == "readable" else built.minified.cart
    watch = "local share=claim_loot function claim_loot(won) printh(won.name) share(won) end"
    run = run_on_core(CORE, replace(cart, code=f"{cart.code}\n{watch}"), press="5 " + "o 2 " * 800)
    assert run.log[:1] == ["town gate"]
