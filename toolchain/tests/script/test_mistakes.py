"""Every mistake names its key and line, and says what to do."""

import pytest

from cartsmith.errors import BadInput
from cartsmith.script import read_condition, read_library, read_script, run
from toolchain.tests.script.words import PLAIN, WORDS, Host


def refusal(source, read=read_script):
    with pytest.raises(BadInput) as error:
        read(source, WORDS, "maps.inn.on_enter")
    assert {problem.key for problem in error.value.problems} == {"maps.inn.on_enter"}
    return str(error.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("pass\nif hird:\n  pass", "line 2: unknown name 'hird' (did you mean 'hired'?)"),
        ("hird = True", "line 1: 'hird' is set and never read (did you mean 'hired'?)"),
        ("hired = true", "unknown name 'true' (write True)"),
        ("rats = might", "say whose, as in user.might"),
        ("rats = user.mite", "there is no stat 'mite' (did you mean 'might'?)"),
        ("rats = day.hp", "`day` is not a fighter"),
        ("rats = user", "'user' is a fighter, not a number"),
        ("rats = foes", "'foes' is a side"),
        ("for x in user:\n  pass", "`user` is not a side"),
        ('give("kee")', "there is no item 'kee' (did you mean 'key'?)"),
        ("give(key)", 'the item must be plain text in quotes, not `key` (write "key")'),
        ('giv("key")', "unknown function 'giv' (did you mean 'give'?)"),
        ("give()", "give needs its item (write give(item, n=1))"),
        ('give("key", 1, 2)', "give takes at most 2, and is given 3"),
        ('give("key", count=2)', "give cannot be given count= here"),
        ('give("key", 100)', "has 100 for its n (give takes 0 to 99)"),
        ('rats = give("key")', "give gives no value"),
        ('has("key")', "has does nothing on its own"),
        ("rats == 1", "does nothing (write = to set a name)"),
        ("day = 2", "'day' cannot be set"),
        ("user.might = 2", "'user.might' cannot be set"),
        ("hired = rats", "gives 'hired' a number"),
        ("n += 1", "'n' is read before it is set"),
        ("if hired:\n  n = 1\nrats = n", "line 3: 'n' may be read before it is set"),
        ("for foe in foes:\n  n = 1\nrats = n", "line 3: 'n' may be read before it is set"),
        ("n = 1\nfor i in range(2):\n  rats = n\n  n = user", "'n' holds another kind of thing"),
        ("while hired:\n  pass", "there is no `while`"),
        ("import os", "`import os` is not allowed"),
        ("def f():\n  pass", "`def f():` is not allowed"),
        ("return 1", "`return 1` is not allowed"),
        ("rats = ().__class__", "is not a fighter"),
        ("for i in range(rats):\n  pass", "cannot loop over `range(rats)`"),
        ("for rats in range(2):\n  pass", "'rats' is taken"),
        ('if ask("Go?", "Yes", "No") == "yes":\n  pass', "\"yes\" is never offered (did you mean 'Yes'?)"),
        ('a = ask("Go?", "Yes", "No")\nif a in ["No", 1]:\n  pass', "line 2: 1 is never offered"),
        ('if ask("Go?", "Yes", "No"):\n  pass', 'compare it with a choice, as in ask(...) == "Yes"'),
        ('ask("Go?", "Yes", "Yes")', "ask needs choices, each different"),
        ('ask("Go?", f"{rats}")', "the choice must be plain text"),
        ('rats = "three"', "is text, where a number is needed"),
        ('say(f"{rats:02}")', "shows a plain number"),
        ('say("é")\nsay(f"é {rat + 1}")', "line 2: unknown name 'rat'"),
        ('say(f"{money} crumbs is a great deal of it")', "'99999 crumbs is a great deal of it' is too long"),
        ("rats = day / 2", "may not be a whole number (divide with //"),
        ("rats = day ** 16", "a plain power is at most 15"),
        *(
            (f"rats = {curve}", "has a root or power that a cart cannot work out")
            for curve in ("sqrt(day)", "floor(sqrt(money))", "floor(sqrt(mood))", "day ** rats", "9 ** day")
        ),
        ("rats = 1 / 0", "may not be a whole number"),
        ('run("gret")', "there is no 'gret' in [scripts] (did you mean 'greet'?)"),
        ("say(“Hi”)", "quotes must be straight"),
        ('if hired\n  say("Hi")', "line 1: cannot be read: expected ':'"),
        ('say("a\nb")', "text stays on one line"),
        ("say('\0')", "cannot be read"),
        ("\xa0say('Hi')", "retype the spaces"),
        ('say("{rats} rats")', "the player would see {rats} as it stands (put f before the quotes"),
        ("say(rats)", 'write f"{rats}"'),
        ('say("Rats: " + str(rats))', "an f-string shows numbers"),
        ('say(["Hi", "Bye"])', "leave out the brackets"),
        ("if key:\n  pass", "'key' is an item (write has(\"key\"))"),
        ("if hired then\n  pass\nend", "(end the line with a colon, and indent"),
        ("if hired:\n  pass\nelseif rats:\n  pass", "line 3: cannot be read: invalid syntax (write elif)"),
        ("if rats ~= 1:\n  pass", "(write !=)"),
        ("if hired && rats:\n  pass", "(write and, or and not)"),
        ("if rats = 1:\n  pass", "invalid syntax (write == to compare)"),
        ("rats++", "(write += 1 or -= 1)"),
        ("-- a note", "(a comment starts with #)"),
        ("local n = 1", "(just write name = value)"),
        ('if hired\n  say("Then do it!")', "expected ':' (end the line with a colon)"),
    ],
)
def test_a_mistake_is_named(source, message):
    assert message in refusal(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "bonus = roll(200)\nhurt(target, bonus * user.might)",
            "2: `hurt(target, bonus * user.might)` reaches 40,000 when roll(200) = 200, user.might = 200",
        ),
        ("rats = 10 // (day - 1)", "divides by zero when day = 1"),
        ("for foe in foes:\n  pass\nrats = 10 // len(foes)", "divides by zero when len(foes) = 0"),
        ("rats = [[1, 2], [3, 4]][0][1 + hired]", "looks at place 2 of its list when hired = True"),
        ("rats = [1, 2, 3][rats]", "looks at place 3 of its list when rats = 3"),
        ("n = 1\nfor i in range(15):\n  n *= 2\nrats = n", "line 3: `n *= 2` reaches 32,768"),
        (
            "n = 0\nfor foe in foes:\n  n += foe.might * 60\nrats = n",
            "reaches 36,000 when len(foes) = 3, foes[0].might = 200",
        ),
        # What a test showed is forgotten after anything that could change it.
        ('if rats > 0:\n  run("greet")\n  mood = 6 // rats', "may divide by zero"),
        ("if user.hp > 0:\n  target.hp = 0\n  mood = 6 // user.hp", "may divide by zero"),
        ("w = user\nif w.hp > 0:\n  w = target\n  mood = 6 // w.hp", "divides by zero"),
    ],
)
def test_a_number_that_a_cart_would_get_wrong_is_refused_with_an_input(source, message):
    assert message in refusal(source)


