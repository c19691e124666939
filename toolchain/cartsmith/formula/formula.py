"""A named formula with a range for each input."""

import keyword
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

from cartsmith.errors import Problem, suggest
from cartsmith.formula import domain, explain, forms, machine
from cartsmith.formula.bounds import Span
from cartsmith.formula.parse import parse
from cartsmith.formula.values import FormulaError, Kind, Number, Tolerance, ratio, show

NAME = re.compile("[a-z][a-z0-9_]*")
MOST_INPUTS = 16
MOST_REMEMBERED = 4096

Proof = tuple[Span, list[forms.Form]]


class Formula:
    """Call it for the value that a cart gives: an `int` where whole, else a `Fraction`.

    `inputs` gives each input's lowest and highest value, and `kinds` those that are not `Kind.WHOLE`. Without
    a `tolerance` the cart gives the exact value for every input in range.
    """

    def __init__(
        self,
        name: str,
        source: str,
        inputs: Mapping[str, tuple[int, int]],
        *,
        kinds: Mapping[str, Kind] | None = None,
        result: Kind = Kind.FIXED,
        tolerance: Tolerance | None = None,
        _proof: Proof | None = None,
    ) -> None:
        self.name, self.source, self.result, self.tolerance = name, source, Kind(result), tolerance
        self.inputs: Mapping[str, tuple[int, int]] = {key: (low, high) for key, (low, high) in inputs.items()}
        self.kinds: Mapping[str, Kind] = {
            key: Kind(kind) for key, kind in {**dict.fromkeys(inputs, Kind.WHOLE), **(kinds or {})}.items()
        }
        with self._named():
            if problems := list(self._problems()):
                raise FormulaError(*problems)
            box = {key: Span(*ends, self.kinds[key].steps) for key, ends in self.inputs.items()}
            self._task = domain.Task(parse(source, box), box, self.kinds, self.result, tolerance)
            if _proof:
                self._span, self._forms = _proof
            else:
                self._span = domain.prove(self._task, partial(explain.unheld, self._task))
        self.bounds: tuple[Number, Number] = self._span[:2]
        self._value = lru_cache(MOST_REMEMBERED)(self._cart_value if tolerance else self._task.real)
        self._count = len(self.inputs)

    def _problems(self) -> Iterator[Problem]:
        for name in (self.name, *self.inputs):
            if not NAME.fullmatch(name) or (keyword.iskeyword(name) and name in self.inputs):
                yield Problem(f"{name!r} cannot be a name", hint="use a-z, 0-9 and _, starting with a letter")
        if len(self.inputs) > MOST_INPUTS:
            yield Problem(f"has {len(self.inputs)} inputs; the limit is {MOST_INPUTS}")
        for name, kind in self.kinds.items():
            if name not in self.inputs:
                yield Problem(f"unknown input '{name}'", hint=suggest(name, self.inputs))
                continue
            (low, high), (least, most) = self.inputs[name], kind.limits
            if not (type(low) is type(high) is int and least <= low <= high <= most):
                hint = f"give two integers from {least} to {int(most)}, the lower first"
                yield Problem(f"{name} cannot range from {low} to {high}", hint=hint)

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            raise FormulaError(*(replace(problem, key=self.name) for problem in error.problems)) from None

    def __call__(self, /, *values: Any, **named: Any) -> Any:
        """For speed, the inputs' ranges are checked only if there is a tolerance."""
        if named or len(values) != self._count:
            values = self._in_order(values, named)
        return self._value(values)

    def real(self, /, *values: Any, **named: Any) -> Number:
        """The mathematical value, which differs from the cart's only within the tolerance."""
        value: Number = self._task.real(self._in_order(values, named))
        return value

    def _in_order(self, values: tuple[Any, ...], named: Mapping[str, Any]) -> tuple[Any, ...]:
        ordered = (*values, *[named[name] for name in self._task.names[len(values) :] if name in named])
        if len(ordered) == len(values) + len(named) == self._count:
            return ordered
        raise TypeError(f"{self.name} takes ({', '.join(self.inputs)})")

    @cached_property
    def _forms(self) -> list[forms.Form]:
        with self._named():
            return forms.choose(self._task, self._span)

    def prove(self) -> list[forms.Form]:
        """Finds the forms that a cart may use, or raises `FormulaError` if none is right."""
        return self._forms

    @property
    def proof(self) -> Proof:
        """Spares the work when the very same formula is made again. For cartsmith's own cache."""
        return self._span, self._forms

    def exceptions(self) -> list[dict[str, int]]:
        """The inputs at which the cart corrects its approximation from a list."""
        listed = [node for node in self._forms[0].code.walk() if node.op == "listed"]
        return [
            {name.value: bits >> 16 for name, bits in zip(node.args, row, strict=True)}
            for node in listed
            for row in node.value
        ]

    def _cart_value(self, values: tuple[Number, ...]) -> Number:
        # Out of range, the cart's steps would be mirrored here, faults and all, and no check would notice.
        self._check_ranges(values)
        return self._as_in_the_cart(values)

    def _check_ranges(self, values: tuple[Number, ...]) -> None:
        for (name, (low, high, steps)), value in zip(self._task.box.items(), values, strict=True):
            if not low * value.denominator <= value.numerator <= high * value.denominator:
                raise FormulaError.of(f"{name} is {show(value)}, outside {low} to {high}", key=self.name)
            if steps % value.denominator:
                need = "a whole number" if steps == 1 else f"a multiple of 1/{steps}"
                raise FormulaError.of(f"{name} is {show(value)}, but must be {need}", key=self.name)

    @cached_property
    def _as_in_the_cart(self) -> Callable[[tuple[Number, ...]], Number]:
        form = self._forms[0]
        if form.exact:
            return self._task.real
        run = machine.function(form.code, self._task.names)
        units, unit = [kind.unit for kind in self.kinds.values()], self.result.unit

        def value(values: tuple[Number, ...]) -> Number:
            bits: int = run(
                [x.numerator * each // x.denominator for x, each in zip(values, units, strict=True)]
            )
            return ratio(bits, unit) if bits % unit else bits // unit

        return value

    def to_cart(self, *values: Number) -> tuple[int | float, ...]:
        """The arguments for `calc_<name>`. Inputs that are out of range are refused."""
        if len(values) != self._count:
            raise FormulaError.of(f"takes {', '.join(self.inputs) or 'no inputs'}", key=self.name)
        self._check_ranges(values)
        return tuple(map(Kind.to_cart, self.kinds.values(), values))

    def from_cart(self, number: Number | float) -> Number:
        """The value that a result of `calc_<name>` stands for."""
        return self.result.from_cart(number)

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(Formula, kinds=self.kinds, result=self.result, tolerance=self.tolerance)
        return make, (self.name, self.source, self.inputs)

    def __repr__(self) -> str:
        return f"Formula({self.name!r}, {self.source!r}, {self.inputs!r})"
