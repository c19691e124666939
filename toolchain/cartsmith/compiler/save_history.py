"""Carries a lock forward over an edit of the game, or says which saves the edit would strand.

Nothing in a lock moves. A place that is no longer needed, or is too narrow, ends at the last version that had
it, and a new one starts at the next. The cart reads a save through the places of that save's version, and
writes through those of its own, so what was removed takes no room in a save.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cartsmith.compiler.save_needs import OWNER, Need, Needs, Path
from cartsmith.errors import Failure, suggest
from cartsmith.project.lock import LOCK_FILE, Code, Layout, Lock, Place

SMALLER_PARTY = "take the new member out of [parties]; only one who was `away` at the release can join later"


@dataclass(frozen=True)
class Loss:
    since: int
    """The first version whose saves cannot be read."""
    reason: str
    until: int = 32767


def first_lock(needs: Needs, fingerprint: int, save_id: str) -> Lock:
    """Has the layout that the game has without a lock."""
    codes = _codes({}, needs, 1)
    layouts = [Layout(version=1, fingerprint=fingerprint)]
    return Lock(
        save_id=save_id, released=0, layouts=layouts, places=_places([], needs, codes, 1), codes=codes
    )


def carry_forward(lock: Lock, needs: Needs, renamed: Mapping[str, str], save_id: str) -> Lock:
    """Raises `Failure` if a released save would be lost. Layouts that were only built are let go instead."""
    misspelt = list(_misspelt(lock, needs, renamed))
    lock = _raise_limits(_rename(lock, needs, renamed), needs)
    losses = [*misspelt, *_losses(lock, needs, save_id)]
    if stranded := dict.fromkeys(loss.reason for loss in losses if loss.since <= lock.released):
        reasons = "".join(f"\n  {reason}" for reason in stranded)
        raise Failure(f"this would lose players' saves:{reasons}\nto give them all up, delete {LOCK_FILE}")

    version = lock.layouts[-1].version + 1
    layouts = [
        layout
        for layout in lock.layouts
        if not any(loss.since <= layout.version <= loss.until for loss in losses)
    ]
    codes = _codes({name: list(_still_read(lock, needs, name)) for name in lock.codes}, needs, version)
    places = _places(lock.places, needs, codes, version)
    if (layouts, places, codes) != (lock.layouts, lock.places, lock.codes):
        recipe = repr([lock.layouts, [(place.path, place.bits, place.last) for place in places], codes])
        layouts.append(Layout(version=version, fingerprint=zlib.crc32(recipe.encode()) or 1))
    places = [place for place in places if any(place.is_in(layout.version) for layout in layouts)]
    return lock.model_copy(update={"layouts": layouts, "places": places, "codes": codes})


def _current(needs: Needs) -> set[str]:
    names = {step.removeprefix(OWNER) for path in needs.numbers for step in path}
    names |= {name for choices in needs.choices.values() for name in choices.places}
    return names | {f"{table}.{row}" for table, ids in needs.ids.items() for row in ids}


def _misspelt(lock: Lock, needs: Needs, renamed: Mapping[str, str]) -> Iterator[Loss]:
    """A new row whose `was` no save has, while a row that saves do have has gone from the same table."""
    known = {step.removeprefix(OWNER) for place in lock.places for step in place.path}
    heirs = {new for old, new in renamed.items() if {old, new} & known}
    gone = {place.path[-1] for place in lock.places if not place.last} - _current(needs) - {*renamed}
    for old, new in renamed.items():
        table, _, row = old.rpartition(".")
        lost = sorted(name.rpartition(".")[2] for name in gone if name.rpartition(".")[0] == table)
        if lost and new not in heirs:
            yield Loss(
                0, f"{new}.was: no save has '{row}', so take that out or mend it ({suggest(row, lost)})"
            )


def _rename(lock: Lock, needs: Needs, renamed: Mapping[str, str]) -> Lock:
    current = _current(needs)

    def now(name: str) -> str:
        if name.startswith(OWNER):
            return OWNER + now(name.removeprefix(OWNER))
        for old, new in renamed.items():  # a map comes before its things
            if name not in current and f"{name}.".startswith(f"{old}."):
                name = new + name.removeprefix(old)
        return name

    places = list(lock.places)
    for index, place in enumerate(places):
        path = list(map(now, place.path))
        # A row that takes over another keeps its own number in the saves that have both.
        others = (other for other in places if other.path == path)
        if path != place.path and not any(
            other.is_in(place.first) or place.is_in(other.first) for other in others
        ):
            places[index] = place.model_copy(update={"path": path})
    codes = {
        name: [code.model_copy(update={"row": now(code.row)}) for code in codes]
        for name, codes in lock.codes.items()
    }
    return lock.model_copy(update={"places": places, "codes": codes})


def _limit(need: Need) -> int | None:
    return need.most if need.most is not None and need.most < 2**need.bits - 1 else None


def _raise_limits(lock: Lock, needs: Needs) -> Lock:
    """A higher limit changes no save. A lower one is not noted, so the cart keeps bringing saves down."""
    places = []
    for place in lock.places:
        need = needs.numbers.get(tuple(place.path))
        if need and place.most is not None and (need.most is None or need.most > place.most):
            place = place.model_copy(update={"most": _limit(need)})
        places.append(place)
    return lock.model_copy(update={"places": places})


def _losses(lock: Lock, needs: Needs, save_id: str) -> Iterator[Loss]:
    if save_id != lock.save_id:
        yield Loss(0, f'save_id: saves are kept under the released id (add save_id = "{lock.save_id}")')
    for name, choices in needs.choices.items():
        for code in lock.codes.get(name, ()):
            if code.row not in choices.places and not choices.optional:
                own_words = choices.way_out and f"{code.row}: saves may have it ({choices.way_out})"
                yield Loss(code.first, own_words or _missing(code.row, needs, name))
    for place in lock.places:
        path = tuple(place.path)
        if place.needed and path not in needs.numbers:
            yield Loss(place.first, _missing(path[-1], needs, heir="a new row"))
        is_owned = len(path) > 1 and path[-2].startswith(OWNER)
        if is_owned and path[:-1] not in needs.owners and path[:-2] in needs.records:
            yield Loss(place.first, _missing(path[-2].removeprefix(OWNER), needs, heir="a new row"))
    for path, need in needs.numbers.items():
        if need.rows and not needs.choices[need.rows].optional and len(path) > 1:
            record = list(path[:-1])
            had = [place for place in lock.places if place.path[: len(record)] == record]
            for layout in lock.layouts:
                if not any(place.is_in(layout.version) for place in had):
                    reason = f"{' member '.join(record)}: saves have no such member ({SMALLER_PARTY})"
                    yield Loss(layout.version, reason, layout.version)


def _missing(name: str, needs: Needs, field: str = "", heir: str = "the row that takes its place") -> str:
    table, _, row = name.partition(".")
    if row in needs.ids.get(table, ()):
        what = f"saves may have it as {field.rpartition('.')[2]}, which it can no longer be"
        return f'{name}: {what} (undo that, or give it a new id and put was = "{row}" on {heir})'
    return f'{name}: saves may refer to it, and it is gone (put it back, or put was = "{row}" on {heir})'


def _still_read(lock: Lock, needs: Needs, name: str) -> Iterator[Code]:
    choices = needs.choices.get(name)
    return (
        code for code in lock.codes[name] if not choices or choices.optional or code.row in choices.places
    )


def _codes(before: Mapping[str, list[Code]], needs: Needs, version: int) -> dict[str, list[Code]]:
    """A new row is saved as its place in its table, unless another row has had that number."""
    found = {name: list(codes) for name, codes in before.items()}
    for name, choices in needs.choices.items():
        codes = found.setdefault(name, [])
        known, taken = {code.row for code in codes}, {code.code for code in codes}
        for row, place in choices.places.items():
            if row not in known:
                number = min(set(range(1, len(taken) + 2)) - taken) if place in taken else place
                taken.add(number)
                codes.append(Code(code=number, row=row, first=version))
    return found


def _places(before: list[Place], needs: Needs, codes: Mapping[str, list[Code]], version: int) -> list[Place]:
    wanted: dict[Path, Place] = {}
    for path, need in needs.numbers.items():
        is_wide = need.rows and any(code.code > 255 for code in codes[need.rows])
        bits = 16 if is_wide else need.bits
        wanted[path] = Place(
            path=list(path), bits=bits, first=version, rows=need.rows, needed=need.needed, most=_limit(need)
        )

    places = []
    for place in before:
        same = wanted.get(path := tuple(place.path))
        if not place.last and same and (same.bits, same.rows) == (place.bits, place.rows):
            del wanted[path]
            places.append(place)
        else:
            places.append(place.model_copy(update={"last": place.last or version - 1}))
    for place in wanted.values():
        places.insert(_beside_its_kin(place, places) if before else len(places), place)
    return places


def _beside_its_kin(new: Place, places: list[Place]) -> int:
    """After the last place of the same record, or of the nearest record around it."""
    for depth in range(len(new.path), 0, -1):
        for index in range(len(places), 0, -1):
            if places[index - 1].path[:depth] == new.path[:depth]:
                return index
    return len(places)
