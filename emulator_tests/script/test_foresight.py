"""Foreseeing an ability's script: the same in Python and Lua, near the true odds, and with no side effect."""

from functools import cache
from types import SimpleNamespace

import pytest

from cartsmith.cart import Cart
from cartsmith.engine.battle_scripts import BattleWords, forecast, plan, worth
from cartsmith.engine.dice import SeededDice
from cartsmith.harness import Console
from cartsmith.script import Name, read_script, steps
from emulator_tests.script.test_interpreter import EVERYTHING, template

WORDS = BattleWords({"might": Name(0, 30)}, ["poison"], ["bite", "spit"], 4, str, 9999, str, str)
LUA = """
ada,rat={might=3},{might=12,poison=true}
function battle_frame(user,target) return {user=user,target=target,allies={ada},foes={rat},round=1} end
function script_afflicted(who,status) return who[status] and 1 or 0 end
function seen(steps) return {script_forecast(steps,ada,rat)} end
function weighed(steps)
 return tostr(script_worth(steps,ada,rat,function(name,who,value)
  return name=="hurt" and value*(who==rat and 1 or -1) or 5
 end),2)
end
function planned(steps) return perform_script(steps,rat).used,rat.phase end
"""
ADA, RAT = SimpleNamespace(might=3), SimpleNamespace(might=12, poison=True)


class Field:
    """It has no `hurt`, and the Lua no `script_calls`, so an effect would be an error."""

    def frame(self, user, target):
        return {"user": user, "target": target, "allies": [ADA], "foes": [RAT], "round": 1}

    stat = staticmethod(getattr)
    afflicted = staticmethod(hasattr)


@cache
def console():
    names = "core/dice.lua.j2", "engine/script.lua.j2", "engine/battle_scripts.lua.j2"
    return Console(Cart("\n".join(template(name, script_functions=EVERYTHING) for name in names) + LUA))


def judge(name, who, value):
    return value * (1 if who is RAT else -1) if name == "hurt" else 5


POOL = "n = 0\nfor i in range(6):\n  n += roll(6) >= 5\nif n >= 2:\n  hurt(target, 10)"


@pytest.mark.parametrize(
    ("source", "chance", "slack", "change"),
    [
        (
            "if roll(20) + user.might >= target.might:\n  hurt(target, 7)\nelse:\n  miss(target)",
            60,
            0,
            -7,
        ),
        ('if roll(100) <= 37:\n  afflict(target, "poison")', 37, 0, 0),
        ('say("Oh")\nhurt(target, 2 * roll(4))\nhurt(user, 1)', 100, 0, -5),
        ("if roll(6) + roll(6) >= 8:\n  heal(target, 4)", 100 * 15 / 36, 3, 4),
        (POOL, 100 * (1 - (2 / 3) ** 6 - 6 / 3 * (2 / 3) ** 5), 6, -10),
        ('if not afflicted(target, "poison"):\n  cure(target)', 0, 0, 0),
        ("for i in range(3):\n  hurt(target, 9999)", 100, 0, -29997),
    ],
)
def test_a_forecast_is_near_the_true_odds_and_the_same_in_the_cart(source, chance, slack, change):
    script = read_script(source, WORDS.ability)
    seen = forecast(script, Field(), ADA, RAT)
    assert seen.chance == pytest.approx(chance, abs=slack)
    assert seen.change == change
    dice = console().get("dice_state")
    assert console().call("seen", steps(script)) == list(seen)
    assert int(console().call("weighed", steps(script))) == worth(script, Field(), ADA, RAT, judge)
    assert console().get("dice_state") == dice


def test_a_plan_keeps_its_phase_and_names_an_ability():
    script = read_script('phase += 60\nuse("bite")\nif phase == 99:\n  use("spit")', WORDS.plan)
    for before, expected in (0, ("bite", 60)), (60, ("spit", 99)):
        assert plan(script, Field(), RAT, before, SeededDice(1)) == expected
        assert console().call("planned", steps(script)) == expected
