"""Every script that a game runs outside battle, read and checked."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from cartsmith.engine.adventure import Adventure
from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.atlas import Atlas
from cartsmith.engine.world.things import ThingReader
from cartsmith.engine.world.vocabulary import ONLY_IN_A_WORLD, Setting, member_places, vocabulary
from cartsmith.errors import BadInput, Problem
from cartsmith.script import Expression, Name, Script, read_library, read_script
from cartsmith.script.tree import Call, Var

MOST_NESTING = 16


class Scripts:
    """Raises `BadInput` with every mistake. The atlas must have no problems."""

    def __init__(self, content: Adventure, setting: Setting) -> None:
        self.content, self.atlas = content, content.world or Atlas(content)
        self.members, self.away = member_places(setting.members), setting.away
        self.words = read_library(content.scripts, vocabulary(content, self.atlas, setting))
        self._problems: list[Problem] = []
        self.by_key: dict[str, Script] = {}
        """All that the game can start, by dotted key."""

        self.on_enter = self._read(
            "maps", "on_enter", {name: row.on_enter for name, row in content.maps.items()}
        )
        """By map."""
        fights = content.encounters
        self.before = self._read("encounters", "before", {name: row.before for name, row in fights.items()})
        self.after = self._read("encounters", "after", {name: row.after for name, row in fights.items()})
        self.uses: dict[str, Script] = {}
        """What using each thing does, by "map.thing". Spots that are only arrived at are left out."""
        self.conditions: dict[str, Expression] = {}
        """Whether a thing is there, for those that may not be."""
        self._read_things({**content.terms, MONEY: content.money.name if content.money else ""})
        if problems := self._problems or [*self._out_of_place(len(setting.members)), *self._rings()]:
            raise BadInput(*problems)

    def calls(self, name: str) -> list[Call]:
        return [call for script in self.by_key.values() for call in script.calls if call.name == name]

    def _read(self, table: str, field: str, sources: Mapping[str, str | None]) -> dict[str, Script]:
        scripts = {}
        for name, source in sources.items():
            try:
                if source is not None:
                    key = f"{table}.{name}.{field}"
                    scripts[name] = self.by_key[key] = read_script(source, self.words, key)
            except BadInput as error:
                self._problems += error.problems
        return scripts

    def _read_things(self, terms: Mapping[str, str]) -> None:
        flags = {
            key: Var(key, Name(truth=True, writable=True, key=number))
            for number, key in enumerate(self.content.hidden_flags(), 1)
        }
        for place, (map_, id_, thing) in self.atlas.places.items():
            if thing.is_used:
                key = f"maps.{map_}.things.{id_}"
                reader = ThingReader(thing, key, flags.get(key), self.words, terms)
                if condition := reader.condition():
                    self.conditions[place] = condition
                self.uses[place] = self.by_key[key] = reader.script()
                self._problems += reader.problems

    def _out_of_place(self, party_size: int) -> Iterator[Problem]:
        for key, script in self.by_key.items():
            for name in dict.fromkeys(call.name for call in script.calls):
                if name in ONLY_IN_A_WORLD and self.content.start is None:
                    yield Problem(f"{name}() needs a world", key=key, hint="a road goes on by `next`")
                if name in ("join", "leave") and party_size < 2:
                    yield Problem(f"{name}() needs a party of more than one", key=key)

    def _started_by(self, script: Script) -> Iterator[str]:
        for call in script.calls:
            if call.name == "go":
                yield f"maps.{self.atlas.places[str(call.arguments[0])].map}.on_enter"
            elif call.name == "fight":
                yield from (f"encounters.{call.arguments[0]}.{field}" for field in ("before", "after"))

    def _rings(self) -> Iterator[Problem]:
        """`go` and `fight` start scripts too, and every script must end."""
        graph = {
            key: [other for other in self._started_by(script) if other in self.by_key]
            for key, script in self.by_key.items()
        }
        depths: dict[str, int] = {}
        try:
            for key in TopologicalSorter(graph).static_order():
                depths[key] = 1 + max((depths[other] for other in graph[key]), default=0)
                if depths[key] == MOST_NESTING + 1:
                    yield Problem(f"starts scripts more than {MOST_NESTING} deep, by go and fight", key=key)
        except CycleError as error:
            ring = error.args[1][::-1]
            message = f"may start itself ({' > '.join(ring)}), so it might never end"
            yield Problem(message, key=ring[0], hint="move that go or fight to a thing's script")
