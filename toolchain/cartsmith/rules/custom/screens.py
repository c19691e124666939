"""The content that only the screens read."""

from cartsmith.engine.content import Ref
from cartsmith.rules.custom.mechanics import changing_stats
from cartsmith.rules.custom.rulebook import Rulebook


def tables(book: Rulebook) -> dict[str, object]:
    lists = {"shown_stats": book.content.shown_stats if book.content.features.sheet else None}
    lists["changing_stats"] = changing_stats(book) or None
    return {name: stats and [Ref("stats", stat) for stat in stats] for name, stats in lists.items()}
