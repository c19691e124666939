"""How each party fares over the whole road."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from cartsmith.balance.tally import GOOD, Matchup, Tally
from cartsmith.engine.campaign import Campaign


@dataclass(frozen=True)
class Journey:
    """A party's safest route, played well."""

    party: str
    route: Sequence[str]
    """Its fights."""
    unbeaten: float
    """The chance of winning each of them at the first try."""
    hardest: str
    hardest_wins: float


def journeys(
    campaign: Campaign,
    fights: Sequence[str],
    table: Mapping[Matchup, Tally],
    way: Sequence[str] | None = None,
) -> list[Journey]:
    """One for each party that played every fight. A world has one `way` in place of routes."""
    wins: dict[str, dict[str, float]] = {}
    for matchup, tally in table.items():
        if matchup.player == GOOD:
            wins.setdefault(str(matchup.party), {})[matchup.encounter] = tally.wins.value
    found = []
    for party, own in wins.items():
        if len(own) == len(fights):
            route = _safest(campaign, own) if way is None else [name for name in way if name in own]
            unbeaten = prod(own[name] for name in reversed(route))
            if route:
                hardest = min(route, key=own.__getitem__)
                found.append(Journey(party, route, unbeaten, hardest, own[hardest]))
    return found


def _safest(campaign: Campaign, wins: Mapping[str, float]) -> list[str]:
    onwards: dict[str, tuple[float, list[str]]] = {}
    for name in reversed(campaign.road()):
        routes = (onwards[later] for later in campaign.encounters[name].next)
        chance, route = max(routes, key=lambda found: found[0], default=(1.0, []))
        onwards[name] = (chance * wins[name], [name, *route]) if name in wins else (chance, route)
    return onwards[next(iter(campaign.encounters))][1]
