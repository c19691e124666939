"""The rule set in docs/rule-sets.md works as it is printed, and a slip in it is named."""

import re
import sys
from pathlib import Path

import pytest

from cartsmith.project.rule_sets import FROM_PACKAGES
from emulator_tests.games import cartsmith

PAGE = (Path(__file__).parents[2] / "docs" / "rule-sets.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(brawl/\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.fixture
def install(tmp_path, monkeypatch):
    def with_slip(old="", new=""):
        assert not old or sum(old in text or old == name for name, text in FILES.items()) == 1, old
        for name, text in FILES.items():
            if name != old:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text.replace(old, new), encoding="utf-8")
        (metadata := tmp_path / "brawl-1.0.dist-info").mkdir()
        (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: brawl\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text("[cartsmith.rule_sets]\nbrawl = brawl:Brawl\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.chdir(tmp_path)

    yield with_slip
    sys.modules.pop("brawl", None)
    FROM_PACKAGES.clear()


def test_every_command_takes_it(install):
    install()
    for command, says in {
        "new mygame --rules brawl": "game.toml",
        "check mygame --battles 10": "from the title to the ending",
        "odds brawl blow move=2": "1/3",
        "sheet brawl level=2": "16",
        "balance mygame --battles 20 --builds 0 --jobs 1": "careless",
        "lib mygame": "tokens",
    }.items():
        result = cartsmith(*command.split())
        assert (result.exit_code, says in result.output) == (0, True), result.output


BUILD, CHECK = "build brawl/game", "check brawl/game --battles 4"
BALANCE = "balance brawl/game --battles 5 --builds 0 --jobs 1"


@pytest.mark.parametrize(
    ("old", "new", "command", "message"),
    [
        ("from enum import", "from enm import", BUILD, "line 1: the module stops with ModuleNotFoundError"),
        ("class Brawl(protocol.RuleSet)", "class Brawl", BUILD, "brawl:Brawl is not a subclass of RuleSet"),
        ("class Brawl(", "class Brawls(", BUILD, "brawl:Brawl cannot be loaded"),
        ("def saved(", "def save(", BUILD, "Brawl lacks saved()"),
        ("content_model, checklist", "model, checklist", BUILD, "Brawl lacks content_model"),
        ("content_model, checklist", "content_model, list", CHECK, "Brawl lacks checklist"),
        ("    rulings: Rulings\n", "", BUILD, "Brawl.content_model has no field 'rulings'"),
        ("brawl/rules.toml", "", BUILD, "rules.toml"),
        ("[rulings]", "[ruling]", BUILD, "rules.toml: has no [rulings]"),
        ("inputs = { level = [1, 255] }", "", BUILD, "rules.toml: formulas.max_hp: needs a value and inputs"),
        ('("enemies", "encounters")', '("foes",)', BUILD, "Brawl.tables() stops with AttributeError"),
        ('("enemies", "encounters")', '("encounters",)', BUILD, "tables() refer to enemies.bully"),
        ('("enemies", "encounters")', '("enemies",)', BUILD, "tables() lack encounters"),
        ("self.content.campaign_tables() | rows", "rows", BUILD, "content.campaign_tables()"),
        ("tables() | rows", 'tables() | rows | {"odd": [None]}', BUILD, "tables() cannot go into a cart"),
        ("tables() | rows", 'tables() | rows | {"odd": {1, 2}}', BUILD, "tables() cannot go into a cart"),
        ('[Number("level")]', '["level"]', BUILD, "saved() gives 'level'"),
        ('[Number("level")]', '[campaign.Row("pet", "pets")]', BUILD, "saved() names the table 'pets'"),
        ("brawl/templates/tactics.lua.j2", "", BUILD, "there is no template brawl/tactics.lua.j2"),
        ("rulings.draw_after }}", "rulings.draw }}", BUILD, "rules.lua.j2: line"),
        ("function level_up()", "function level_up(", BUILD, "rules.lua.j2"),
        ("function probe.state(", "function probe.stat(", CHECK, "probe.lua.j2 does not define probe.state"),
        (
            "probe.trials.level_up",
            "probe.trials.up",
            CHECK,
            "probe.lua.j2 does not define probe.trials.level_up",
        ),
        (
            "function probe.health(",
            "function probe.hp(",
            BALANCE,
            "probe.lua.j2 does not define probe.health",
        ),
        ("function probe.act(move)", "function probe.act(move", CHECK, "probe.lua.j2"),
        (
            "if min(self.hp) == 0:",
            "if self.turn >= 0:\n            return None\n        if 1:",
            CHECK,
            "has no outcome",
        ),
        ("[(move,) for move in MOVES]", "[]", CHECK, "choices() is empty"),
        ("[(move,) for move in MOVES]", "list(MOVES)", CHECK, "choices() must give tuples"),
        ("        return []\n", "        pass\n", CHECK, "begin() and act() must give a list of events"),
        ("def state(self):", "def values(self):", CHECK, "Battle lacks state"),
        ('return {"hero": 1}', "return {}", CHECK, "parties() is empty"),
        ('{"harm": Battle', '{"harm": Batle', "odds brawl blow", "Blow.play() stops with NameError"),
    ],
)
def test_a_slip_is_named(install, old, new, command, message):
    install(old, new)
    result = cartsmith(*command.split())
    assert result.exit_code != 0
    assert message in result.output


def test_a_missing_screen_is_warned_of(install):
    install("function offer_camp(", "function offer_cmap(")
    assert "brawl/screens.lua.j2 does not define offer_camp" in cartsmith(*BUILD.split()).output
