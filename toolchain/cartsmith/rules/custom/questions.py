"""What `cartsmith odds` can be asked about a custom game."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cartsmith.engine import protocol
from cartsmith.engine.battle_scripts import EFFECTS, Acting
from cartsmith.engine.dice import Dice
from cartsmith.engine.lookup import named
from cartsmith.errors import BadInput
from cartsmith.rules.custom.content import AbilityId, Level, Member, Score, StatId, StatusId
from cartsmith.rules.custom.field import Field, Fighter
from cartsmith.rules.custom.rulebook import Rulebook, Rules
from cartsmith.rules.custom.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.custom.sheet_request import hero_at, members_by_name
from cartsmith.script import spread


class _OneUse(Acting):
    """Can be put back to any point of an ability's script."""

    def __init__(self, field: Field, user: Fighter, target: Fighter) -> None:
        super().__init__(field, field.frame(user, target), int)
        self._fighters, self._events = field.fighters, field.events
        self.felt: frozenset[str] = frozenset()
        """The effects that have named the target."""

    def call(self, name: str, *arguments: Any) -> Any:
        if name in EFFECTS and arguments[0] is self.frame["target"]:
            self.felt |= {name}
        return super().call(name, *arguments)

    @property
    def state(self) -> Any:
        return self.felt, tuple(
            (who.hp, who.mp, frozenset(who.statuses), frozenset(who.changes.items()))
            for who in self._fighters
        )

    @state.setter
    def state(self, state: Any) -> None:
        self.felt, fighters = state
        self._events.clear()
        for who, (hp, mp, statuses, changes) in zip(self._fighters, fighters, strict=True):
            who.hp, who.mp, who.statuses, who.changes = hp, mp, dict.fromkeys(statuses, 1), dict(changes)


class Attack(protocol.Question):
    """One ability from one fighter on another: whether it does anything, and the HP lost and regained."""

    attacker: str
    """An enemy's id or a party member's name."""
    target: str
    """An enemy's id or a party member's name."""
    ability: AbilityId | None = None
    """Any ability; the attacker's first by default."""
    level: Level | None = None
    """Of a party member; the one that they start with by default."""
    attacker_stats: dict[StatId, Score] = {}
    """In place of their own, as attacker_stats.might=5."""
    target_stats: dict[StatId, Score] = {}
    """In place of their own."""
    attacker_status: StatusId | None = None
    """A status that the attacker has."""
    target_status: StatusId | None = None
    """A status that the target has."""
    target_hp: Score | None = None
    """The target's HP. By default all of it for an attack, none for a revival, and otherwise 1."""

    def _sheet(self, key: str, book: Rulebook) -> Sheet:
        known: dict[str, Member | str] = {
            **members_by_name(book),
            **{name: name for name in book.content.enemies},
        }
        found = named(getattr(self, key), known, what="enemy or party member", key=key)
        is_enemy = isinstance(found, str)
        sheet = enemy_sheet(found, book) if is_enemy else hero_sheet(hero_at(found, self.level, book), book)  # type: ignore[arg-type]
        stats = getattr(self, f"{key}_stats")
        for stat, value in stats.items():
            if not (least := int(stat == "max_hp")) <= value <= (most := book.content.mosts[stat]):
                raise BadInput.of(f"must be from {least} to {most}", key=f"{key}_stats.{stat}")
        return replace(sheet, stats={**sheet.stats, **stats})

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        return dict(dice.weighted(lambda: self._answers(rules.book)))

    def _answers(self, book: Rulebook) -> dict[tuple[tuple[str, Hashable], ...], Fraction]:
        sheets = [self._sheet("attacker", book), self._sheet("target", book)]
        name = self.ability or sheets[0].abilities[0]
        aim, script = book.content.abilities[name].aim, book.abilities[name]
        if aim == "self" and self.target.lower() != self.attacker.lower():
            raise BadInput.of(
                f"{name} is aimed at its user", key="target", hint=f"give target={self.attacker}"
            )
        sides = (sheets[:1], sheets[1:]) if aim == "foe" else (sheets[:1] if aim == "self" else sheets, [])
        field = Field(*sides, book)
        attacker, target = field.fighters[0], field.fighters[-1]
        field.round = 1
        usual = {"foe": target.max_hp, "fallen": 0}.get(aim, 1)
        target.hp = before = min(usual if self.target_hp is None else self.target_hp, target.max_hp)
        for who, status in (attacker, self.attacker_status), (target, self.target_status):
            who.statuses |= {status: 1} if status else {}

        host, calls = _OneUse(field, attacker, target), {call.name for call in script.calls}
        answers: dict[tuple[tuple[str, Hashable], ...], Fraction] = defaultdict(Fraction)
        for state, chance in spread(script, host).items():
            host.state = state
            answer = {
                "hit": bool(host.felt),
                **({"status": "afflict" in host.felt} if "afflict" in calls else {}),
                "damage": max(before - target.hp, 0),
                **({"healing": max(target.hp - before, 0)} if "heal" in calls and aim != "foe" else {}),
            }
            answers[tuple(answer.items())] += chance
        return answers