@pytest.mark.parametrize(
    "source",
    [
        "if rats > 0:\n  mood = 6 // rats",
        "if rats == 0:\n  return\nmood = 6 // rats",
        "if rats and 6 // rats > 2:\n  pass",
        "if rats < 3:\n  mood = [1, 2, 3][rats]",
        "if hired:\n  n = 1\nelse:\n  finish()\nrats = n",
        "n = 1\nfor i in range(14):\n  n *= 2\nrats = n",
        "money += money",
        "for foe in foes:\n  hurt(foe, 12 // len(foes))\n  hurt(user, 12 // len(foes))",
        "if rats == 0:\n  pass\n" + "".join(f"elif mood == {n}:\n  pass\n" for n in range(40)),
    ],
)
def test_what_is_safe_is_accepted(source):
    read_script(source, WORDS)


def test_every_mistake_is_reported_and_each_only_once():
    assert refusal('n = hird\nrats = n\ngive("kee")').count("line ") == 2


def nested(depth):
    return "".join(" " * level + "if hired:\n" for level in range(depth)) + " " * depth + "rats = 1"


def test_the_limits_are_exact():
    read_script("rats = 1\n" * 500, WORDS)
    read_script(nested(16), WORDS)
    assert "has 501 lines; the limit is 500" in refusal("rats = 1\n" * 501)
    assert "line 18: is nested more than 16 deep" in refusal(nested(17))


@pytest.mark.parametrize(
    "source",
    [
        "rats = " + "(" * 5000,
        "rats = " + "-" * 5000 + "1",
        "rats = " + "1+" * 5000 + "1",
        "rats = " + "roll(" * 90 + "1" + ")" * 90,
        "rats = ((day**15)**15)**15",
        "rats = 9 ** (day * 10000000000)",
        "rats = " + "9" * 5000,
        "#" * 10**6,
        "if rats: pass\n" + "elif rats: pass\n" * 499,
        "".join(" " * level + "for i in range(100):\n" for level in range(9)) + " " * 9 + "rats = 1",
    ],
    ids=range(10),
)
def test_a_monster_is_refused_in_words(source):
    assert refusal(source)


def test_scripts_that_run_each_other_in_a_ring_are_refused():
    with pytest.raises(BadInput, match=r"scripts\.a: runs itself \(a > b > a\)"):
        read_library({"a": 'run("b")', "b": 'run("a")'}, PLAIN)


def test_scripts_that_multiply_through_run_are_refused():
    sources = {f"s{n}": f'run("s{n + 1}")\n' * 10 for n in range(9)} | {"s9": "rats = 1"}
    with pytest.raises(BadInput, match="more than 10,000 steps"):
        read_library(sources, PLAIN)


@pytest.mark.parametrize(
    ("source", "message"),
    [("rats = 2", "write == to compare"), ("roll(6) > 3", "a condition cannot use roll"), (" ", "is empty")],
)
def test_a_condition_only_looks(source, message):
    assert message in refusal(source, read_condition)


def test_indentation_and_line_endings_make_no_difference():
    host = Host()
    run(read_script('\r\n    if day:  \r\n    \tsay("Hi") # note\r\n  ', WORDS), host)
    assert host.log == ["say Hi"]


def test_a_script_says_what_it_touches():
    script = read_script('if has("key", day):\n  rats += 1\n  run("greet")', WORDS)
    assert (script.reads, script.writes) == ({"day", "rats"}, {"rats"})
    assert [call.name for call in script.calls] == ["has", "roll", "say"]
