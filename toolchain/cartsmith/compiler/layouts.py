"""The ways in which a game might go into carts, from the plainest. Only minifying tells which one fits."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from cartsmith.cart import MAX_CHARACTERS, MAX_TOKENS
from cartsmith.cart.names import NAME
from cartsmith.cart.source import Source
from cartsmith.compiler.budget import OPENING, Spend, tokens_by_part
from cartsmith.compiler.build import OWN_CODE, Draft
from cartsmith.compiler.chapters import Chapter, Divider
from cartsmith.compiler.itinerary import Itinerary, itinerary
from cartsmith.compiler.pack import TooLarge
from cartsmith.compiler.shares import largest
from cartsmith.compiler.spare import find_spare_memory, with_spare_memory
from cartsmith.compiler.values import Value
from cartsmith.compiler.volumes import Binder, Volume, chapter_room
from cartsmith.errors import Failure
from cartsmith.project import Game
from cartsmith.project.manifest import MOST_CARTS

MORE_CARTS = "let the game take more carts, as with budget.carts = 4"
MOST_IN_CODE = 10_000  # compressed bytes of content; beside more, no stage of a game would fit
LEAST_BYTES_A_TOKEN = 1.35  # the templates' code compresses to between 1.4 and 1.6
_NOT_NAMES = re.compile(r'--.*|"(?:\\.|[^"\\\n])*"|(?<!\.)\.\w+')


@dataclass(frozen=True)
class Layout:
    draft: Draft
    """The whole program, before any of it is left out of a cart."""
    volumes: Sequence[Volume]
    found_spare: range | None = None
    """Memory that the build took for content without being told to."""
    left_over: int = 0
    """Roughly the bytes of content for which `budget.carts` has no room."""

    @cached_property
    def parts(self) -> dict[str, int]:
        """Tokens by tab."""
        first = tokens_by_part(self.volumes[0].cart.code)
        return dict(self.draft.parts) | {
            name: used for name, used in first.items() if name not in self.draft.parts
        }

    def spending(self, volume: Volume) -> list[Spend]:
        return [
            Spend("tokens", volume.tokens, MAX_TOKENS, self.draft.game.manifest.budget.tokens),
            Spend("characters", len(volume.cart.code), MAX_CHARACTERS),
        ]

    @property
    def has_room_for_code(self) -> bool:
        return not any(spend.complaint for volume in self.volumes for spend in self.spending(volume))

    @property
    def content_in_code(self) -> float:
        """The least that it can compress to."""
        return len(zlib.compress(self.draft.packed.data[self.draft.bytes_in_memory :])) * 0.95

    @property
    def might_fit(self) -> bool:
        """False where minifying would be a waste of time."""
        budget = self.draft.game.manifest.budget
        tokens = max(volume.tokens for volume in self.volumes) - sum(
            self.parts.get(name, 0) for name in (OWN_CODE, OPENING)
        )
        is_small = self.content_in_code + tokens * LEAST_BYTES_A_TOKEN <= budget.compressed
        return self.has_room_for_code and is_small and len(self.volumes) <= budget.carts


def promising_layouts(game: Game, encounter: str | None = None) -> Iterator[Layout]:
    """Those that might fit, and the last in any case. Raises `Failure` if none can even be made."""
    passed_over = None
    for layout in _layouts(game, encounter):
        passed_over = None if layout.might_fit else layout
        if not passed_over:
            yield layout
    if passed_over:
        yield passed_over


def _layouts(game: Game, encounter: str | None) -> Iterator[Layout]:
    name = game.name + ("" if encounter is None else ".encounter")
    whole: list[Layout] = []
    refusal = None
    for found in _spare_choices(game):
        try:
            draft = Draft(with_spare_memory(game, found) if found else game, encounter=encounter)
            whole.append(Layout(draft, [Volume(name, Source(draft.cart, draft.kept_names))], found))
        except TooLarge as error:
            refusal = error
            continue
        yield whole[-1]
        if game.manifest.budget.carts == 1 and whole[-1].volumes[0].tokens > game.manifest.budget.tokens:
            return  # spare memory saves no tokens
    if game.manifest.budget.carts > 1:
        # Each code cart would hold all of the content, with only some of the code.
        if whole and not whole[-1].has_room_for_code and whole[-1].content_in_code < MOST_IN_CODE:
            draft = Draft(whole[-1].draft.game, encounter=encounter, linked=True)
            binder = Binder(draft, name, itinerary(draft))
            yield Layout(draft, binder.bind(_fewest_code_carts(binder, draft)), whole[-1].found_spare)
        yield shelved_layout(game, name, encounter)
    elif refusal and not whole:
        blame = [largest(refusal.pieces, game)] if refusal.pieces else []
        raise Failure("\n".join([str(refusal), *blame, f"to make room, {MORE_CARTS}"]))


def shelved_layout(game: Game, name: str, encounter: str | None = None) -> Layout:
    """With all content in content carts, which leaves the code carts' memory to the art."""
    draft, budget = Draft(game, encounter=encounter, linked=True, shelved=True), game.manifest.budget
    plan = itinerary(draft)
    binder = Binder(draft, name, plan)
    code_carts = _fewest_code_carts(binder, draft)
    divider, room = divider_for(draft, plan), chapter_room(budget.compressed)
    chapters = [_within(room, chapter, game) for chapter in islice(divider.chapters(room), MOST_CARTS)]
    placed = sum(len(chapter.scenes) for chapter in chapters[: max(budget.carts - len(code_carts), 0)])
    return Layout(
        draft, binder.bind(code_carts, chapters), left_over=divider.size_of(divider.scenes[placed:])
    )


def divider_for(draft: Draft, plan: Itinerary) -> Divider:
    named = {*NAME.findall(_NOT_NAMES.sub(" ", draft.cart.code)), *_looked_up(draft)}
    return Divider(draft.content, plan.scenes, plan.paging, named)


def _looked_up(draft: Draft) -> Iterator[str]:
    """The save and scripts find tables by their names. A key of the same name is no such thing."""

    def within(value: Value) -> Iterator[str]:
        if isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                yield from within(part)
        elif isinstance(value, str):
            yield value

    return within([*draft.content.top.values(), *draft.content.rows.values()])


def _spare_choices(game: Game) -> Iterator[range | None]:
    yield None
    if not game.manifest.spare_memory and (found := find_spare_memory(game)):
        yield found


def _fewest_code_carts(binder: Binder, draft: Draft) -> list[Volume]:
    for split in binder.itinerary.splits:
        volumes = binder.code_carts(split)
        if Layout(draft, volumes).has_room_for_code:
            break
    return volumes


def _within(room: int, chapter: Chapter, game: Game) -> Chapter:
    if (size := len(chapter.data)) > room:
        raise Failure(
            f"content for '{chapter.scenes[0].name}': {size:,} bytes is {size - room:,} over the {room:,} "
            f"that a content cart holds\n{largest(chapter.packed.pieces, game)}\n"
            "more carts would not help: shorten that part, or what all parts share"
        )
    return chapter
