"""Reads each skill's `script` and each enemy's `plan`, in the words of these rules."""

from collections.abc import Callable
from dataclasses import replace

from cartsmith.engine.battle_scripts import BattleWords
from cartsmith.engine.content import Box, Ref, Text
from cartsmith.errors import BadInput, Findings, Problem
from cartsmith.rules.jrpg.rulebook import Move, Rulebook
from cartsmith.rules.jrpg.sheet import CAPS
from cartsmith.rules.jrpg.stats import MOST_FOES, MOST_HP, TOP_ATTRIBUTE, TOP_LEVEL
from cartsmith.script import Name, Script, read_script

SPEECH = Box(30, 5)  # a page, under the speaker's name


def read_into(book: Rulebook, fit: Callable[[Text], object]) -> list[Problem]:
    """Fills `book.scripts` and `book.plans` with those that have no problem."""

    def speech(words: str) -> Text:
        fit(text := Text(words, SPEECH))
        return text

    words = BattleWords(_stats(book), book.content.statuses, (), MOST_FOES, speech, MOST_HP)
    findings = Findings()
    for move, key in _scripted(book):
        with findings.gathered():
            book.scripts[move.id] = _read_move(move, key, words, book)
    for name, enemy in book.content.enemies.items():
        with findings.gathered():
            if enemy.plan is not None:
                book.plans[name] = _read_plan(name, enemy.plan, words, book)
    return list(dict.fromkeys(findings.problems))  # later ranks keep a script, and so its mistakes


def statuses_given(script: Script) -> list[str]:
    return [str(call.arguments[1]) for call in script.calls if call.name == "afflict"]


def _stats(book: Rulebook) -> dict[str, Name]:
    most_tp = int(book.formulas["max_tp"].bounds[1])
    return {
        **{stat: Name(1, cap, getter="script_stat") for stat, cap in CAPS.items()},
        "level": Name(1, TOP_LEVEL),
        "pow": Name(1, TOP_ATTRIBUTE),
        "hp": Name(0, MOST_HP),
        "max_hp": Name(1, MOST_HP),
        **dict.fromkeys(("tp", "max_tp"), Name(0, max(most_tp, 999))),
    }


def _scripted(book: Rulebook) -> list[tuple[Move, str]]:
    """Each move that has a script, with the key under which that is written."""
    keys, moves = {}, []
    for name, ranks in book.ranks.items():
        key = f"skills.{name}.script"
        for number, move in enumerate(ranks, 1):
            if move.skill.ranks[number - 1].script is not None:
                key = f"skills.{name}.ranks[{number}].script"
            keys[name, number] = key
            moves.append((move, key))
    for name, move in book.supplies.items():
        item = book.content.items[name]
        moves.append((move, keys[item.ability or "", item.rank]))
    return [(move, key) for move, key in moves if move.rank.script is not None]


def _read_move(move: Move, key: str, words: BattleWords, book: Rulebook) -> Script:
    rank = move.rank
    given = {"amount": rank.amount, "turns": rank.turns, "special": move.special}
    words = replace(words, status_in_cart=lambda status: {"like": Ref("statuses", status), **given})
    script = read_script(rank.script or "", words.ability, key)
    for status in statuses_given(script):
        if book.content.statuses[status].affects != "turn" and not rank.amount:
            raise BadInput.of(f"{status} needs an amount", key=key, hint="give one in the skill's first rank")
    return script


def _read_plan(enemy: str, source: str, words: BattleWords, book: Rulebook) -> Script:
    known = {name: move.id for name, move in book.known_by(enemy).items() if move.skill.aim != "passive"}
    words = replace(words, abilities=known, ability_in_cart=lambda skill: Ref("moves", known[skill]))
    return read_script(source, words.plan, f"enemies.{enemy}.plan")
