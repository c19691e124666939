"""Names the slip in another package's rule set. It looks only once a command has gone wrong."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, get_args

from cartsmith.cart import Cart, LuaSyntaxError, check_syntax
from cartsmith.compiler import Draft
from cartsmith.compiler.pack import Content, leaves
from cartsmith.compiler.values import Row
from cartsmith.engine import save
from cartsmith.engine.content import Rows
from cartsmith.engine.dice import SeededDice
from cartsmith.engine.protocol import AnyRuleSet, Battle
from cartsmith.errors import BadInput, Failure, Problem
from cartsmith.project import Game
from cartsmith.project.rule_sets import FROM_PACKAGES

TEMPLATES = ("rules", "tactics", "screens", "probe")
SCREENS = ("new_party", "offer_camp", "draw_camp", "play_encounter", "emit")
BATTLE = [name for name in vars(Battle) if not name.startswith("_")]
BATTLES_TRIED, ACTIONS_TRIED = 20, 1000


def slip_behind(error: Exception) -> Problem | None:
    frames = list(traceback.walk_tb(error.__traceback__))
    games = (value for frame, _ in frames for value in frame.f_locals.values() if isinstance(value, Game))
    game = next((game for game in games if game.manifest.rules in FROM_PACKAGES), None)
    if isinstance(error, BadInput | Failure):
        return next(_unreadable_lua(game), None) if game else None

    packages = {module.split(".")[0] for module in FROM_PACKAGES.values()}
    theirs = [(f, line) for f, line in frames if f.f_globals.get("__name__", "").split(".")[0] in packages]
    if theirs:
        (first, _), (last, line) = theirs[0], theirs[-1]
        name = first.f_code.co_qualname
        what = "the module" if name == "<module>" else f"{name}()"
        return Problem(
            f"{what} stops with {type(error).__name__}: {error}", last.f_code.co_filename, f"line {line}"
        )
    try:
        return next(_wrong_answers(game.rules), None) if game else None
    except Exception:  # something else is wrong, and the first traceback says more
        return None


def missing_screens(draft: Draft) -> Iterator[Problem]:
    """For a warning, as a game may never come to call one."""
    rules = draft.game.manifest.rules
    for name in SCREENS if rules in FROM_PACKAGES else ():
        if not re.search(rf"function\s+{name}\b|\b{name}\b[\w, ]*=", draft.cart.code):
            yield Problem(f"{rules}/screens.lua.j2 does not define {name}")


def _unreadable_lua(game: Game) -> Iterator[Problem]:
    try:
        draft = Draft(game)
        for name in TEMPLATES:
            code = draft.render(f"{game.manifest.rules}/{name}.lua.j2")
            check_syntax(Cart(code))
    except LuaSyntaxError as error:
        near = code.split("\n")[error.line - 1].strip()
        file = str(Path(game.rules.folders.templates, f"{name}.lua.j2"))
        yield Problem(f"Lua syntax error at `{near}`: {error.reason}", file)
    except (BadInput, Failure, OSError):  # such as a missing template, which was reported well
        return


def _wrong_answers(rules: AnyRuleSet) -> Iterator[Problem]:
    name = type(rules).__name__
    for message in _in_tables(rules):
        yield Problem(f"{name}.{message}")
    if not rules.parties():
        yield Problem(f"{name}.parties() is empty", hint="the first is the ready-made party")
    for seed in range(1, BATTLES_TRIED + 1):
        battle = rules.battle(rules.edge_setup(Random(seed)))
        for message in _in_battle(battle, SeededDice(seed)):
            yield Problem(f"{type(battle).__name__} {message}")
    for member in "checklist", "questions", "sheet_request":
        if not hasattr(rules, member):
            yield Problem(f"{name} lacks {member}")


def _in_tables(rules: AnyRuleSet) -> Iterator[str]:
    tables = {**rules.tables(), **rules.screen_tables()}
    if not isinstance(tables.get("encounters"), Rows):
        yield 'tables() lack encounters (add "encounters": Rows(...))'
    if missing := rules.content.campaign_tables().keys() - tables.keys():
        yield f"tables() lack {min(missing)} (include content.campaign_tables())"
    for name, table in tables.items():
        try:
            content = Content.of({name: table})
        except TypeError:
            yield f"tables() cannot go into a cart: {name} has a None in a list, or a value that Lua lacks"
            return
        for row in leaves([dict(content.top), *content.rows.values()]):
            if isinstance(row, Row) and not (
                isinstance(held := tables.get(row.table), Rows) and row.id in held
            ):
                yield f"tables() refer to {row.table}.{row.id}, which they lack (add it as Rows)"
    fields: list[Any] = list(rules.saved())
    for field in fields:
        if not isinstance(field, get_args(save.Saved)):
            yield f"saved() gives {field!r}, which is no field of cartsmith.rules.save"
        elif isinstance(field, save.Record):
            fields += field.fields
        elif hasattr(field, "table") and not isinstance(tables.get(field.table), Rows):
            yield f"saved() names the table '{field.table}', which is not among the Rows of tables()"


def _in_battle(battle: Battle, dice: SeededDice) -> Iterator[str]:
    if missing := [name for name in BATTLE if not hasattr(battle, name)]:
        yield f"lacks {', '.join(missing)}"
    events: object = battle.begin(dice)
    for _ in range(ACTIONS_TRIED):
        if not (isinstance(events, list | tuple) and all(isinstance(event, tuple) for event in events)):
            yield f"gave {events!r}, but begin() and act() must give a list of events, each a NamedTuple"
        if battle.outcome:
            return
        if not (choices := battle.choices()):
            yield "has no outcome yet, but choices() is empty"
        for choice in *choices, battle.suggest():
            if not isinstance(choice, tuple):
                yield f"gave {choice!r}, but suggest() and choices() must give tuples of numbers"
        events = battle.act(choices[dice.roll(len(choices)) - 1], dice)
