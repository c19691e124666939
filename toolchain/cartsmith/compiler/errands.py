"""The scripts of a world that a change of cart can interrupt. They become rows, so another cart can go on."""

from collections.abc import Iterator, Mapping
from typing import Any

from cartsmith.engine.content import Ref, Rows

ERRANDS = "errands"
FIGHT, GO = "wage", "go_to"
AROUND_FIGHTS = ("scripts_before", "scripts_after")


def with_errands(tables: Mapping[str, Any]) -> dict[str, object]:
    """A row has its steps under their numbers, so to the interpreter it is a list like any other script."""
    rows = Rows()

    def hoisted(steps: Any, name: str) -> Any:
        if not any(_calls(steps or [])):
            return steps
        rows[name] = dict(enumerate(steps, 1))
        return Ref(ERRANDS, name)

    def map_row(name: str, row: Mapping[str, Any]) -> dict[str, Any]:
        found = {**row, "on_enter": hoisted(row["on_enter"], name)}
        for key in "things", "wander":
            if key in row:
                found[key] = [
                    {**thing, "script": hoisted(thing["script"], f"{name}.{key}.{number}")}
                    for number, thing in enumerate(row[key])
                ]
        return found

    changed: dict[str, object] = {
        "maps": Rows({name: map_row(name, row) for name, row in tables["maps"].items()})
    }
    for key in AROUND_FIGHTS:
        if scripts := tables.get(key):
            changed[key] = {fight: hoisted(steps, f".{key}.{fight}") for fight, steps in scripts.items()}
    return {**tables, **changed, ERRANDS: rows}


def written_in(table: str, row: str) -> tuple[str, str]:
    """The author's table and row, for a script that the cart keeps apart from them."""
    if table in AROUND_FIGHTS:
        return "encounters", row
    if table != ERRANDS:
        return table, row
    if row.startswith("."):  # as in .scripts_before.rats
        return "encounters", row.split(".", 2)[2]
    return "maps", row.partition(".")[0]


def errands_under_way(tables: Mapping[str, Any]) -> dict[str, list[str]]:
    """For each map, the errands that may be unfinished when the party arrives there."""
    errands = {name: list(row.values()) for name, row in tables.get(ERRANDS, {}).items()}
    found: dict[str, list[str]] = {name: [] for name in tables["maps"]}
    for name, steps in errands.items():
        if [*_calls(steps)] == steps[-1:] and steps[-1][0] == GO:
            continue  # a door has nothing left to do
        seen, pending, maps = {name}, [name], {}
        while pending:
            for call, argument in _calls(errands[pending.pop()]):
                if call == GO:
                    maps[argument["here"]] = True
                    begun = [tables["maps"][argument["here"]]["on_enter"]]
                else:
                    begun = [(tables.get(key) or {}).get(argument) for key in AROUND_FIGHTS]
                new = {str(script) for script in begun if isinstance(script, Ref)} - seen
                seen |= new
                pending += new
        for goal in maps:
            found[goal].append(name)
    return found


def _calls(steps: list[Any]) -> Iterator[list[Any]]:
    """The fights and journeys. Neither gives a value, so each is a step of its own."""
    return (step for step in steps if isinstance(step, list) and step[0] in (FIGHT, GO))
