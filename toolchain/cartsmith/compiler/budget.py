"""What a cart spends, against PICO-8's limits and the game's own budgets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cartsmith.cart import TAB_BREAK, count_tokens

OPENING = "opening"


@dataclass(frozen=True)
class Spend:
    name: str
    used: int
    limit: int | None = None
    """PICO-8's."""
    budget: int | None = None
    """The game's."""

    @property
    def complaint(self) -> str | None:
        for most, whose in (self.limit, "PICO-8's limit"), (self.budget, "the budget"):
            if most is not None and self.used > most:
                return f"{self.name}: {self.used:,} is {self.used - most:,} over {whose} of {most:,}"
        return None


def tokens_by_part(code: str) -> dict[str, int]:
    """Each tab is a part, named by its opening comment. The first tab holds the title, and seldom code."""
    first, *tabs = code.split(TAB_BREAK)
    parts = {OPENING: tokens} if (tokens := count_tokens(first)) else {}
    for tab in tabs:
        named = re.match(r"-- *(.*\S)", tab)
        name = named[1] if named else "unnamed"
        parts[name] = parts.get(name, 0) + count_tokens(tab)
    return parts


def growth(parts: Mapping[str, int], before: Mapping[str, int] | None, *, name_largest: bool) -> str:
    """Where to look for the cause of a missed budget."""
    if grown := [
        f"{name} by {used - before.get(name, 0):,}"
        for name, used in parts.items()
        if before and used > before.get(name, 0)
    ]:
        return f"since the last build, these parts grew: {', '.join(grown)} tokens"
    if not name_largest:
        return ""
    largest = max(parts, key=lambda name: parts[name])
    if before:
        return "no part has more tokens than in the last build, so look at the content and the budgets"
    return f"no earlier build to compare with; the largest part is {largest}, at {parts[largest]:,} tokens"
