"""The case in which generated values are saved, and loaded in a console that has just been switched on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from cartsmith.check.findings import Difference, Mismatch, Report
from cartsmith.check.subject import Subject
from cartsmith.check.words import Path, in_words, leaves
from cartsmith.compiler import Draft
from cartsmith.compiler.templates import OWN_TEMPLATES
from cartsmith.compiler.values import lua_value
from cartsmith.engine.content import LARGEST, Ref, Wide
from cartsmith.engine.items import MOST_MONEY
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.save import Bits, ByRow, Counts, Key, Number, Record, Row, Saved
from cartsmith.harness import CartError

GREAT_HARM = 999
OTHER_PARTIES = 8


class Field(NamedTuple):
    path: Path
    saved: object
    loaded: object
    name: str | None = None
    """The row that it stands for, where its key is only a place."""


class SaveCase:
    def __init__(self, name: str, draft: Draft, random: Random) -> None:
        self._name, self._draft, self._random = name, draft, random
        # A lock can leave a number more room than it asks for, and an own template can do as it likes.
        self._overfill = not draft.game.lock and not (draft.game.folder / OWN_TEMPLATES).is_dir()
        rules = draft.game.rules
        saved = [*rules.content.saved_place(), *rules.saved(), *rules.content.saved_variables()]
        self._fields = list(self._generate(saved, ()))
        self._wide: set[Path] = set()
        self.unsaved: list[Path] = []
        if isinstance(rules, AdventureRules):
            self._compare_with_a_camp(rules)

    def _compare_with_a_camp(self, rules: AdventureRules[Any, Any, Any, Any]) -> None:
        """Whatever else its heroes hold must come back too."""
        content = rules.content
        camp = rules.camp_after(content.route_to(list(content.encounters)[-1]), rules.ready_made())
        paths = {field.path for field in self._fields}
        held: dict[Path, object] = dict(leaves(lua_value(rules.camp_in_cart(camp))))
        could_hold = dict(held)
        for _ in range(OTHER_PARTIES):  # a player may take what the ready-made party never does
            other = replace(camp, party=[rules.any_hero(self._random) for _ in camp.party])
            could_hold.update(leaves(lua_value(rules.camp_in_cart(other))))
        self._wide = {path for path, value in could_hold.items() if isinstance(value, Wide)}
        self.unsaved = [path for path in could_hold if path not in paths]
        if "lasting_harm" in rules.mechanics() and not any(path[-1] == "hp_lost" for path in paths):
            self.unsaved.append(("hp_lost",))  # that camp is rested, so it holds none
        if self._name == "save:0":  # generated numbers fit their places, so only real ones can overflow
            held |= {path: GREAT_HARM for path in paths if path[-1] == "hp_lost"}
            if content.money:
                held["stock", len(content.goods)] = MOST_MONEY
            self._fields = [_as_held(field, held.get(field.path)) for field in self._fields]

    def tally(self, report: Report) -> None:
        report.saves += 1

    def run_on(self, subject: Subject) -> Mismatch | None:
        if not subject.has_screens:
            return None
        values = [field for field in self._fields if field.saved != {}]
        try:
            first = subject.switch_on()
            first.step()
            first.load("\n".join(f"{self._lua(f.path)}={self._literal(f.saved)}" for f in self._fields))
            first.call("save_game")
            second = subject.switch_on(first.cartdata)
            second.step()
            known = second.load("return saved_fingerprint()==fingerprint and fingerprint!=0")
            second.call("load_game")
            differences = [] if known else [Difference("can be continued", "yes", "no")]
            differences += [
                Difference(" ".join(map(str, path)), "kept", "not saved") for path in self.unsaved
            ]
            for field in values:
                where, wanted = self._lua(field.path), self._literal(field.loaded)
                if not second.load(f"return ({where} or false)==({wanted} or false)"):
                    found = second.load(f'local it={where} return type(it)=="table" and it.id or it')
                    differences.append(self._difference(field, found))
        except CartError as error:
            differences = [Difference.crash(error)]
        return Mismatch(subject.name, self._name, "saving and loading", differences) if differences else None

    def _generate(self, saved: Sequence[Saved], path: Path) -> Iterator[Field]:
        rows: dict[Key, str] = {}
        owners = [entry.key for entry in saved if isinstance(entry, ByRow)]
        for entry in saved:
            here = (*path, entry.key)
            match entry:
                case Number(_, size):
                    low, high = (0, 255) if size == 1 else (-LARGEST - 1, LARGEST)
                    number: int | Fraction = self._within(low, high if entry.most is None else entry.most)
                    if size == 4 and entry.most is None:
                        number += Fraction(self._random.randrange(65536), 65536)
                    over = 45 if size == 1 and number == 255 and self._overfill else 0
                    yield Field(here, (number + over) or None, number, entry.name)
                case Bits(_, name, start, most, least):
                    value = (
                        self._random.random() < 0.5 if isinstance(start, bool) else self._within(least, most)
                    )
                    yield Field(here, value, value, name)
                case Row(key, table):
                    ids = [row for row in self._draft.row_ids[table] if row in (entry.among or [row])]
                    place = self._within(1 if key in owners else 0, len(ids))
                    rows[key] = ids[place - 1] if place else ""
                    row = Ref(table, rows[key]) if place else None
                    yield Field(here, row, row)
                case Counts(key, table):
                    yield from self._generate([Record(key, entry.numbers(self._draft.row_ids[table]))], path)
                case Record(_, fields):
                    yield Field(here, {}, {})
                    yield from self._generate(fields, here)
                case ByRow(key, _, by_row):
                    yield from self._generate(by_row[rows[key]], path)

    def _within(self, low: int, high: int) -> int:
        return self._random.choice(
            [low, high, max(low, min(0, high)), *(self._random.randint(low, high) for _ in range(2))]
        )

    def _literal(self, value: object) -> str:
        return "nil" if value is None else self._draft.expression(value)

    def _lua(self, path: Path) -> str:
        return "_ENV" + "".join(f"[{self._literal(key)}]" for key in path)

    def _difference(self, field: Field, found: object) -> Difference:
        if isinstance(field.loaded, Ref):
            found = dict[object, str](enumerate(self._draft.row_ids[field.loaded.table], 1)).get(found, found)
        name = " ".join(map(str, field.path)) + (f" ({field.name})" if field.name else "")
        return Difference(
            name, *(in_words(it, wide=field.path in self._wide) for it in (field.loaded, found))
        )


def _as_held(field: Field, value: object) -> Field:
    return field._replace(saved=value, loaded=value) if isinstance(value, int | Fraction) else field
