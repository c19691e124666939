"""What a game can rule where the design is silent."""

from pydantic import Field

from cartsmith.engine.content import (
    Change,
    Model,
)
from cartsmith.rules.bms.stats import (
    BattleStat,
    GroupLevel,
    Score,
    Sides,
    Small,
    Stat,
    Tries,
)


class Rulings(Model):
    """Decisions where the design is silent. docs/rules/bms.md gives the defaults."""

    highest_attribute: Score
    """The top of the range of body, mind and spirit."""
    highest_level: int = Field(ge=10, le=99)
    """Level-ups stop here."""
    first_group_level: GroupLevel
    """The level at which a group starts."""
    joint_highest: bool
    """Whether a joint highest attribute qualifies for medic or rouse."""
    count_starting_ranks: bool
    """Whether the `ranks` of a formula include those that a character starts with."""
    turn_zero_dice: Tries
    """The d6 that each tactician rolls."""
    turn_zero_lead: int = Field(ge=4, le=99)
    """The lead in tactics that adds a die."""
    plain_dice: Tries
    """The base dice where no group sets them."""
    large_die: Sides
    """The sides of the dice that fight attacks with and dodge defends with."""
    second_ailment_must_land: bool
    """Whether an ailing target takes the weapon bonus only when the new ailment lands."""
    grace_turn: bool
    """Whether something gained in its bearer's own turn skips that turn's d256."""
    lowest_d256: int = Field(ge=0, le=1)
    """The lowest face of the d256."""
    draw_after: int = Field(ge=1, le=1000)
    """The rounds after which a simulated battle is a draw."""
    levels_for_defeat: int = Field(ge=0, le=9)
    """The levels that everyone gains from a defeat, so that a weak party is not stuck for good."""
    easing: Small
    """The accuracy, defence and resistance that foes lose each time a beaten party asks to try again."""
    plans_ahead: bool
    """Whether an enemy's `plan` runs a turn early, so that the player sees what it means to do."""
    troop: dict[BattleStat, Change]
    """What each troop adds."""
    upbeat: dict[Stat, Change]
    """What upbeat adds and downbeat subtracts."""
    impulsive: dict[Stat, Change]
    """What impulsive adds and disciplined subtracts."""
