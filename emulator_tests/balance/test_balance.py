import json
import re
import tomllib
from collections import Counter
from html.parser import HTMLParser

import pytest

from cartsmith.balance.abilities import judge_abilities
from cartsmith.balance.arena import Arena
from cartsmith.balance.simulator import Simulator
from cartsmith.balance.statistics import rate
from cartsmith.balance.sweep import sweep
from cartsmith.balance.tally import Matchup
from cartsmith.odds import odds
from cartsmith.project import load_game
from emulator_tests.games import cartsmith, make_game

RAT = "max_hp = 120, accuracy = 36, force = 30, defence = 34, resistance = 25, tactics = 30"
# One blow fells anyone, so a fight is a short race that either side can win.
DEADLY = (
    (
        RAT,
        "max_hp = 150, accuracy = 60, force = 200, damage = 500, defence = 34, resistance = 25, tactics = 30",
    ),
    ('enemies = ["rat", "rat"]', 'enemies = ["rat"]'),
)
QUICK = "--jobs", 1, "--encounter", "rats", "--player", "good"


def target(*lines):
    return "\n".join(["[[targets]]", *lines])


def report_of(*arguments):
    result = cartsmith("balance", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize("defence", [40, 44])
def test_sampled_lua_battles_agree_with_the_exact_odds(tmp_path, defence):
    """The party has one round in which to fell a rat."""
    rat = f"max_hp = 60, accuracy = 36, force = 30, defence = {defence}, resistance = 60, tactics = 30"
    edits = (RAT, rat), ('enemies = ["rat", "rat"]', 'enemies = ["rat"]')
    game = load_game(make_game(tmp_path, *edits, end="[rulings]\ndraw_after = 1"))
    setup = game.rules.setup(game.rules.parties()["friends"], "rats")

    def play(dice):
        battle = game.rules.battle(setup)
        battle.begin(dice)
        while not battle.outcome:
            battle.act(battle.suggest(), dice)
        return {"won": battle.outcome == "won"}

    exact = odds(play).chance("won")
    sampled = rate(Arena(game, 0).play(Matchup("rats", "friends"), range(3000)).won, 3000, claims=50)
    assert 0.02 < exact < 0.98
    assert sampled.low < exact < sampled.high


def test_a_seed_gives_the_same_report_on_any_number_of_cores(tmp_path):
    game = make_game(
        tmp_path / "with a space", *DEADLY, end=target('encounters = ["rats"]', "wins = [0, 50]")
    )
    options = game, "--battles", 30, "--builds", 2, "--encounter", "rats"
    alone = report_of(*options, "--jobs", 1)
    assert alone[1]["suggestions"] and alone[1]["sweep"]
    assert report_of(*options, "--jobs", 2) == alone
    assert report_of(game, *QUICK, "--battles", 30, "--seed", 1)[1]["fights"][0] != alone[1]["fights"][0]


def test_narrowing_a_run_changes_no_figure(tmp_path):
    game = make_game(tmp_path, *DEADLY)
    whole = report_of(game, "--battles", 30, "--builds", 0, "--jobs", 1)[1]["fights"]
    assert [(row["encounter"], row["player"]) for row in whole] == [
        (fight, player) for fight in ("rats", "more") for player in ("good", "careless", "greedy", "plain")
    ]
    assert whole[0]["won"] > whole[1]["won"]
    narrow = report_of(game, "--battles", 30, "--jobs", 1, "--encounter", "more", "--player", "careless")[1]
    assert (narrow["fights"], narrow["sweep"]) == ([whole[5]], None)


def test_a_missed_target_fails_and_its_toml_mends_it(tmp_path):
    wanted = target('encounters = ["rats"]', "wins = [55, 80]")
    result = cartsmith("balance", make_game(tmp_path, *DEADLY, end=wanted), *QUICK)
    assert (result.exit_code, result.stderr) == (1, "1 of 1 targets missed\n")
    assert re.search(r"rats +!\d+%", result.stdout)
    strength = tomllib.loads(result.stdout[result.stdout.index("[encounters") :])["encounters"]["rats"][
        "strength"
    ]

    edit = "[encounters.rats]", f"[encounters.rats]\nstrength = {strength}"
    code, report = report_of(make_game(tmp_path, *DEADLY, edit, end=wanted), *QUICK)
    assert (code, report["ok"]) == (0, True)
    assert 110 <= report["fights"][0]["won"] <= 160
    assert f"wins {report['fights'][0]['won'] / 2:g}%" in result.stdout


def test_targets_pick_their_fights_and_players(tmp_path):
    wanted = target("boss = true", 'player = "plain"', "wins = [0, 100]", "rounds = [1, 50]")
    game = make_game(tmp_path, ("[encounters.more]", "[encounters.more]\nboss = true"), end=wanted)
    code, report = report_of(game, "--targets-only", "--battles", 2, "--jobs", 1)
    assert (code, report["battles"]) == (0, 2)
    assert [(row["encounter"], row["player"], row["measure"]) for row in report["targets"]] == [
        ("more", "plain", "wins"),
        ("more", "plain", "rounds"),
    ]


@pytest.mark.parametrize(
    ("end", "options", "complaints"),
    [
        (
            target('player = "carless"', 'party = "foes"', "boss = true", "wins = [0, 9]"),
            [],
            [
                "targets[1].player: there is no player 'carless' (did you mean 'careless'?)",
                "no party 'foes'",
                "holds for no fight",
            ],
        ),
        (target("wins = [80, 55]"), [], ["give wins or rounds as [lowest, highest]"]),
        (target('encounters = ["rat"]', "wins = [0, 9]"), [], ["did you mean 'rats'?"]),
        (
            "",
            ["--encounter", "rat", "--party", "x", "--player", "y"],
            ["no fight 'rat'", "no party 'x'", "no player 'y'"],
        ),
        ("", ["--targets-only"], ["no target applies"]),
        ("", ["--html", "game.toml"], ["must end in .html"]),
    ],
)
def test_bad_input_is_refused(tmp_path, end, options, complaints):
    result = cartsmith("balance", make_game(tmp_path, end=end), *options)
    assert result.exit_code == 2
    assert [complaint for complaint in complaints if complaint not in result.stderr] == []


def with_own_effect(tmp_path, lua, ability="damage = 35"):
    edit = ability, f'{ability}, effect = "own"'
    own = "own.lua", f"function effects.own(user,target)\n{lua}\nend"
    return make_game(
        tmp_path, *DEADLY, ("max_hp = 150", "max_hp = 900"), edit, top='lua = ["own.lua"]', files=[own]
    )


def test_a_crash_in_a_worker_names_the_fight_and_the_line(tmp_path):
    game = with_own_effect(tmp_path, "missing()")
    result = cartsmith("balance", game, "--jobs", 2, "--player", "plain", "--battles", 5)
    assert result.exit_code == 1
    assert "the cart crashed in rats (friends, plain player)" in result.stderr
    assert "own.lua:2" in result.stderr


def test_an_ability_that_the_tactics_misjudge_is_told_from_a_bad_one(tmp_path):
    """The tactics see nothing in Steady, but here it wins the battle on the spot."""
    game = with_own_effect(tmp_path, "if(user.side==1) yield() fighters.beaten=2", 'cures = "flat_footed"')
    simulator = Simulator(Arena(load_game(game), 0))
    watched = simulator.play("", [Matchup("rats", "friends", watch=True)], 100)
    found = {ability.name: ability for ability in judge_abilities(simulator, watched)}
    assert (found["steady"].worth, found["wait"].worth) == ("overlooked", "harmful")
    # Waiting is always legal, so it was on offer in each of the party's turns.
    assert found["wait"].offered == sum(ability.chosen for ability in found.values())
    assert max(found.values(), key=lambda ability: ability.chosen).worth is None


def test_the_sweep_finds_a_group_that_has_been_made_too_strong(tmp_path):
    text = (make_game(tmp_path) / "game.toml").read_text()
    awards = re.search(r'dodge = \{ name = "dodge".*?awards = \[', text)[0]
    edits = (
        (awards, awards + "{ adds = { defence = 400, accuracy = 400, force = 400, damage = 400 } }, "),
        ("dodge = 2", "brawl = 2"),
    )
    game = load_game(make_game(tmp_path, *DEADLY, *edits, end="[rulings]\ndraw_after = 10"))
    found, _ = sweep(Simulator(Arena(game, 0)), ["more"], 100, 100, {})
    assert [
        trait.value for trait in found.traits if (trait.name, trait.standing) == ("group", "dominant")
    ] == ["dodge"]
    assert all("dodge" in build.traits.values() for build in found.best)
    assert not any("dodge" in build.traits.values() for build in found.worst)


def test_a_fight_that_is_too_easy_is_swept_at_a_higher_strength(tmp_path):
    game = make_game(tmp_path, *DEADLY)
    _, report = report_of(game, *QUICK, "--battles", 25, "--builds", 1)
    assert report["fights"][0]["won"] == 25
    strength = report["sweep"]["toughened"]["rats"]
    _, again = report_of(game, *QUICK, "--battles", 25, "--strength", strength)
    assert 13 <= again["fights"][0]["won"] <= 22


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.text += text


def test_the_page_stands_alone_and_escapes_names(tmp_path):
    party, ability = '\\"><script>é', "<img src=x>"
    edits = [
        ('title = "My Game"', 'title = "<u>&amp;"'),
        ('name = "Rats"', 'name = "<em>rats"'),
        ("[parties.friends]", f'[parties."{party}"]'),
        ("wait = {", f'"{ability}" = {{'),
        ('wait = "wait"', f'wait = "{ability}"'),
    ]
    game = make_game(tmp_path, *DEADLY, *edits, end=target("wins = [0, 1]"))
    path = tmp_path / "new folder" / "report.html"
    assert cartsmith("balance", game, *QUICK, "--battles", 10, "--builds", 4, "--html", path).exit_code == 1
    page = Page(path.read_text(encoding="utf-8"))
    assert not {"script", "img", "u", "em", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    names = "<u>&amp;", "<em>rats", '"><script>é', ability
    headings = "Missed targets", "Difficulty along the road", "Builds", "Abilities", "Hit chance against lead"
    assert [words for words in (*names, *headings) if words not in page.text] == []
    assert "d6 against d6, +4: 77.9%" in page.text  # 1009/1296
