"""Which lines of a cart have run. A counter is put in front of the first statement of each line."""

import os
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, ClassVar
from weakref import ref

from cartsmith.cart import Cart, LuaSyntaxError
from cartsmith.cart.statements import first_statements
from cartsmith.harness.crash import CartError
from cartsmith.harness.values import ONE

MOST_GAPS_LISTED = 12


class Coverage:
    """Give one to any number of consoles, as `Console(cart, coverage=...)`."""

    everywhere: ClassVar["Coverage | None"] = None  # for consoles that are given none

    def __init__(self) -> None:
        self._files: dict[str, Counter[int]] = {}
        self._taps: list[tuple[ref[Any], Any, list[tuple[str, int]]]] = []

    @property
    def files(self) -> dict[str, dict[int, int]]:
        """For each file, how often each line on which a statement begins has run."""
        self._collect(everything=True)
        return {file: dict(sorted(lines.items())) for file, lines in sorted(self._files.items())}

    @property
    def percent(self) -> float:
        counts = [count for lines in self.files.values() for count in lines.values()]
        return 100 * sum(map(bool, counts)) / len(counts) if counts else 0.0

    def add(self, files: Mapping[str, Mapping[int, int]]) -> None:
        for file, lines in files.items():
            self._files.setdefault(file, Counter()).update(lines)

    def report(self) -> str:
        rows = [("file", "lines", "run", "not run")]
        for file, lines in self.files.items():
            share = sum(map(bool, lines.values())) * 100 // len(lines)
            rows.append((_relative(file), str(len(lines)), f"{share}%", _gaps(lines)))
        rows.append(("total", str(sum(map(len, self._files.values()))), f"{int(self.percent)}%", ""))
        width = max(len(row[0]) for row in rows)
        return "\n".join(
            f"{file:{width}}  {count:>5}  {run:>4}  {gaps}".rstrip() for file, count, run, gaps in rows
        )

    def lcov(self) -> str:
        return "".join(
            f"SF:{_relative(file)}\n"
            + "".join(f"DA:{line},{count}\n" for line, count in lines.items())
            + f"LF:{len(lines)}\nLH:{sum(map(bool, lines.values()))}\nend_of_record\n"
            for file, lines in self.files.items()
        )

    def _watch(self, owner: object, hits: Any, cart: Cart, name: str) -> str:
        """The cart's code with counters, which it keeps in the Lua table `hits` while `owner` lives."""
        try:
            code, lines = _with_counters(cart.code)
        except LuaSyntaxError as error:
            raise CartError(
                str(LuaSyntaxError(cart, error.line, error.reason)), error.reason, error.line
            ) from None
        if hits[1] is None:  # or the cart has been started before
            self._collect(everything=False)
            places = [(os.path.realpath(file) if file else name, at) for file, at in map(cart.locate, lines)]
            self._taps.append((ref(owner), hits, places))
            for index in range(len(places)):
                hits[index + 1] = 0
        return code

    def _collect(self, *, everything: bool) -> None:
        """Consoles that are gone are let go of."""
        taps, self._taps = self._taps, []
        for owner, hits, places in taps:
            if is_alive := owner() is not None:
                self._taps.append((owner, hits, places))
            if everything or not is_alive:
                for index, (file, line) in enumerate(places, 1):
                    self._files.setdefault(file, Counter())[line] += int(hits[index] * ONE) % 2**32
                    hits[index] = 0


@lru_cache(maxsize=32)
def _with_counters(cart_code: str) -> tuple[str, list[int]]:
    starts = sorted(first_statements(Cart(cart_code)).items())
    cuts = [0, *(start for _, start in starts), len(cart_code)]
    first, *pieces = (cart_code[start:end] for start, end in pairwise(cuts))
    counted = (f" _line_counts_[{index}]+=0x.0001;{piece}" for index, piece in enumerate(pieces, 1))
    opening = "local _line_counts_=_line_counts_;_ENV._line_counts_=nil;"
    return opening + first + "".join(counted), [line for line, _ in starts]


def _relative(file: str) -> str:
    with suppress(ValueError):  # on another drive
        file = os.path.relpath(file)
    return file.replace(os.sep, "/")


def _gaps(lines: Mapping[int, int]) -> str:
    runs = [list(run) for has_run, run in groupby(lines, key=lambda line: bool(lines[line])) if not has_run]
    gaps = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return ", ".join(gaps[:MOST_GAPS_LISTED] + ["..."] * (len(gaps) > MOST_GAPS_LISTED))
