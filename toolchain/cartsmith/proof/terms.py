"""Arithmetic on values that are known only in terms of the variables as they were when a move began."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from cartsmith.proof.moves import Range, Shift, Tangle, Term, value_of


def combined(op: str, operation: Callable[..., int], terms: Sequence[Term]) -> Term:
    match op, *terms:
        case ("+", Shift() as shift, int(number)) | ("+", int(number), Shift() as shift):
            return Shift(shift.variable, shift.by + number, shift.low + number, shift.high + number)
        case "-", Shift() as shift, int(number):
            return combined("+", operation, [shift, -number])
        case ("min" | "max", Shift() as shift, int(number)) | ("min" | "max", int(number), Shift() as shift):
            return shift._replace(low=operation(shift.low, number), high=operation(shift.high, number))
    if all(isinstance(term, int) for term in terms):
        return int(operation(*terms))
    reads = frozenset().union(*map(_reads, terms))
    return Tangle(lambda values: int(operation(*[value_of(term, values) for term in terms])), reads)


def stopped(term: Term, low: int, high: int) -> Term:
    def stop(value: int) -> int:
        return max(low, min(value, high))

    if isinstance(term, Shift):
        return term._replace(low=stop(term.low), high=stop(term.high))
    return combined("", stop, [term])


def pieces(shift: Shift, known: Range, mark: int, holds: Callable[[int], object]) -> list[tuple[Range, bool]]:
    """Cuts the variable's range where a comparison of the shift with the mark changes."""
    values = range(known[0], known[1] + 1)
    cuts = sorted(
        {0, bisect_left(values, mark, key=shift.of), bisect_right(values, mark, key=shift.of), len(values)}
    )
    parts = [(values[start], values[end - 1]) for start, end in pairwise(cuts)]
    runs = ((truth, list(run)) for truth, run in groupby(parts, lambda part: bool(holds(shift.of(part[0])))))
    return [((run[0][0], run[-1][1]), truth) for truth, run in runs]


def as_effect(variable: int, term: Term, known: Range, whole: Range) -> Term | None:
    """In its plainest form, or None if it changes nothing."""
    if isinstance(term, Shift):
        if term.variable != variable:
            return combined("", int, [term])
        ends = term.of(known[0]), term.of(known[1])
        plain = Shift(variable, term.by, *whole)
        if ends == known and term.by == 0:
            return None
        if ends[0] != ends[1]:
            return plain if ends == (plain.of(known[0]), plain.of(known[1])) else term
        term = ends[0]
    return None if known == (term, term) else term


def _reads(term: Term) -> frozenset[int]:
    if isinstance(term, Shift):
        return frozenset([term.variable])
    return frozenset() if isinstance(term, int) else term.reads
