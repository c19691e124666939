"""The TOML of the numbers that the design leaves open."""

from pydantic import Field

from cartsmith.engine.content import Model
from cartsmith.rules.duel.stats import Blow, Coins, Guard, Kind, Rank, Score, Shift, Small, Weight


class WeightRuling(Model):
    """What the design leaves open about a weight of armour."""

    durability: int = Field(ge=2, le=9999)
    """The total force of the blows that break it."""
    repair: Small
    """The price of a repair."""
    weight: Rank
    """Added to its wearer's weight."""
    stealth: Shift
    """Added to stealth tasks."""


class Rulings(Model):
    """Decisions where the design is silent. docs/rules/duel.md gives the defaults."""

    starting_attribute: Score
    """Every attribute, before a class adds to it."""
    attribute_points: Rank
    """Shared out among the attributes of a new character."""
    starting_fate: int = Field(ge=0, le=9)
    """The Fate of a new character."""
    starting_coins: Coins
    """The purse of a new character. With `money`, its `start` counts instead."""
    body_weight: Rank
    """A character's weight without gear."""
    harm_per_step: int = Field(ge=1, le=33)
    """The injuries that make one step of fatigue."""
    light_attack_actions: int = Field(ge=1, le=2)
    """The cost of an attack with a light weapon."""
    light_lunge_actions: int = Field(ge=1, le=3)
    """The cost of a lunge with a light weapon."""
    lunge_force: int = Field(ge=0, le=200)
    """A lunge's force, in percent of the weapon's."""
    feint_force: int = Field(ge=0, le=200)
    """A feint's force, in percent of the weapon's."""
    gap_aim: Shift
    """Added to an attack that is aimed at a gap in the armour."""
    grapple_start: Shift
    """What the grappler gains from starting it."""
    off_guard_share: int = Field(ge=0, le=50)
    """The percentage of power with which the ambushed resist a grapple."""
    fate_edge: Rank
    """What a point of Fate adds to attacks, until the spender's next turn."""
    fate_dodge: Guard
    """The dodge that a point of Fate gives. A plain dodge is 1."""
    fumbles: bool
    """Whether firing on the run gives fumble tokens."""
    care_price: Small
    """The price of a day in a surgeon's care."""
    horse_price: Coins
    """The price of a horse."""
    draw_after: int = Field(ge=1, le=200)
    """The rounds after which a simulated fight is a draw."""
    weights: dict[Weight, WeightRuling]
    """By weight of armour."""
    resists: dict[Kind, dict[Blow, Shift]]
    """What each kind of armour adds to its vitality bonus against a kind of blow."""
