"""The subjects of a check for a game of several carts: each cart by itself, and then all of them in play."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cartsmith.cart import Cart
from cartsmith.check.cases import BattleCase, FormulaCase
from cartsmith.check.on_core import CoreSubject
from cartsmith.check.playthrough import PlayCase
from cartsmith.check.subject import A_HANG, Subject
from cartsmith.compiler import Draft, Shipment
from cartsmith.compiler.chapters import START
from cartsmith.compiler.joined import arrived
from cartsmith.compiler.volumes import Volume
from cartsmith.harness import CartError, Console

_WATCH_FOR_ABSENT = """
local absent={%s}
setmetatable(_ENV,{__index=function(_,name) if(absent[name]) went_elsewhere=true end})
"""


def subjects_of(
    shipment: Shipment, sets: Iterable[Mapping[str, Cart]], core: Path | None
) -> Iterator[Subject]:
    """Each set has a cart for each volume. Raises `CartError` if a content cart's chapter is wrong."""
    draft, volumes = shipment.draft, shipment.volumes
    for files in sets:
        for number, (volume, name) in enumerate(zip(volumes, files, strict=True), 1):
            if volume.chapter:
                _check_chapter(name, files[name], volume.chapter.data)
                continue
            if volume.stamps not in files[name].code:
                raise CartError(f"{name} is not from a build of this game as it stands. Build it again.")
            cart = arrived(draft, volumes, number, files[name])
            if "battle" not in volume.stages:
                yield _OutsideBattle(name, cart, draft, volume)
            else:
                subject = _CodeCartOnCore(name, cart, draft, core) if core else _CodeCart(name, cart, draft)
                subject.absent = volume.absent
                yield subject
        yield _AllInPlay(files, draft)


def _check_chapter(name: str, cart: Cart, data: bytes) -> None:
    if Console(cart, drawing=False).peek(START, len(data)) != data:
        raise CartError(f"{name} does not hold this game's content. Build it again.")


class _CodeCart(Subject):
    absent: Collection[str] = ()
    """The globals that it has no use for."""

    def takes(self, case: object) -> bool:
        if isinstance(case, FormulaCase):
            return f"calc_{case.name}" not in self.absent
        return not isinstance(case, PlayCase)


class _CodeCartOnCore(_CodeCart, CoreSubject):
    pass


class _OutsideBattle(_CodeCart):
    """It has only some of the rules. The cart that fights has them all."""

    def __init__(self, name: str, cart: Cart, draft: Draft, volume: Volume) -> None:
        super().__init__(name, cart, draft)
        self.absent = volume.absent
        self._console.load(_WATCH_FOR_ABSENT % "".join(f"{name}=true," for name in volume.absent), "check")

    def takes(self, case: object) -> bool:
        return super().takes(case) and not isinstance(case, BattleCase)

    def trial(self, arguments: str) -> Sequence[object]:
        self._console.load("went_elsewhere=false", "check")
        with suppress(CartError):
            if not (differences := super().trial(arguments)):
                return differences
        return () if self.evaluate("went_elsewhere") else super().trial(arguments)


class _AllInPlay(Subject):
    """Its rules have been put to its code carts, so it is never switched on but to be played."""

    def __init__(self, files: Mapping[str, Cart], draft: Draft) -> None:
        first, *_, last = files
        self.name, self.cart, self.draft, self._files = f"{first} to {last}", files[first], draft, files

    def switch_on(self, save: Sequence[float] | None = None, *, seed: int = 0) -> Console:
        return Console(self.cart, drawing=False, carts=self._files, cartdata=save, seed=seed, limits=A_HANG)

    @property
    def has_screens(self) -> bool:
        return True

    def takes(self, case: object) -> bool:
        return isinstance(case, PlayCase)
