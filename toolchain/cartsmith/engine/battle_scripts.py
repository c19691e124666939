"""An ability's `script` and an enemy's `plan`, for any rule set. Mirrors engine/battle_scripts.lua.j2.

To give a rule set scripts:

1. Add `script: str | None` to its abilities and `plan` to its enemies, with `exclude=True`. Read them with
   `read_script(source, words.ability, key=f"abilities.{id}.script")`, where `words = BattleWords(...)` names
   the stats with their ranges. Report the `BadInput`'s problems from `problems()`.
2. Pack `steps(script)` in the row, and give `lua_functions` of all the scripts as `script_functions()`.
3. In Python, give the battle the methods of `Field`. Then `perform` runs an ability on one target, and `plan`
   gives the ability that an enemy means to use. Keep `phase` on the fighter, from 0, and put it in `state()`.
4. In Lua, include engine/battle_scripts.lua.j2 after `roll` in rules.lua.j2, and define
       function battle_frame(user,target) return {user=user,target=target,allies=..,foes=..,round=..} end
       script_calls={hurt=..,heal=..,miss=..,afflict=..,cure=..,say=..}
   and `script_afflicted(who,status)`, giving 1 or 0. Then `perform_script(ability.script,user,target)`
   runs one, and `perform_script(enemy.plan,enemy).used` is the ability's row, or nil. A stat is read as
   `fighter[key]`, or by its `Name`'s getter.
5. For the screen, `forecast` gives the chance and change in HP. For tactics, `worth` adds up what your own
   function makes of each call. Both use no dice, change nothing, and agree exactly with Lua's
   `script_forecast` and `script_worth`. Those are in the cart if some script has an effect, or if the
   including template sets `with_foresight`; setting `without_forecast` leaves out the first.
6. For `balance`'s speed, include engine/battle_scripts_probe.lua.j2 in the probe, and call `remember_tries()`
   in `probe.hurry`.

rules/custom and its templates are a worked example.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

from cartsmith.engine.content import LARGEST, Ref
from cartsmith.engine.dice import Dice
from cartsmith.script import (
    FRAME,
    Fighter,
    Function,
    Id,
    Name,
    Number,
    Script,
    Side,
    Vocabulary,
    Who,
    Words,
    functions_used,
    run,
    steps,
)

MOST_PHASE = 99
MOST_ROUND = 99
"""A script sees no later round than this."""
EFFECTS = ("hurt", "heal", "afflict", "cure", "change")
FORECAST_TRIES, WORTH_TRIES = 100, 16
STRIDE = 275
"""Each number of tries is one short of a prime, of which this is a primitive root that mixes dice well."""


@dataclass(frozen=True)
class BattleWords:
    """The vocabularies of one game's battles."""

    stats: Mapping[str, Name]
    statuses: Collection[str]
    abilities: Collection[str]
    most_on_a_side: int
    line: Callable[[str], object]
    """Makes the `Text` of what `say` shows, and raises ValueError if it does not fit."""
    most_amount: int = LARGEST
    """Where the amount of a `hurt` or `heal` stops."""
    status_in_cart: Callable[[str], object] = lambda status: Ref("statuses", status)
    ability_in_cart: Callable[[str], object] = lambda ability: Ref("abilities", ability)

    def seeing(self, *fighters: str, effects: bool = True) -> Vocabulary:
        """With these names for fighters. `allies` and `foes` are the first one's."""
        side, status = Side(self.most_on_a_side), Id("status", self.statuses, self.status_in_cart)
        names: dict[str, Name | Fighter | Side] = {name: Fighter() for name in fighters}
        names |= {"allies": side, "foes": side, "round": Name(1, MOST_ROUND, home=FRAME)}
        functions = {
            "roll": Function((Number("sides", 1, 10_000),), lua="script_roll", result=lambda n: (1, n[1])),
            "afflicted": Function((Who(), status), lua="script_afflicted", truth=True, pure=True),
        }
        calls: dict[str, tuple[Any, ...]] = {"say": (Words("text", self.line),)}
        if effects:
            amount = Number("n", 0, self.most_amount)
            calls |= {"hurt": (Who(), amount), "heal": (Who(), amount), "miss": (Who(),)}
            calls |= {"afflict": (Who(), status), "cure": (Who(),)}
        functions |= {name: Function(given, lua=partial(_call, name)) for name, given in calls.items()}
        return Vocabulary(names, functions, self.stats)

    @cached_property
    def ability(self) -> Vocabulary:
        return self.seeing("user", "target")

    @cached_property
    def plan(self) -> Vocabulary:
        words = self.seeing("user", effects=False)
        phase = Name(0, MOST_PHASE, writable=True, home=["script_get", FRAME, "user"])
        ability = Id("ability", self.abilities, self.ability_in_cart)
        use = Function((ability,), lua=lambda row: ["script_set", FRAME, "used", row])
        return Vocabulary({**words.names, "phase": phase}, {**words.functions, "use": use}, self.stats)


