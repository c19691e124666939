"""What `cartsmith odds` can be asked about a jrpg game."""

from collections.abc import Hashable, Mapping
from typing import Annotated

from pydantic import Field

from cartsmith.engine import protocol
from cartsmith.engine.dice import Dice
from cartsmith.engine.lookup import known_id
from cartsmith.errors import BadInput
from cartsmith.rules.jrpg import events, rolls
from cartsmith.rules.jrpg.battle import Battle
from cartsmith.rules.jrpg.content_skills import SkillId
from cartsmith.rules.jrpg.fighter import AILMENT
from cartsmith.rules.jrpg.hero import at_level, new_hero
from cartsmith.rules.jrpg.rulebook import Rulebook, Rules
from cartsmith.rules.jrpg.sheet import Sheet, enemy_sheet, hero_sheet
from cartsmith.rules.jrpg.stats import (
    TOP_STAT,
    Keep,
    Level,
    Power,
    RankNumber,
    Rolls,
    Score,
    Spread,
    Variation,
)

Offence = Annotated[int, Field(ge=1, le=TOP_STAT)]
Guard = Annotated[int, Field(ge=0, le=TOP_STAT)]


class _Varied(protocol.Question):
    spread: Spread | None = None
    """The variation, in percent either way. The game's usual by default."""
    rolls: Rolls | None = None
    """How many times it is rolled."""
    keep: Keep | None = None
    """What is kept of several rolls."""

    def _instead_of(self, usual: Variation) -> Variation:
        given = {key: getattr(self, key) for key in Variation.model_fields}
        return usual.model_copy(update={key: value for key, value in given.items() if value is not None})


class Attack(_Varied):
    """A plain weapon or unarmed attack, from the stats alone."""

    dex: Score
    """The attacker's."""
    agi: Score
    """The target's."""
    attack: Offence | None = None
    """The attacker's. With it, the damage is given too."""
    defence: Guard = 0
    """The target's."""
    level: Level = 1
    """The attacker's."""
    pow: Score = 16
    """The attacker's, for the critical multiplier."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book = rules.book
        stats = {name: getattr(self, name) for name in ("dex", "agi", "defence", "level", "pow")}
        expected = rolls.weapon_forecast(attack=self.attack or 1, book=book, **stats)
        if self.attack is None:
            expected = expected._replace(base=None)
        landing, amount = rolls.roll_blow(expected, self._instead_of(book.rulings.variation), book, dice)
        return {
            "hit": landing in ("plain", "critical"),
            **{name: landing == name for name in ("critical", "glancing", "miss")},
            **({"damage": amount or 0} if self.attack else {}),
        }


class Skill(_Varied):
    """A skill on a foe, from the stats alone."""

    special: Offence
    """The user's special power."""
    evasion: Offence
    """The target's special evasion."""
    power: Power | None = None
    """The skill's. With it, the damage is given too."""
    resistance: Guard = 0
    """The target's special resistance."""
    level: Level = 1
    """The user's."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book = rules.book
        stats = {name: getattr(self, name) for name in ("special", "evasion", "power", "resistance", "level")}
        expected = rolls.skill_forecast(book=book, **stats)
        landing, amount = rolls.roll_blow(expected, self._instead_of(book.rulings.variation), book, dice)
        return {"hit": landing != "miss", **({"damage": amount or 0} if self.power else {})}


class Initiative(_Varied):
    """The chance that a character acts before an enemy who rolls as usual."""

    agi: Score
    """The character's."""
    rival: Score
    """The enemy's agility."""

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        usual = rules.book.rulings.initiative
        own = self.agi * rolls.vary(self._instead_of(usual), dice)
        return {"first": own >= self.rival * rolls.vary(usual, dice)}


class Move(protocol.Question):
    """One of the game's skills, from one of its combatants on another."""

    attacker: str
    """The id of an enemy or a character."""
    target: str
    """The id of an enemy or a character."""
    skill: SkillId | None = None
    """Any skill that is aimed at a foe; the plain attack by default."""
    rank: RankNumber = 1
    """The skill's."""
    level: Level = 1
    """Of a character, who has automatic growth and their first gear."""

    def _combatant(self, key: str, book: Rulebook) -> Sheet:
        content = book.content
        ids = [*content.characters, *content.enemies]
        name = known_id(getattr(self, key), ids, what="enemy or character", key=key)
        if name in content.enemies:
            return enemy_sheet(name, book)
        return hero_sheet(at_level(new_hero(name, "automatic", book), self.level, book), book)

    def play(self, rules: Rules, dice: Dice) -> Mapping[str, Hashable]:
        book = rules.book
        skill = self.skill or book.content.attack
        if book.content.skills[skill].aim != "foe":
            raise BadInput.of(f"{skill} is not aimed at a foe", key="skill")
        if self.rank > len(book.ranks[skill]):
            raise BadInput.of(f"{skill} has no rank {self.rank}", key="rank")
        battle = Battle([self._combatant("attacker", book)], [self._combatant("target", book)], book)
        target = battle.fighters[1]
        happened = battle.use(book.ranks[skill][self.rank - 1], [target], dice)
        return {
            "miss": any(isinstance(event, events.Missed) for event in happened),
            "ailment": AILMENT in target.slots,
            "knockout": not target.hp,
            "damage": target.sheet.max_hp - target.hp,
        }
