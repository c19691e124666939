"""A script does the same in the reference, in the cart's interpreter and in Python itself."""

import math
from contextlib import suppress
from functools import cache

import jinja2
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from cartsmith.cart import Cart, count_tokens, p8scii
from cartsmith.engine.protocol import shipped
from cartsmith.errors import BadInput
from cartsmith.harness import Console
from cartsmith.script import evaluate, functions_used, read_condition, read_script, run, steps, value_step
from emulator_tests.script.random_scripts import Writer
from toolchain.tests.script.words import WORDS, Host

HOST = """
function note(...)
 local words=""
 for word in all{...} do
  words..=" "..(type(word)=="table" and word.number or word)
 end
 add(log,sub(words,2))
end
plain_roll=roll
function roll(sides) note("roll",sides) return plain_roll(sides) end
function ask(...) note("ask",...) return plain_roll(#{...}-1) end
function say(...) note("say",...) end
function hurt(...) note("hurt",...) end
function finish() note"finish" end
function give(item,n) note("give",item,n) stock[item]=(stock[item] or 0)+n end

function begin(seed)
 log,foes,dice_state={},{},seed>>16
 for i=1,3 do foes[i]={number=i,might=i*60,hp=20} end
 frame={at=1,user=foes[1],target=foes[2],foes=foes}
 script_frame=frame
end
function play(steps) run_script(steps,frame) end
"""
EVERYTHING = {
    f"script_{name}"
    for name in ("more", "times", "quotient", "remainder", "signed_remainder", "fill", "effect")
}


def template(name, **context):
    text = (shipped("lua_templates") / name).read_text(encoding="utf-8")
    return p8scii.from_source(
        jinja2.Template(text, trim_blocks=True).render(context, uses={"world"}.__contains__)
    )


@cache
def console():
    code = template("core/dice.lua.j2") + "\n" + template("engine/script.lua.j2", script_functions=EVERYTHING)
    return Console(Cart(code + HOST), drawing=False)


def in_the_cart(seed, values):
    cart = console()
    cart.set("variables", {name: value for name, value in values.items() if name != "money"})
    cart.set("stock", {"key": 1, "money": values["money"]})
    cart.call("begin", seed)
    return cart


def in_cart_characters(data):
    if isinstance(data, list):
        return [in_cart_characters(each) for each in data]
    return p8scii.to_unicode(data) if isinstance(data, str) and data < " " else data


class Stop(Exception):
    pass


class Names(dict):
    """What Python needs to run a script itself."""

    def __init__(self, host):
        def called(name, low=0, high=32767):
            return lambda *given, n=1: host.call(name, given[0], int(max(low, min([*given, n][1], high))))

        def finish():
            host.call("finish")
            raise Stop

        self.host = host
        self.update(floor=math.floor, ceil=math.ceil, Stop=Stop, finish=finish, hurt=called("hurt"))
        self.update(give=called("give", 0, 99), has=called("has", 0, 99))
        self.update(roll=lambda sides: host.call("roll", sides), say=lambda *pages: host.call("say", *pages))
        self.update(ask=lambda *texts: texts[host.call("ask", *texts)])
        self.update(run=lambda name: host.call("roll", 2) == 1 or host.call("say", "Hello"))

    def __missing__(self, name):
        return self.host.values[name]

    def __setitem__(self, name, value):
        if name in WORDS.names:
            self.host.values[name] = max(WORDS.names[name].low, min(value, WORDS.names[name].high))
        else:
            super().__setitem__(name, +value if isinstance(value, int) else value)


def in_python(source, host):
    source = "\n".join(
        line + "; user.hp = max(0, min(user.hp, 99))" * line.lstrip().startswith("user.hp")
        for line in source.replace("return", "raise Stop").split("\n")
    )
    with suppress(Stop):
        exec(source, {}, Names(host))


def outcome(host):
    kept = {name: host.values[name] for name in ("hired", "rats", "mood", "money")}
    return host.log, kept, host.values["user"].hp


VALUES = st.fixed_dictionaries(
    {
        "hired": st.booleans(),
        "rats": st.integers(0, 3),
        "mood": st.integers(-50, 50),
        "money": st.sampled_from([0, 500, 31990, 32000]),
        "day": st.integers(1, 7),
    }
)


