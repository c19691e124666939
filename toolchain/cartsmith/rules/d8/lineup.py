"""What a scene is played from: a hero, and beats with their enemies in place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cartsmith.engine.content import Ref
from cartsmith.engine.protocol import Formulas
from cartsmith.rules.d8.content import (
    ATTRIBUTES,
    COVERS,
    DISTANCES,
    MOST_DICE,
    Content,
    Foe,
    approaches_by_id,
)
from cartsmith.rules.d8.fighter import HERO, Fighter
from cartsmith.rules.d8.hero import Hero, abilities, kit


@dataclass(frozen=True)
class Placed:
    """An enemy as a beat has it."""

    enemy: str
    dice: dict[str, int]
    max_hp: int
    distance: int
    cover: int


@dataclass(frozen=True)
class Stage:
    """A beat, ready to play."""

    fight: bool
    enemies: Sequence[Placed]
    approaches: Sequence[str]

    @property
    def line_up(self) -> list[Placed]:
        """The quickest first."""
        return sorted(self.enemies, key=lambda foe: -foe.dice["quick"])

    def in_cart(self) -> dict[str, object]:
        def foe(number: int, placed: Placed) -> dict[str, object]:
            initiative = placed.dice["quick"] * self.fight  # outside a fight, the hero acts
            own = {"like": Ref("enemies", placed.enemy), "id": number, "initiative": initiative}
            hp = {"max_hp": placed.max_hp, "hp": placed.max_hp}
            return {**own, **placed.dice, **hp, "distance": placed.distance, "cover": placed.cover}

        return {
            "fight": self.fight,
            "enemies": [foe(number, placed) for number, placed in enumerate(self.line_up, HERO + 1)],
            "approaches": [Ref("actions", name) for name in self.approaches],
        }


@dataclass(frozen=True)
class Setup:
    hero: Hero
    stages: Sequence[Stage]
    content: Content
    formulas: Formulas
    encounter: str | None = None
    """Where these beats are in the cart's content, so that the cart plays its own copy."""
    stock: Mapping[str, int] = field(default_factory=dict)

    def in_cart(self) -> dict[str, object]:
        return {
            "hero": self.hero.in_cart_of(self.content),
            "stock": [self.stock.get(name, 0) for name in self.content.goods],
            "encounter": Ref("encounters", self.encounter) if self.encounter else {"beats": self.stages},
        }


def scaled(dice: int, strength: int) -> int:
    return max((dice * strength + 50) // 100, 1)


def place(foe: Foe, content: Content, formulas: Formulas, strength: int = 100) -> Placed:
    enemy = content.enemies[foe.enemy]
    # A game cannot pass MOST_DICE, but a search for the right strength would.
    dice = {str(name): min(scaled(getattr(enemy, name), strength), MOST_DICE) for name in ATTRIBUTES}
    max_hp = int(formulas["max_hp"](dice["physical"]))
    return Placed(foe.enemy, dice, max_hp, DISTANCES.index(foe.distance), COVERS.index(foe.cover))


def stages(name: str, content: Content, formulas: Formulas, strength: int | None = None) -> list[Stage]:
    encounter = content.encounters[name]
    return [
        Stage(
            beat.fight,
            [place(foe, content, formulas, strength or encounter.strength) for foe in beat.enemies],
            list(approaches_by_id(name, number, beat)),
        )
        for number, beat in enumerate(encounter.beats, 1)
    ]


def hero_fighter(hero: Hero, content: Content, formulas: Formulas, stock: Mapping[str, int]) -> Fighter:
    max_hp = int(formulas["max_hp"](hero.dice["physical"]))
    return Fighter(
        id=HERO,
        name="the hero",
        dice=hero.dice,
        max_hp=max_hp,
        hp=max(max_hp - hero.hp_lost, 1),
        abilities=abilities(hero, content, stock),
        items=[content.items[name] for name in kit(hero, content, stock)],
        fours=hero.fours,
    )


def enemy_fighter(number: int, foe: Placed, content: Content) -> Fighter:
    return Fighter(
        id=number,
        name=f"{foe.enemy} {number}",
        dice=foe.dice,
        max_hp=foe.max_hp,
        hp=foe.max_hp,
        abilities=content.enemies[foe.enemy].abilities,
        distance=foe.distance,
        cover=foe.cover,
    )
