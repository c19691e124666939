"""Scripts in the vocabulary of toolchain/tests/script/words.py, with every form in the language."""


class Writer:
    def __init__(self, random):
        self.random = random
        self.reorders_dice = False
        """A roll that the tree names twice is rolled ahead of its statement, which Python would not do."""

    def pick(self, *forms):
        return self.random.choice(forms)()

    def who(self, names):
        return self.random.choice(["user", "target", *(name for name in names if name == "foe")])

    def number(self, names, depth=2):
        def n():
            return self.number(names, depth - 1)

        def twice(text):
            self.reorders_dice |= "roll" in text or "ask" in text
            return text

        choice = self.random.choice
        if depth <= 0 or self.random.random() < 0.2:
            return self.pick(
                lambda: str(self.random.randint(-9, 20)),
                lambda: choice(["rats", "mood", "day", "hired", "len(foes)"]),
                lambda: choice([name for name in names if name != "foe"]),
                lambda: f"{self.who(names)}.{choice(['might', 'hp'])}",
                lambda: f"roll({choice([2, 6, 20])})",
            )
        return self.pick(
            lambda: f"({n()} {choice('+-+-*')} {n()})",
            lambda: f"({n()} {choice(['//', '%'])} {choice(['3', '-5', 'day', 'roll(4)', '(2 * day - 7)'])})",
            lambda: f"({n()} // -4)",
            lambda: f"{choice(['min', 'max'])}({n()}, {n()})",
            lambda: f"abs({n()})",
            lambda: f"roll(1 + abs({n()}))",
            lambda: f"({n()} if {self.test(names, depth - 1)} else {n()})",
            lambda: f"({self.test(names, depth - 1)})",
            lambda: f"[[4, 2], [9, 0], [1, 5]][{n()} % 3][{n()} % 2]",
            lambda: f"[4, -1, 7][{n()} % 3]",
            lambda: f"{choice(['floor', 'ceil'])}({n()} * 3 / 4)",
            lambda: f"({twice(n())} or {n()})",
            lambda: f"({twice(n())} % 9) ** 2",
            lambda: f"(0 < {twice(n())} <= 4)",
        )

    def test(self, names, depth=2):
        def t():
            return self.test(names, depth - 1)

        def n():
            return self.number(names, depth - 1)

        choice = self.random.choice
        forms = [
            lambda: f"{n()} {choice(['<', '<=', '>', '>=', '==', '!='])} {n()}",
            lambda: f"{n()} {choice(['<=', '>=', '==', '!='])} 0",
            lambda: choice(
                ["hired", 'has("key")', f'has("bun", abs({n()}) % 4)', f"{self.who(names)} == user"]
            ),
            lambda: 'ask("Go?", "a", "b", "c") ' + choice(["== 'b'", "!= 'a'", "in ['a', 'c']"]),
        ]
        deeper = [lambda: f"({t()} {choice(['and', 'or'])} {t()})", lambda: f"(not {t()})"]
        return self.pick(*forms, *deeper * 2 * (depth > 0))

    def block(self, names, depth):
        lines = []
        for _ in range(self.random.randint(1, 4)):
            lines += self.statement(names, depth)
        return lines

    def statement(self, names, depth):
        def inner(*more):
            return ["    " + line for line in self.block([*names, *more], depth - 1)]

        def n():
            return self.number(names)

        choice = self.random.choice
        forms = [
            lambda: [
                f"{choice(['x', 'rats', 'mood', 'money', 'user.hp'])} {choice(['=', '+=', '-='])} {n()}"
            ],
            lambda: [f"money += {choice([1000, 30000, 'x'])}"],
            lambda: [f"hired = {choice(['True', 'False', self.test(names)])}"],
            lambda: [f"hurt({self.who(names)}, 0 + {n()})"],
            lambda: [f'give("bun", n=0 + {n()})'],
            lambda: ['say("a", f"{x} and {mood - roll(9)}")'],
            lambda: [choice(['run("greet")'] * 4 + ["return", "finish()"])],
        ]
        deeper = [
            lambda: [f"if {self.test(names)}:", *inner()],
            lambda: [f"if {n()}:", *inner(), f"elif {self.test(names)}:", *inner(), "else:", *inner()],
            lambda: ["for i in range(3):", *inner("i")],
            lambda: ["for foe in foes:", *inner("foe")],
        ]
        return self.pick(*forms, *deeper * (depth > 0))

    def script(self):
        return "\n".join(["x = roll(6)", *self.block(["x"], 2), 'say(f"{x}")'])
