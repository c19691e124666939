"""How enemies choose: each legal move is given a worth in percent of its targets' HP. It uses no dice."""

from collections.abc import Sequence
from typing import Any

from cartsmith.engine import battle_scripts
from cartsmith.rules.jrpg.content_skills import Status
from cartsmith.rules.jrpg.field import Field
from cartsmith.rules.jrpg.fighter import AILMENT, Fighter, forecast, slot_of
from cartsmith.rules.jrpg.rulebook import Move
from cartsmith.script import Script

KNOCKOUT = 30
REVIVAL = 60
MOST_FOR_A_SCRIPT, MOST_WORTH = 256, 300  # so that a cart can multiply them by a percentage


def _percent_of_hp(amount: int, who: Fighter) -> int:
    """Divided first, to 16 binary places, as a cart must."""
    return (amount << 16) // who.sheet.max_hp * 100 >> 16


def _worth_if_hit(who: Fighter, amount: int, *, harms: bool, cures: bool, status: Status | None) -> int:
    worth = 0
    if harms:
        worth = _percent_of_hp(min(amount, who.hp), who) + KNOCKOUT * (amount >= who.hp)
    elif 2 * who.hp <= who.sheet.max_hp:
        worth = _percent_of_hp(min(amount, who.sheet.max_hp - who.hp), who) + REVIVAL * (not who.hp)
    if cures and AILMENT in who.slots and who.slots[AILMENT].turns:
        worth += who.slots[AILMENT].status.worth
    if status and slot_of(status) not in who.slots:
        worth += status.worth
    return worth


def _script_worth(script: Script, target: Fighter, field: Field) -> int:
    def judge(call: str, who: Fighter, value: Any) -> int:
        """A call is weighed as a move. It counts against, on the wrong side."""
        status = field.book.content.statuses[value] if call == "afflict" else None
        harms = status.kind == "ailment" if status else call == "hurt"
        amount = value if call in ("hurt", "heal") else 0
        worth = _worth_if_hit(who, amount, harms=harms, cures=call == "cure", status=status)
        return -worth if harms == (who.side == field.actor.side) else worth

    mean = battle_scripts.worth(script, field, field.actor, target, judge) // battle_scripts.WORTH_TRIES
    return max(-MOST_FOR_A_SCRIPT, min(mean, MOST_FOR_A_SCRIPT))


def _worth(move: Move, target: Fighter, field: Field) -> int:
    book, rank = field.book, move.rank
    expected = forecast(move, field.actor, target, book)
    status = book.content.statuses[rank.status] if rank.status else None
    harms = move.skill.aim == "foe"
    worth = _worth_if_hit(target, int(expected.base or 0), harms=harms, cures=rank.cures, status=status)
    if script := book.scripts.get(move.id):
        worth = min(worth + _script_worth(script, target, field), MOST_WORTH)
    return worth * int(expected.hit_percent) // 100


def move_worth(move: Move, targets: Sequence[Fighter], whim: int, field: Field) -> int:
    """`whim` keeps close calls from always falling on the same target."""
    worth = sum(_worth(move, target, field) for target in targets)
    return worth + whim % 3 * 4 if worth > 0 else -move.rank.tp
