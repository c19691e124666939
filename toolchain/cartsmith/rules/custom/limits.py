"""What can be wrong with a custom game whose keys are each valid."""

import keyword
from collections.abc import Iterator, Sequence

from cartsmith.engine.content import LARGEST
from cartsmith.errors import Problem
from cartsmith.rules.custom.content import MOST_XP, POOLS, SLOTS, Content, Enemy, Member
from cartsmith.rules.custom.in_cart import member_id
from cartsmith.rules.custom.rulebook import Rulebook
from cartsmith.rules.custom.sheet import bare_stat

BUILT_IN = ("level", "hp", "mp")
MOST_ON_THE_SHEET = 12


def problems(book: Rulebook) -> Iterator[Problem]:
    content = book.content
    yield from _stats(content)
    yield from book.problems
    for name, item in content.items.items():
        if item.adds and item.kind not in SLOTS:
            yield Problem("only gear has this", key=f"items.{name}.adds", hint='make it kind = "charm"')
    for name, status in content.statuses.items():
        for stat in status.adds.keys() & POOLS:
            yield Problem("a status cannot change this", key=f"statuses.{name}.adds.{stat}")
    for name, enemy in content.enemies.items():
        yield from _enemy(enemy, content, f"enemies.{name}")
    if not book.problems:
        yield from _levels(book)
        if sum(abs(book.worth(name)) for name in content.statuses) * content.mosts["max_hp"] > 16 * LARGEST:
            yield Problem("tactics could not add up their worths", key="statuses", hint="lower some `worth`s")
        for name, party in content.parties.items():
            names = [member.name.lower() for member in party.members]
            for place, member in enumerate(party.members, 1):
                key = f"parties.{name}.members[{place}]"
                if member.name.lower() in names[: place - 1]:
                    yield Problem("two members have this name", key=f"{key}.name")
                elif (
                    member.was and [member_id(other) for other in party.members].count(member_id(member)) > 1
                ):
                    yield Problem("saves know another member by this name", key=f"{key}.was")
                yield from _member(member, book, key)


def _stats(content: Content) -> Iterator[Problem]:
    for name in content.stats:
        key = f"stats.{name}"
        if name in BUILT_IN:
            hint = "set levels.highest" if name == "level" else f"to change its range, list max_{name}"
            yield Problem("this is built in", key=key, hint=hint)
        elif not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
            hint = "use letters, digits and _, and no word of Python's such as def"
            yield Problem("a script could not name this", key=key, hint=hint)
        elif not content.stats[name].name and name in content.shown_stats and len(name) > 9:
            yield Problem("its id is too long to show", key=key, hint="give it a name of up to 9 letters")
        adds = [status.adds.get(name, 0) for status in content.statuses.values()]
        if content.mosts[name] + sum(map(abs, adds)) > LARGEST:
            yield Problem(
                f"statuses could together take it past {LARGEST:,}", key=key, hint="let them add less"
            )
    shown = content.shown_stats
    if len(shown) > MOST_ON_THE_SHEET and content.features.sheet:
        message = f"the sheet has room for {MOST_ON_THE_SHEET} stats, and there are {len(shown)}"
        yield Problem(message, key="stats", hint="give some hidden = true")


def _too_high(stat: str, value: int, content: Content, key: str, when: str = "") -> Iterator[Problem]:
    if value > content.mosts[stat]:
        hint = f"to allow it, set stats.{stat} = {{ most = {value} }}"
        yield Problem(f"is {value}{when}, and the most is {content.mosts[stat]}", key=key, hint=hint)


def _moves(abilities: Sequence[str], content: Content, key: str) -> Iterator[Problem]:
    rows = [content.abilities[name] for name in abilities]
    if all(row.cost or row.aim == "fallen" for row in rows):
        yield Problem("one must cost nothing, so that there is always a move", key=f"{key}.abilities")
    if len(set(abilities)) < len(abilities):
        yield Problem("an ability is listed twice", key=f"{key}.abilities")


def _never_affordable(abilities: Sequence[str], max_mp: int, content: Content, key: str) -> Iterator[Problem]:
    for name in abilities:
        if (cost := content.abilities[name].cost) > max_mp:
            message = f"max_mp is never more than {max_mp}, and {name} costs {cost}"
            yield Problem(message, key=f"{key}.stats", hint=f"give it max_mp = {cost} or more")


def _enemy(enemy: Enemy, content: Content, key: str) -> Iterator[Problem]:
    if not enemy.stats.get("max_hp"):
        yield Problem("needs a max_hp of 1 or more", key=f"{key}.stats")
    for stat, value in enemy.stats.items():
        yield from _too_high(stat, value, content, f"{key}.stats.{stat}")
    if enemy.money and not content.money:
        yield Problem("the game has no money", key=f"{key}.money", hint='add money = { name = "gold" }')
    if enemy.xp and not content.levels:
        hint = 'add levels = { highest = 10, xp = "10 * (level - 1)**2" }'
        yield Problem("the game has no levels", key=f"{key}.xp", hint=hint)
    yield from _moves(enemy.abilities, content, key)
    yield from _never_affordable(enemy.abilities, enemy.stats.get("max_mp", 0), content, key)


def _levels(book: Rulebook) -> Iterator[Problem]:
    needed = [book.xp(level) for level in range(1, book.content.highest_level + 1)] if book.xp else []
    for level, xp in enumerate(needed, 1):
        if not 0 <= xp <= MOST_XP:
            yield Problem(
                f"is {xp:,} at level {level}", key="levels.xp", hint=f"keep it from 0 to {MOST_XP:,}"
            )
            return
        if level > 1 and xp <= needed[level - 2]:
            message = f"is {xp} at level {level}, and {needed[level - 2]} at level {level - 1}"
            yield Problem(message, key="levels.xp", hint="it is the total, so it must rise with each level")
            return


def _member(member: Member, book: Rulebook, key: str) -> Iterator[Problem]:
    content = book.content
    highest = content.highest_level if content.levels else member.level
    if "max_hp" not in member.stats:
        yield Problem("needs a max_hp", key=f"{key}.stats")
    for field, level in {
        "level": member.level,
        **{f"learns.{n}": at for n, at in member.learns.items()},
    }.items():
        if level > highest:
            yield Problem(f"the highest level is {highest}", key=f"{key}.{field}", hint="see levels.highest")
    levels = range(1 if content.levels else highest, highest + 1)
    best = {
        stat: max((bare_stat(member, stat, level, book), -level) for level in levels)
        for stat in content.mosts
    }
    for stat, value in member.stats.items():
        when = f" at level {-best[stat][1]}" if isinstance(value, str) else ""
        yield from _too_high(stat, best[stat][0], content, f"{key}.stats.{stat}", when)
        if isinstance(value, str) and book.growth[value].span.low < -content.mosts[stat]:
            yield Problem("may fall far below 0", key=f"{key}.stats.{stat}", hint="use max(0, ...)")
    for slot in SLOTS:
        if (item := getattr(member, slot)) and content.items[item].kind != slot:
            yield Problem(f"'{item}' has kind = \"{content.items[item].kind}\"", key=f"{key}.{slot}")
    for name in member.learns.keys() & member.abilities:
        yield Problem("is known from the start", key=f"{key}.learns.{name}")
    yield from _moves(member.abilities, content, key)
    gear = sum(max(item.adds.get("max_mp", 0), 0) for item in content.items.values())
    yield from _never_affordable([*member.abilities, *member.learns], best["max_mp"][0] + gear, content, key)
