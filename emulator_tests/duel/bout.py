"""The same scripted fight on the reference or on the cart, with acts and values by name."""

from dataclasses import replace

from cartsmith.engine.dice import SeededDice
from cartsmith.harness import Console
from cartsmith.rules.duel.battle import Setup
from cartsmith.rules.duel.hero import Condition, Hero
from cartsmith.rules.duel.sheet import hero_sheet
from cartsmith.rules.duel.stats import ATTRIBUTES


class Reference:
    def __init__(self, draft):
        self.rules = draft.game.rules

    def start(self, setup):
        self.battle, self.dice = self.rules.battle(setup), SeededDice(1 << 16)
        self.battle.begin(self.dice)

    def act(self, choice):
        self.battle.act(choice, self.dice)

    def look(self):
        battle = self.battle
        who = None if battle.outcome else battle.now.who
        return battle.state(), battle.choices() if who else [], who and who.id, battle.outcome


class Cart:
    def __init__(self, draft):
        self.draft, self.console = draft, Console(draft.cart, drawing=False)
        self.console.load(f"function emit() end probe=(function() {draft.render('core/probe.lua.j2')} end)()")
        self.console.load(
            """
            function look()
             local state=probe.state()
             for i,value in ipairs(state) do
              if(type(value)=="table") state[i]=value.id
             end
             local moves=outcome and {} or probe.choices()
             -- the last move is "done" or "take it", whose target is the decider
             return state,moves,not outcome and moves[#moves][2],probe.outcome() or false
            end
            """
        )

    def start(self, setup):
        self.console.load(f"dice_state=1 probe.start({self.draft.expression(setup)})")

    def act(self, choice):
        self.console.load(f"probe.act{{{choice[0]},{choice[1]}}}")

    def look(self):
        state, moves, who, outcome = self.console.call("look")
        return state, [tuple(move) for move in moves], who or None, outcome or None


def sheet(book, weapon="club", armour="leather", ranks=(), stats=(), **numbers):
    """Attributes are 10 unless given. The other numbers are its condition."""
    scores = {name: numbers.pop(name, 10) for name in ATTRIBUTES}
    hero = Hero(
        ranks=scores | dict(ranks), purses={}, weapon=weapon, armour=armour, condition=Condition(**numbers)
    )
    made = hero_sheet(hero, book)
    return replace(made, stats={**made.stats, **dict(stats)})


class Bout:
    """Each side is one dict of `sheet`'s arguments, or a list of them."""

    def __init__(self, engine, rules, ours, theirs, ambushers=None):
        sides = [
            [sheet(rules.book, **one) for one in (side if isinstance(side, list) else [side])]
            for side in (ours, theirs)
        ]
        setup = Setup(*sides, ambushers)
        self.engine, self.sheets, self.names = engine, sides[0] + sides[1], rules.battle(setup).state_names()
        engine.start(setup)

    @property
    def decider(self):
        return self.engine.look()[2]

    @property
    def outcome(self):
        return self.engine.look()[3]

    def _short_names(self):
        acts = self.sheets[self.decider - 1].acts
        return [name.split(".", 2)[2] if name.startswith("weapon.") else name for name in acts]

    @property
    def open(self):
        """The targets of each act that can be chosen."""
        found, names = {}, self._short_names()
        for place, target in self.engine.look()[1]:
            found.setdefault(names[place - 1], []).append(target)
        return found

    def do(self, script):
        """Acts with spaces between. `move:6` names a target; otherwise it is the first."""
        for step in script.split():
            name, _, target = step.partition(":")
            names, open_now = self._short_names(), self.open
            assert name in open_now, f"{name} is not among {list(open_now)}"
            number = names.index(target) + 1 if name == "prepare" else int(target or open_now[name][0])
            assert number in open_now[name]
            self.engine.act((names.index(name) + 1, number))
        return self

    def value(self, who, name):
        state = dict(zip(self.names, self.engine.look()[0], strict=True))
        return state.get(f"combatant {who} {name}", state.get(f"combatant {who} condition.{name}"))
