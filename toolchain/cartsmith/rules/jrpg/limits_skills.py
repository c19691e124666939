"""What is wrong with skills, statuses and trees whose fields are each valid."""

from collections.abc import Iterator

from cartsmith.errors import Problem
from cartsmith.rules.jrpg.rulebook import Move, Rulebook


def problems(book: Rulebook) -> Iterator[Problem]:
    yield from _skills(book)
    yield from _trees(book)


def _skills(book: Rulebook) -> Iterator[Problem]:
    content = book.content
    attack = content.skills[content.attack]
    if attack.aim != "foe" or attack.needs or attack.ranks[0].sp or any(rank.tp for rank in attack.ranks):
        yield Problem(
            "the plain attack must always be possible",
            key="attack",
            hint='aim = "foe", with no tp, no needs and a free first rank',
        )
    for name, skill in content.skills.items():
        if skill.weapon and skill.aim != "foe":
            yield Problem("a weapon attack is aimed at a foe", key=f"skills.{name}.aim")
        said = set()
        for number, move in enumerate(book.ranks[name], 1):
            for field, complaint in _rank_complaints(move, book):
                if complaint not in said:  # later ranks keep the fault
                    said.add(complaint)
                    yield Problem(complaint, key=f"skills.{name}.ranks[{number}].{field}")
    for name, status in content.statuses.items():
        if status.kind == "boon" and (status.affects == "turn" or status.scales):
            yield Problem("only an ailment can cost a turn, or scale", key=f"statuses.{name}")
        elif status.affects == "turn" and status.scales == "amount":
            yield Problem("a lost turn has no amount to scale", key=f"statuses.{name}.scales")


def _rank_complaints(move: Move, book: Rulebook) -> Iterator[tuple[str, str]]:
    skill, rank = move.skill, move.rank
    if skill.aim == "passive":
        for field in "tp", "power", "everyone", "cures", "status", "script", "effect":
            if getattr(rank, field):
                yield field, f"a passive skill has no {field}"
        return
    for field in "adds", "initiative":
        if getattr(rank, field):
            yield field, f"only a passive skill has {field}"
    if skill.weapon and rank.power:
        yield "power", "a weapon attack has no power"
    if skill.aim == "fallen" and not (rank.power or rank.script):
        yield "power", "a skill aimed at the fallen must heal them"
    elif not (skill.weapon or rank.power or rank.status or rank.cures or rank.script or rank.effect):
        yield "power", "it does nothing: give it power, a status, a cure or a script"
    if rank.cures and skill.aim == "foe":
        yield "cures", "only an ally can be cured"
    if rank.status:
        status = book.content.statuses[rank.status]
        if (status.kind == "ailment") != (skill.aim == "foe"):
            yield "status", "ailments are for foes, and boons for allies"
        if status.affects != "turn" and not rank.amount:
            yield "amount", f"{rank.status} needs an amount"


def _trees(book: Rulebook) -> Iterator[Problem]:
    skills = book.content.skills
    for name, tree in book.content.trees.items():
        for place, skill in enumerate(tree.skills):
            needs, rank = skills[skill].needs, skills[skill].needs_rank
            if needs and needs not in tree.skills[:place]:
                yield Problem(f"{skill} needs {needs}, which must come before it", key=f"trees.{name}.skills")
            elif needs and rank > len(skills[needs].ranks):
                yield Problem(f"{needs} has no rank {rank}", key=f"skills.{skill}.needs_rank")
