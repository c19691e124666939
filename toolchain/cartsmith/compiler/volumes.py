"""The carts of a game that takes several: code carts play, and content carts hold a chapter each."""

import re
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import SimpleNamespace

from cartsmith.cart import BLANK_ROM, TAB_BREAK, Cart
from cartsmith.cart.model import SECTIONS
from cartsmith.cart.names import NAME
from cartsmith.cart.source import BLANK, Source
from cartsmith.compiler.budget import tokens_by_part
from cartsmith.compiler.build import OWN_CODE, Draft
from cartsmith.compiler.chapters import START, Chapter
from cartsmith.compiler.itinerary import Itinerary
from cartsmith.compiler.prune import Program, with_code
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput
from cartsmith.project import Game

TICKET = {
    "game": 0x4400,
    "build": 0x4404,
    "chapter": 0x4408,
    "kept_save": 0x4410,
    "state": 0x4510,
    "luggage": 0x4610,
}
"""What crosses, in memory that a load leaves alone. A head start has its save below."""
CONTENT_MEMORY = (
    slice(0, SECTIONS["gff"].stop),
    SECTIONS["sfx"],
)  # a .p8 need not keep every bit of the music
FAKE08_PROBE = "__getlualine"
"""Every cart of a game of several calls it, in engine/open_cart.lua.j2."""
CONTENT_CART_CODE = 900  # compressed bytes
WORST_COMPRESSION = 1.05


class _Blanks:
    """For templates: `blanks.suffix` is a blank called suffix."""

    def __getitem__(self, name: str) -> str:
        return BLANK % name


@dataclass(frozen=True)
class Volume:
    """One cart of a game."""

    name: str
    """Of its files, without the suffix."""
    source: Source
    stages: Sequence[str] = ()
    absent: Collection[str] = ()
    """The globals that only other carts have."""
    chapter: Chapter | None = None

    @cached_property
    def cart(self) -> Cart:
        """The readable cart."""
        return self.source.readable()

    @property
    def stamps(self) -> str:
        """Of the build and of each chapter, as a code cart lists them."""
        return (self.source.blanks or {}).get("stamps", "")

    @cached_property
    def tokens(self) -> int:
        return sum(tokens_by_part(self.source.cart.code).values())


def chapter_room(compressed: int) -> int:
    """The bytes that a content cart holds, when its code may take that many."""
    in_memory = sum(span.stop - span.start for span in CONTENT_MEMORY)
    return in_memory + max(int((compressed - CONTENT_CART_CODE) / WORST_COMPRESSION), 0)


