"""In words: how much more would fit, and what to do when a game does not."""

from collections.abc import Iterator

from cartsmith.compiler.layouts import MORE_CARTS
from cartsmith.compiler.pack import Piece
from cartsmith.compiler.shares import largest
from cartsmith.compiler.shipment import CHARACTERS, COMPRESSED, TOKENS, Shipment
from cartsmith.compiler.spare import find_spare_memory
from cartsmith.compiler.volumes import chapter_room
from cartsmith.project.manifest import MOST_CARTS

PAGE_BYTES = 110  # a full page has about 160 letters, and English takes two thirds of a byte for each


def room_left(shipment: Shipment) -> int:
    """About how many more bytes of content the same carts would take."""
    draft, manifest = shipment.draft, shipment.draft.game.manifest
    if chapters := [volume.chapter for volume in shipment.volumes if volume.chapter]:
        return chapter_room(manifest.budget.compressed) - len(chapters[-1].data)
    memory = len(manifest.spare or find_spare_memory(draft.game))
    in_code = manifest.budget.compressed - max(small.compressed for small in shipment.minified)
    return max(in_code + memory - draft.bytes_in_memory, 0)


def room_in_words(shipment: Shipment) -> str:
    room, unused = room_left(shipment), shipment.draft.game.manifest.budget.carts - len(shipment.volumes)
    words = f"room for about {room:,} more bytes of content, or {room // PAGE_BYTES:,} full pages of text"
    return f"{words}, and budget.carts allows {unused} more" if unused > 0 else words


def is_short_of_bytes(shipment: Shipment) -> bool:
    return shipment.is_over(COMPRESSED) or shipment.is_over(CHARACTERS) or shipment.layout.left_over > 0


def _pieces_at_fault(shipment: Shipment) -> Iterator[Piece]:
    """None if all that is over is a cart of code alone."""
    for volume, spends in zip(shipment.volumes, shipment.cart_spending, strict=True):
        if shipment.layout.left_over or any(spend.complaint for spend in spends.values()):
            yield from (volume.chapter or shipment.draft).packed.pieces


def ways_out(shipment: Shipment) -> Iterator[str]:
    """Lines that follow the complaints."""
    game, ways = shipment.draft.game, []
    if left_over := shipment.layout.left_over:
        yield f"about {left_over:,} bytes of content are left over"
    if is_short_of_bytes(shipment):
        if blame := largest(_pieces_at_fault(shipment), game):
            yield from blame.splitlines()
            ways.append("shorten those")
        given, empty = game.manifest.spare, find_spare_memory(game)
        if len(shipment.volumes) == 1 and len(empty) > len(given):
            ways.append(f"set spare_memory = [{empty.start:#06x}, {empty.stop:#06x}], which nothing uses")
    if is_short_of_bytes(shipment) or shipment.is_over(TOKENS):
        ways.append("switch screens off under [features]")
        if game.manifest.budget.carts == 1:
            ways.append(MORE_CARTS)
    if game.manifest.budget.carts < len(shipment.volumes) <= MOST_CARTS:
        ways.append(f"set budget.carts = {len(shipment.volumes)}")
    if ways:
        yield "to make room:"
        yield from (f"  {way}" for way in ways)
