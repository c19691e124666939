"""What every game has, whatever its rules: areas, a road of encounters, music and a story."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from cartsmith.engine.content import (
    LARGEST,
    About,
    Colour,
    Heading,
    Label,
    Model,
    Page,
    Refers,
    Rows,
    Sound,
    record,
)
from cartsmith.engine.save import Row, Saved
from cartsmith.errors import Problem, suggest

# The calls that a backdrop may make, with the fewest and the most numbers that each takes.
DRAWING = {
    "circ": (4, 4),
    "circfill": (4, 4),
    "fillp": (0, 1),
    "line": (5, 5),
    "map": (6, 6),
    "oval": (5, 5),
    "ovalfill": (5, 5),
    "pal": (0, 2),
    "pset": (3, 3),
    "rect": (5, 5),
    "rectfill": (5, 5),
    "spr": (3, 5),
    "sspr": (6, 9),  # any ninth number flips it
}


def _draw_call(call: list[Any]) -> list[Any]:
    name, *numbers = call or [""]
    if not isinstance(name, str) or name not in DRAWING:
        raise ValueError(f"'{name}' is not a drawing call ({suggest(str(name), DRAWING)})")
    fewest, most = DRAWING[name]
    if not fewest <= len(numbers) <= most:
        raise ValueError(f"{name} takes {fewest if fewest == most else f'{fewest} to {most}'} numbers")
    if not all(type(number) in (int, float) and -LARGEST - 1 <= number <= 0xFFFF for number in numbers):
        raise ValueError(f"{name} takes only numbers, from -32768 to 65535")
    return call


Picture = list[Annotated[list[Any], AfterValidator(_draw_call)]]
Pattern = Annotated[int, Field(ge=-1, le=63)]
EncounterId = Annotated[str, Refers("encounters")]


class Weather(Model):
    """Specks that drift over a backdrop."""

    colour: Colour
    """Their colour."""
    across: int = Field(default=0, ge=-120, le=120)
    """Pixels a second, to the right."""
    down: int = Field(default=0, ge=-120, le=120)
    """Pixels a second, downwards."""


class Scenery(Model):
    """What is behind the figures."""

    backdrop: Picture = []
    """PICO-8 drawing calls for the top 80 rows, such as ["rectfill", 0, 0, 127, 79, 1]."""
    weather: Weather | None = None
    """Specks that drift over the backdrop."""


class Area(Scenery):
    """A stretch of the road with its own look."""

    name: Heading
    """Shown in camp."""
    art: str | None = Field(default=None, exclude=True)
    """A cart or sprite sheet whose sprites, sounds and music lie over the game's while the party is here."""


class Music(Model):
    """The pattern at which each tune starts; -1 is silence."""

    title: Pattern = -1
    """On the title screen and at the ending."""
    camp: Pattern = -1
    """Between encounters."""
    battle: Pattern = -1
    """In an ordinary encounter."""
    boss: Pattern = -1
    """Against a boss."""


class Sounds(Model):
    """The number of the sound effect for each occasion."""

    move: Sound = 0
    """The cursor moves."""
    confirm: Sound = 1
    """Something is chosen."""
    cancel: Sound = 2
    """A step back."""
    locked: Sound = 3
    """Something cannot be chosen."""
    hit: Sound = 4
    """An enemy is hurt."""
    hurt: Sound = 5
    """One of the party is hurt."""
    miss: Sound = 6
    """An attack misses."""
    heal: Sound = 7
    """HP is restored."""
    boon: Sound = 8
    """Something good is gained."""
    bane: Sound = 9
    """Something bad is gained."""
    dice: Sound = 10
    """Dice are rolled."""
    fall: Sound = 11
    """Someone is out."""
    victory: Sound = 12
    """An encounter is won."""
    defeat: Sound = 13
    """An encounter is lost."""
    level: Sound = 14
    """A level is gained."""
    gear: Sound = 15
    """Something is made or put on."""


class Encounter(Model):
    """A stop on the road. Each rule set adds who is met there and what is won."""

    name: Label
    """Shown when the player picks a route."""
    about: About = Field(default="", validate_default=True)
    """What the player is told before going there."""
    area: Annotated[str, Refers("areas")]
    """Where it takes place."""
    intro: list[Page] = []
    """Pages of story before it."""
    outro: list[Page] = []
    """Pages of story after a victory."""
    next: list[EncounterId] = []
    """The routes that a victory opens. With none, the game ends."""
    boss: bool = False
    """Plays the boss music."""
    strength: int = Field(default=100, ge=10, le=1000, exclude=True)
    """Scales the enemies, in percent. `cartsmith balance` suggests values."""


class Campaign(Model):
    """The base of every rule set's content."""

    tagline: About = Field(default="", validate_default=True)
    """Shown beside the title menu."""
    title_screen: Scenery = Scenery()
    """What is behind the title."""
    ending_screen: Scenery | None = None
    """What is behind the ending, if not the title screen."""
    music: Music = Music()
    """Where the tunes start."""
    sounds: Sounds = Sounds()
    """Which sound effect is which."""
    areas: Mapping[str, Area] = Field(min_length=1)
    """The looks that encounters can have."""
    encounters: Mapping[str, Encounter] = Field(min_length=1, max_length=255)
    """The road. The game starts at the first one listed."""
    ending: list[Page] = []
    """Pages of story after the last victory."""

    def road(self) -> list[str]:
        """Every encounter, each after all those that lead to it."""
        earlier: dict[str, list[str]] = {name: [] for name in self.encounters}
        for name, encounter in self.encounters.items():
            for later in encounter.next:
                earlier[later].append(name)
        return list(TopologicalSorter(earlier).static_order())

    def off_the_road(self) -> list[str]:
        """The encounters that no route reaches."""
        reached = {next(iter(self.encounters))}
        for name in self.road():
            if name in reached:
                reached.update(self.encounters[name].next)
        return [name for name in self.encounters if name not in reached]

    def route_to(self, goal: str) -> list[str]:
        """The encounters won before `goal`, by the first listed way there."""
        # A stop that nothing leads to yet is on no player's way.
        stray = self.off_the_road()
        stops = {name: row for name, row in self.encounters.items() if name not in stray or goal in stray}
        route: list[str] = []
        while before := [name for name, encounter in stops.items() if goal in encounter.next]:
            goal = before[0]
            route.insert(0, goal)
        return route

    def endings(self) -> list[str]:
        return [name for name, encounter in self.encounters.items() if not encounter.next]

    def saved_place(self) -> list[Saved]:
        """Where the party is, as a save holds it. The last victory is never saved."""
        return [Row("cleared", "encounters", among=self.encounters.keys() - self.endings())]

    def saved_variables(self) -> list[Saved]:
        return []

    def start_variables(self) -> Mapping[str | int, object]:
        return {}

    def road_problems(self) -> Iterator[Problem]:
        try:
            self.road()
        except CycleError as error:
            loop = error.args[1]
            yield Problem(
                f"the road runs in a circle: {' > '.join(loop)}",
                key=f"encounters.{loop[0]}.next",
                hint="every route must reach an ending",
            )

    def campaign_tables(self) -> dict[str, object]:
        """What the shared screens read, but for `encounters`, which each rule set packs."""
        return {
            "tagline": self.tagline,
            "title_screen": self.title_screen,
            **({"ending_screen": self.ending_screen} if self.ending_screen else {}),
            "tunes": record(self.music),
            "areas": Rows(self.areas),
            "ending": self.ending,
            **{f"{occasion}_sound": number for occasion, number in record(self.sounds).items()},
        }
