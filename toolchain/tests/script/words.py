"""A small vocabulary with one of everything, and a host that writes down what it is asked."""

from types import SimpleNamespace

from cartsmith.engine.dice import SeededDice
from cartsmith.script import (
    Fighter,
    Function,
    Id,
    Name,
    Number,
    Side,
    Vocabulary,
    Who,
    Words,
    at_least,
    read_library,
    roll,
)


def short(text):
    if len(text) > 30:
        raise ValueError(f"'{text}' is too long")
    return text


TEXT, CHOICE, ITEM = Words("text", short), Words("choice", numbers=False), Id("item", ["key", "bun"])
COUNT = Number("n", 0, 99, default=1)
PLAIN = Vocabulary(
    names={
        "hired": Name(truth=True, writable=True),
        "rats": Name(0, 3, writable=True),
        "mood": Name(-50, 50, writable=True),
        "money": Name(0, 32000, writable=True, home="stock"),
        "day": Name(1, 7),
        "user": Fighter(),
        "target": Fighter(),
        "foes": Side(3),
    },
    stats={"might": Name(0, 200), "hp": Name(0, 99, writable=True)},
    functions={
        "roll": roll(),
        "say": Function((TEXT,), rest=TEXT),
        "ask": Function((TEXT, CHOICE), rest=CHOICE, most=5, answers=True),
        "give": Function((ITEM, COUNT)),
        "has": Function(
            (ITEM, COUNT),
            truth=True,
            pure=True,
            lua=lambda item, n: at_least(["script_get", "stock", item], n),
        ),
        "hurt": Function((Who(), Number("n"))),
        "finish": Function(ends=True),
    },
)
WORDS = read_library({"greet": 'x = roll(2)\nif x == 1:\n    return\nsay("Hello")'}, PLAIN)


class Host:
    def __init__(self, seed=1, **values):
        self.dice, self.log = SeededDice(seed), []
        foes = [SimpleNamespace(number=number, might=number * 60, hp=20) for number in (1, 2, 3)]
        self.stock = {"key": 1}
        self.values = {"hired": False, "rats": 0, "mood": 0, "money": 0, "day": 1} | values
        self.values |= {"user": foes[0], "target": foes[1], "foes": foes}

    def read(self, name, who=None):
        return getattr(who, name) if who else self.values[name]

    def write(self, name, value, who=None):
        (vars(who) if who else self.values)[name] = value

    def call(self, name, *arguments):
        if name == "has":
            return self.stock.get(arguments[0], 0) >= arguments[1]
        self.log.append(" ".join(str(getattr(each, "number", each)) for each in (name, *arguments)))
        if name == "give":
            self.stock[arguments[0]] = self.stock.get(arguments[0], 0) + arguments[1]
        if name in ("roll", "ask"):
            return self.dice.roll(arguments[0] if name == "roll" else len(arguments) - 1)
        return None