def _call(name: str, *arguments: object) -> object:
    return ["script_effect" if name in EFFECTS else "script_call", name, *arguments]


def lua_functions(scripts: Collection[Script]) -> set[str]:
    """What a rule set with these scripts gives as its `script_functions()`."""
    used = functions_used(step for script in scripts for step in steps(script))
    return {"perform_script", *used} if scripts else set()


class Field(Protocol):
    """A battle, as its scripts see it. A call may name a fighter who has fallen since the script began."""

    def frame(self, user: Any, target: Any) -> dict[str, Any]:
        """user, target, allies and foes (those still standing), and round (at most `MOST_ROUND`)."""

    def stat(self, who: Any, name: str) -> int: ...
    def afflicted(self, who: Any, status: str) -> bool: ...
    def hurt(self, who: Any, amount: int) -> None: ...
    def heal(self, who: Any, amount: int) -> None: ...
    def miss(self, who: Any) -> None: ...
    def afflict(self, who: Any, status: str) -> None: ...
    def cure(self, who: Any) -> None: ...
    def say(self, text: str) -> None: ...


class Acting:
    """The host of a script in a battle."""

    def __init__(self, field: Field, frame: dict[str, Any], roll: Callable[[int], int]) -> None:
        self.field, self.frame, self.roll = field, frame, roll

    def read(self, name: str, who: Any = None) -> Any:
        return self.frame[name] if who is None else self.field.stat(who, name)

    def write(self, name: str, value: int, who: Any = None) -> None:
        if who is None:
            self.frame[name] = value
        else:  # only where a rule set makes stats writable, and gives its field `change`
            self.call("change", who, name, value)

    def call(self, name: str, *arguments: Any) -> Any:
        if name == "roll":
            return self.roll(*arguments)
        if name == "use":
            return self.write("used", *arguments)
        return getattr(self.field, name)(*arguments)


def perform(script: Script, field: Field, user: Any, target: Any, dice: Dice) -> None:
    run(script, Acting(field, field.frame(user, target), dice.roll))


def plan(script: Script, field: Field, user: Any, phase: int, dice: Dice) -> tuple[str | None, int]:
    """The last ability that it named in `use`, if any, and its new phase."""
    frame: dict[str, Any] = field.frame(user, None) | {"phase": phase}
    run(script, Acting(field, frame, dice.roll))
    return frame.get("used"), frame["phase"]


class _Foreseeing(Acting):
    """Writes calls down instead of making them. Over all the tries, each die shows its faces evenly."""

    def __init__(self, field: Field, frame: dict[str, Any], tries: int) -> None:
        super().__init__(field, frame, self._spread)
        self.tries, self.spot = tries, 0
        self.calls: list[tuple[Any, ...]] = []

    def _spread(self, sides: int) -> int:
        self.spot = self.spot * STRIDE % (self.tries + 1)
        return ((2 * self.spot - 1) * 32768 // self.tries * sides >> 16) + 1

    def call(self, name: str, *arguments: Any) -> Any:
        if name in ("roll", "afflicted"):
            return super().call(name, *arguments)
        if name in EFFECTS:
            self.calls.append((name, *arguments, None)[:3])
        return None


def _tries(script: Script, field: Field, user: Any, target: Any, tries: int) -> Iterator[Sequence[Any]]:
    host = _Foreseeing(field, field.frame(user, target), tries)
    for spot in range(1, tries + 1):
        host.spot, host.calls = spot, []
        run(script, host)
        yield host.calls


class Forecast(NamedTuple):
    chance: int
    """Percent, that it does anything to the target."""
    change: int
    """In the target's HP, on average, when it does. The fraction is dropped."""


def forecast(script: Script, field: Field, user: Any, target: Any) -> Forecast:
    """A chance that hangs on one die is right to the percent; one on several, to within a few."""
    chance = total = 0
    for calls in _tries(script, field, user, target, FORECAST_TRIES):
        done = [(name, value) for name, who, value in calls if who is target]
        chance += bool(done)
        total += sum(-value if name == "hurt" else value for name, value in done if name in ("hurt", "heal"))
    return Forecast(chance, int(total / max(chance, 1)))


def worth(script: Script, field: Field, user: Any, target: Any, judge: Callable[[str, Any, Any], int]) -> int:
    """The sum, over `WORTH_TRIES` tries, of `judge(name, who, amount or status)` for each effect.

    Lua gives this n as n>>16.
    """
    return sum([judge(*call) for calls in _tries(script, field, user, target, WORTH_TRIES) for call in calls])
