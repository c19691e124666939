"""Turns a thing's keys into one script and one condition, so that nothing else needs to know those keys."""

import re
from collections.abc import Iterator, Mapping

from cartsmith.engine.items import MONEY
from cartsmith.engine.maps.model import Thing
from cartsmith.errors import BadInput, Problem
from cartsmith.formula.bounds import Span
from cartsmith.formula.parse import as_condition
from cartsmith.formula.tree import Node, negated, num
from cartsmith.script import (
    Expression,
    Id,
    Script,
    Vocabulary,
    Words,
    call_of,
    read_condition,
    read_script,
    script_of,
)
from cartsmith.script.tree import VALUE, Block, Call, If, Phrase, Return, Run, Set, Statement, Var, leaf


class ThingReader:
    """`gone` is the hidden flag of a thing that is used only once."""

    def __init__(
        self, thing: Thing, key: str, gone: Var | None, words: Vocabulary, terms: Mapping[str, str]
    ) -> None:
        self._thing, self._key, self._gone, self._words, self._terms = thing, key, gone, words, terms
        self.problems: list[Problem] = []

    def condition(self) -> Expression | None:
        """Whether it is there. None if it always is."""
        when = self._test("when")
        if self._gone is None:
            return when
        node = negated(as_condition(leaf(self._gone)))
        node = Node("and", (node, when.node)) if when else node
        return Expression(node, Span(0, 1), script_of([Set(VALUE, node)], self._words))

    def script(self) -> Script:
        body = tuple(self._statements())
        return Script(()) if self.problems else script_of(body, self._words, self._key)

    def _statements(self) -> Iterator[Statement]:
        thing = self._thing
        if needs := self._test("needs"):
            yield If(negated(needs.node), (*self._call("refusal", "say", *thing.refusal), Return()))
        yield from self._call("say", "say", *thing.say)
        if thing.fight:
            yield call_of(self._words, "fight", str(thing.fight))
        for call, goods in ("take", thing.takes), ("give", thing.gives):
            yield from (call_of(self._words, call, str(item), count) for item, count in goods.items())
        yield from self._call("shop", "shop", *map(str, thing.shop))
        if thing.inn is not None:
            yield from self._inn(thing.inn)
        if thing.script is not None:
            try:
                # As a script of its own, so that its `return` does not skip the keys below.
                yield Run(read_script(thing.script, self._words, f"{self._key}.script"))
            except BadInput as error:
                self.problems += error.problems
        if self._gone:
            yield Set(self._gone, num(1))
        if thing.to:
            yield call_of(self._words, "go", thing.to)
        if thing.ends:
            yield call_of(self._words, "finish")

    def _test(self, key: str) -> Expression | None:
        source = getattr(self._thing, key)
        try:
            return None if source is None else read_condition(source, self._words, f"{self._key}.{key}")
        except BadInput as error:
            self.problems += error.problems
            return None

    def _call(self, key: str, name: str, *arguments: str) -> Block:
        """No call if there are no arguments. A bad one is reported under its place in the key's list."""
        parameter = self._words.functions[name].rest
        for place, argument in enumerate(arguments, 1):
            try:
                assert isinstance(parameter, Id | Words)
                parameter.make(argument)
            except ValueError as error:
                self.problems.append(Problem(str(error), key=f"{self._key}.{key}[{place}]"))
        return (call_of(self._words, name, *arguments),) if arguments else ()

    def _inn(self, price: int) -> Block:
        words, terms = self._words, self._terms
        rest: Block = (call_of(words, "rest"), call_of(words, "say", terms["inn_rested"]))
        offer = Phrase((terms["inn_free"],))
        if price:
            if MONEY not in words.names:
                hint = 'add money = { name = "gold" } to game.toml, or make it 0'
                self.problems.append(Problem("the game has no money", key=f"{self._key}.inn", hint=hint))
                return ()
            purse = Var(MONEY, words.names[MONEY])
            gaps: dict[str, str | Node] = {"{1}": str(price), "{2}": terms[MONEY], "{3}": leaf(purse)}
            offer = Phrase(tuple(gaps.get(part, part) for part in re.split(r"(\{\d\})", terms["inn_offer"])))
            paid = Set(purse, Node("-", (leaf(purse), num(price))))
            too_poor = call_of(words, "say", terms["inn_too_poor"])
            rest = (If(Node(">=", (leaf(purse), num(price))), (paid, *rest), (too_poor,)),)
        answers = (Phrase((terms[name],)) for name in ("inn_stay", "inn_leave"))
        asked = leaf(Call("ask", words.functions["ask"], (offer, *answers)))
        return (If(Node("==", (asked, num(1))), rest),)