class Binder:
    """Makes the volumes of one draft, whose content is either in every code cart or shelved in chapters."""

    def __init__(self, draft: Draft, name: str, itinerary: Itinerary) -> None:
        self._draft, self._name, self.itinerary = draft, name, itinerary
        if not name.isascii() or not name.isprintable():
            hint = "give the game's folder a name in plain ASCII"
            raise BadInput.of("a cart cannot load others of this name", file=draft.game.folder, hint=hint)
        self._context = {
            "cart_name": name,
            "cart_ids": [cart_id.removeprefix("#") for cart_id in draft.game.manifest.cart_ids],
            "game_stamp": hexadecimal(game_stamp(draft.game)),
            "ticket": SimpleNamespace(**{key: f"{address:#x}" for key, address in TICKET.items()}),
            "blanks": _Blanks(),
            "carried": itinerary.carried,
            "campaign_template": itinerary.template,
        }

    def code_carts(self, split: Sequence[Sequence[str]]) -> list[Volume]:
        homes = {stage: number for number, stages in enumerate(split, 1) for stage in stages}
        volumes = []
        for number, stages in enumerate(split, 1):
            context = {**self._context, "this_cart": number, "code_carts": len(split), "homes": homes}
            first = self._draft.render("engine/arrival.lua.j2", **context)
            last = self._draft.render("engine/crossing.lua.j2", **context, stages=stages)
            cart, absent = (
                self._pruned(stages, last) if len(split) > 1 else (self._draft.cart, frozenset[str]())
            )
            *heading, tabs = cart.code.split(TAB_BREAK, 1)
            cart = with_code(cart, TAB_BREAK.join([*heading, first.rstrip("\n"), tabs]))
            cart = replace(cart, code=cart.code.rstrip("\n") + TAB_BREAK + last)
            keep = {*self._draft.kept_names, *self.itinerary.carried, *self._draft.row_ids, FAKE08_PROBE}
            keep.update(re.findall(r'{"(\w+)",', last))  # steps of scripts
            # Only the names that matter, or one word of the story would have the code minified again.
            keep &= set(NAME.findall(cart.code))
            volumes.append(
                Volume(cart_name(self._name, number), Source(cart, keep), stages=stages, absent=absent)
            )
        return volumes

    def bind(self, code_carts: Sequence[Volume], chapters: Sequence[Chapter] = ()) -> list[Volume]:
        """All the volumes, with the stamps by which they know each other."""
        stamps = [chapter.stamp for chapter in chapters]
        sources = b"".join(volume.cart.code.encode() + volume.cart.rom for volume in code_carts)
        build = zlib.crc32(sources + repr(stamps).encode())
        blanks = {"stamps": ",".join(map(hexadecimal, [build, *stamps]))}
        # A letter for each scene, from A for the first chapter.
        letters = {scene: chr(65 + at) for at, chapter in enumerate(chapters) for scene in chapter.scenes}
        for scene in sorted(letters, key=lambda scene: scene.number):
            blanks[scene.kind] = blanks.get(scene.kind, "") + letters[scene]
        return [
            *(replace(volume, source=replace(volume.source, blanks=blanks)) for volume in code_carts),
            *(self._content_cart(number, one) for number, one in enumerate(chapters, len(code_carts) + 1)),
        ]

    def _content_cart(self, number: int, chapter: Chapter) -> Volume:
        rom, rest, copies = bytearray(BLANK_ROM), chapter.data, []
        for span in CONTENT_MEMORY:
            if piece := rest[: span.stop - span.start]:
                rom[span.start : span.start + len(piece)] = piece
                copies.append((span.start, len(piece), START + len(chapter.data) - len(rest)))
                rest = rest[len(piece) :]
        code = self._draft.render(
            "engine/content_cart.lua.j2",
            **self._context,
            this_cart=number,
            copies=copies,
            rest=rest.decode("latin-1"),
            rest_place=START + len(chapter.data) - len(rest),
        )
        cart = Cart(code, bytes(rom), self._draft.cart.label)
        return Volume(cart_name(self._name, number), Source(cart, [FAKE08_PROBE], {}), chapter=chapter)

    def _pruned(self, stages: Collection[str], crossing: str) -> tuple[Cart, frozenset[str]]:
        draft, rules = self._draft, self._draft.game.rules
        cut = [name for stage, own in self.itinerary.stages.items() if stage not in stages for name in own]
        wanted = {*draft.content.names, "saved_fingerprint"}
        if (
            self.itinerary.scripted not in stages
            and isinstance(rules, AdventureRules)
            and rules.scripts_in_cart
        ):
            wanted -= rules.scripts_in_cart.functions.difference(rules.script_functions())
        wanted.update(NAME.findall(re.sub("--.*", "", crossing)))
        if "battle" in stages:  # the check's battles are played here
            wanted.update(NAME.findall(re.sub("--.*", "", draft.check_driver)))
        return self._program.without(cut, wanted)

    @cached_property
    def _program(self) -> Program:
        cart = self._draft.cart

        def tab(name: str) -> range:
            found = re.search(rf"{TAB_BREAK}-- {name}\n.*?(?={TAB_BREAK}|\Z)", cart.code, re.DOTALL)
            return range(*found.span()) if found else range(len(cart.code), len(cart.code))

        return Program(cart, range(tab(OWN_CODE).start), tab("area art"))


def cart_name(first: str, number: int) -> str:
    return first + (f"_{number}" if number > 1 else "")


def is_one_of_several(cart: Cart) -> bool:
    return FAKE08_PROBE in cart.code


def is_content_cart(cart: Cart) -> bool:
    """By its heading, which minifying leaves."""
    return any(re.fullmatch(r"-- cart \d+: content", line) for line in cart.heading[1:])


def game_stamp(game: Game) -> int:
    """Tells this game's ticket from whatever another has left in memory."""
    return zlib.crc32(game.manifest.cartdata_id.encode()) or 1


def hexadecimal(stamp: int) -> str:
    """As peek4 gives it."""
    return f"0x{stamp >> 16:04x}.{stamp & 0xFFFF:04x}"
