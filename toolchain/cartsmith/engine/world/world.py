"""A game's world, read and found good."""

from typing import TYPE_CHECKING

from cartsmith.engine.world.atlas import Atlas

if TYPE_CHECKING:
    from cartsmith.engine.adventure import Adventure


class World(Atlas):
    def __init__(self, content: "Adventure") -> None:
        super().__init__(content)
        self.content = content
        self.start = content.start or ""
