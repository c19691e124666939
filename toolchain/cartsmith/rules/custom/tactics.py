"""Weighs scripted abilities, in HP, by what their scripts are foreseen to do."""

from collections.abc import Callable, Iterable
from typing import Any

from cartsmith.engine.battle_scripts import WORTH_TRIES, worth
from cartsmith.rules.custom.field import Field, Fighter


def _good_for(field: Field, user: Fighter, name: str, who: Fighter, value: Any) -> int:
    """How much good a call would do the fighter whom it names."""

    def status_worth(status: str) -> int:
        return min(who.max_hp, user.max_hp) * field.book.worth(status) // 16

    if name == "hurt":
        return -value if value < who.hp else -2 * who.hp
    if name == "heal":
        return 2 * min(value, who.max_hp - who.hp) if who.hp <= who.max_hp // 2 else 0
    if name == "afflict":
        return 0 if value in who.statuses else status_worth(value)
    if name == "change":
        return 0
    return -sum(status_worth(status) for status in who.statuses if not field.book.is_helpful(status))


def best_move(
    field: Field, user: Fighter, abilities: Iterable[str], whim: Callable[[], int] = lambda: 1
) -> tuple[str, Fighter] | None:
    """The first of the best. Each worth is multiplied by a `whim`, so that enemies vary."""

    def judge(name: str, who: Fighter, value: Any) -> int:
        return _good_for(field, user, name, who, value) * (1 if who.side == user.side else -1)

    best, move = 0, None
    for name in abilities:
        ability, script = field.content.abilities[name], field.book.abilities[name]
        for target in field.targets(user, name)[: 1 if ability.everyone else None]:
            reached = field.reached_by(user, name, target)
            total = sum(worth(script, field, user, who, judge) for who in reached)
            total = (total + ability.worth * WORTH_TRIES - ability.cost) * whim()
            if not move or total > best:
                best, move = total, (name, target)
    return move