@settings(max_examples=150)
@given(random=st.randoms(use_true_random=True), seed=st.integers(1, 30000), values=VALUES)
def test_a_script_is_refused_or_does_the_same_everywhere(random, seed, values):
    writer = Writer(random)
    source = writer.script()
    try:
        script = read_script(source, WORDS)
    except BadInput as error:
        assert "reach" in str(error) or "a plain power is" in str(error), source
        reject()
    run(script, host := Host(seed, **values))

    cart = in_the_cart(seed, values)
    cart.call("play", in_cart_characters(steps(script)))
    kept = cart.get("variables") | {"money": cart.get("stock.money")}
    assert isinstance(kept["hired"], bool)
    del kept["day"]
    assert (list(cart.get("log")), kept, cart.get("foes.1.hp")) == outcome(host), source

    if not writer.reorders_dice:
        in_python(source, twin := Host(seed, **values))
        assert outcome(twin) == outcome(host), source


@given(random=st.randoms(use_true_random=True), values=VALUES)
def test_a_condition_is_one_value_with_no_steps(random, values):
    source = Writer(random).test(["day"], 3).replace("roll(", "abs(")
    try:
        condition = read_condition(source, WORDS)
    except BadInput:
        reject()
    value = in_the_cart(1, values).call("evaluate", value_step(condition))
    assert (value[0] if isinstance(value, tuple) else value) == evaluate(condition, Host(**values)), source


@pytest.mark.parametrize(
    ("source", "by_day"),
    [
        ("floor(10 * sqrt(day)) + floor(sqrt(user.might))", [17, 21, 24, 27, 29, 31, 33]),
        ("round(day ** 1.5) - 2 ** rats", [-7, -5, -3, 0, 3, 7, 11]),
        ("min(9 ** day, 999)", [9, 81, 729, 999, 999, 999, 999]),
        ("ceil(sqrt(50)) * (sqrt(day) > 2)", [0, 0, 0, 0, 8, 8, 8]),
        ("10 % (day - 9)", [-6, -4, -2, 0, -2, -2, 0]),
    ],
)
def test_a_script_has_the_roots_powers_and_remainders_of_a_formula(source, by_day):
    script = read_script(f"money = 100 + ({source})", WORDS)
    for day, expected in enumerate(by_day, 1):
        values = {"money": 0, "rats": 3, "day": day}
        run(script, host := Host(1, **values))
        cart = in_the_cart(1, values)
        cart.call("play", steps(script))
        assert host.values["money"] == cart.get("stock.money") == 100 + expected


def test_a_script_goes_on_from_its_frame_alone():
    source = 'n = 5\nfor i in range(3):\n    give("bun", n + i)\n    run("greet")\nsay(f"{n}")'
    data = in_cart_characters(steps(read_script(source, WORDS)))
    cart = in_the_cart(7, {"money": 0})
    cart.call("play", data)
    whole = cart.get("log")

    cart = in_the_cart(7, {"money": 0})
    cart.load(
        """
        function in_stages(steps)
         local plain_give,kept=give,{at=1}
         function give(...)
          plain_give(...)
          kept={}
          for key,value in pairs(script_frame) do kept[key]=value+0 end
          script_frame.at=0
         end
         while kept do
          local frame=kept
          kept=nil
          run_script(steps,frame,frame.at)
         end
         give=plain_give
        end"""
    )
    cart.call("in_stages", data)
    assert cart.get("log") == whole
    assert [line for line in whole if "bun" in line] == ["give bun 5", "give bun 6", "give bun 7"]


def test_the_interpreter_holds_only_the_arithmetic_that_is_used():
    def lua(source):
        used = functions_used(steps(read_script(source, WORDS)))
        return template("engine/script.lua.j2", script_functions=used)

    plain = lua('if hired and rats >= 2 or day != 3 and has("key"):\n    money -= max(day, 2)')
    assert plain == lua("pass")
    assert count_tokens(plain) < 200
    assert "script_times" in lua("rats = day * day")
