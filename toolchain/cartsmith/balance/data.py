"""The report as JSON. Rates are shares from 0 to 1; docs/json.md lists the fields."""

from dataclasses import asdict
from typing import Any

from cartsmith.balance import wording
from cartsmith.balance.run import Report
from cartsmith.balance.targets import Verdict

OUTCOMES = ("won", "lost", "fled", "draw")


def as_data(report: Report) -> Any:
    encounters = report.game.rules.content.encounters
    fights = [
        {
            "encounter": matchup.encounter,
            "boss": encounters[matchup.encounter].boss,
            "strength": report.strength(matchup.encounter),
            "party": matchup.party,
            "player": matchup.player,
            "battles": tally.battles,
            **{outcome: tally.outcomes[outcome] for outcome in OUTCOMES},
            "wins": asdict(tally.wins),
            "rounds": asdict(tally.rounds),
            "hp_left": tally.hp_left,
        }
        for matchup, tally in report.table.items()
    ]
    suggestions = [
        {
            "encounter": found.encounter,
            "strength": found.strength,
            "met": found.met,
            "targets": list(map(_target, found.verdicts)),
            "toml": wording.toml(found, report.strength(found.encounter)),
        }
        for found in report.suggestions
    ]
    return _rounded(
        {
            "ok": not report.missed,
            "seed": report.plan.seed,
            "battles": report.battles,
            "fights": fights,
            "journeys": list(map(asdict, report.journeys)),
            "targets": list(map(_target, report.verdicts)),
            "suggestions": suggestions,
            "sweep": report.sweep and asdict(report.sweep),
            "abilities": list(map(asdict, report.abilities)),
        }
    )


def _target(verdict: Verdict) -> dict[str, object]:
    goal = verdict.goal
    return {
        "encounter": goal.matchup.encounter,
        "party": goal.matchup.party,
        "player": goal.matchup.player,
        "measure": goal.measure,
        "range": [goal.low, goal.high],
        "found": asdict(verdict.found),
        "met": verdict.met,
        "close": verdict.close,
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_rounded, value))
    return round(value, 6) if isinstance(value, float) else value
