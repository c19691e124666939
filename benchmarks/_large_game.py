"""Generates road games of any length from the bms starter, for the benchmarks and tests of several carts."""

import re
import shutil
from itertools import accumulate
from pathlib import Path
from random import Random

from cartsmith.project.rule_sets import find_rule_set, rule_set_ids

PAGE_LETTERS = 130
STOPS_IN_AN_AREA = 15


class Writer:
    """English-like text: the words of the sample games, as often as they occur there."""

    def __init__(self, seed: int = 0) -> None:
        files = [
            path
            for name in rule_set_ids()
            for path in sorted(find_rule_set(name).folders.sample.glob("*.toml"))
        ]
        prose = " ".join(re.findall(r'"([^"\n]{30,})"', "".join(path.read_text("utf-8") for path in files)))
        self._words, self._random = re.findall(r"\b[a-z]{1,12}\b[.,]?", prose.lower()), Random(seed)

    def text(self, letters: int) -> str:
        words = self._random.choices(self._words, k=letters)
        ends = accumulate(len(word) + 1 for word in words)
        return " ".join(word for word, end in zip(words, ends, strict=True) if end <= letters + 1)

    def pages(self, letters: int) -> list[str]:
        pages: list[str] = []
        while (left := letters - sum(map(len, pages))) > 0:
            pages.append(self.text(max(min(left + 4, PAGE_LETTERS), 20)))
        return pages


def _starter_without_fights(folder: Path) -> str:
    """Copies it there, and returns the TOML to add to."""
    shutil.copytree(find_rule_set("bms").folders.starter, folder, ignore=shutil.ignore_patterns("build"))
    toml = (folder / "game.toml").read_text("utf-8")
    return re.sub(r"(?ms)^\[(encounters\.|budget|\[targets).*?(?=^\[|\Z)", "", toml)


def write_game(folder: Path, *, stops: int, letters: int, budget: str = "carts = 8", top: str = "") -> Path:
    """Each stop has an enemy of its own, and every tenth offers a choice of routes."""
    toml, writer = _starter_without_fights(folder), Writer()
    for stop in range(stops):
        area = stop // STOPS_IN_AN_AREA
        if stop % STOPS_IN_AN_AREA == 0:
            toml += f'[areas.land{area}]\nname = "Land {area}"\n'
            toml += (
                f'backdrop = [["rectfill", 0, 0, 127, 79, {area % 5 + 1}], ["circfill", {area}, 20, 8, 10]]\n'
            )
        stats = f"max_hp = {20 + stop}, accuracy = {20 + stop % 9}, force = 20, defence = {stop % 7}"
        toml += f'[enemies.foe{stop}]\nname = "Foe {stop}"\nsprite = {8 + stop % 3 * 2}\n'
        toml += f"stats = {{ {stats}, resistance = 10, tactics = 10 }}\n"
        ahead = [f"stop{later}" for later in range(stop + 1, min(stop + 2 + (stop % 10 == 9), stops))]
        toml += f'[encounters.stop{stop}]\nname = "Stop {stop}"\narea = "land{area}"\nnext = {ahead}\n'
        toml += f'about = "{writer.text(45)}"\nenemies = ["foe{stop}"]\n'
        half = (letters // stops - 40) // 2
        toml += f"intro = {writer.pages(half)}\noutro = {writer.pages(half)}\n"
    (folder / "game.toml").write_text(f"{top}\n{toml}\n[budget]\n{budget}\n", "utf-8")
    return folder


def write_world(folder: Path, *, maps: int, letters: int, budget: str = "carts = 8", top: str = "") -> Path:
    """A row of rooms. In each, someone talks and starts a fight, then sends the party on and talks again."""
    toml, writer = _starter_without_fights(folder), Writer()
    toml += '[tiles]\n"#" = { sprite = 32, solid = true }\n"." = { colour = 3 }\n'
    toml += "[variables]\ntalks = { start = 0, most = 255 }\n"
    for room in range(maps):
        pages = [f"say({page!r})" for page in writer.pages(letters // maps)]
        onward = f'go("room{room + 1}.door")' if room + 1 < maps else "finish()"
        script = [
            "luck = roll(6)",
            *pages[1:],
            f'fight("foe{room}")',
            onward,
            pages[0],
            "talks += min(luck, 1)",
        ]
        toml += f'[areas.land{room}]\nname = "Land {room}"\n'
        toml += f'[enemies.foe{room}]\nname = "Foe {room}"\nsprite = 8\nstats = {{ max_hp = {5 + room}, '
        toml += "accuracy = 20, force = 20, defence = 0, resistance = 10, tactics = 10 }\n"
        toml += f'[encounters.foe{room}]\nname = "Foe {room}"\narea = "land{room}"\nenemies = ["foe{room}"]\n'
        toml += f'[maps.room{room}]\nname = "Room {room}"\narea = "land{room}"\nfloor = "."\n'
        toml += 'rows = """\n######\n#@h..#\n#....#\n######\n"""\n'
        toml += f'[maps.room{room}.things]\ndoor = {{ at = "@" }}\n'
        toml += f'[maps.room{room}.things.host]\nat = "h"\nsprite = 8\n'
        toml += 'script = """\n' + "\n".join(script if room + 1 < maps else script[1:-2]) + '\n"""\n'
    toml = f'start = "room0.door"\nwalker = 14\n{top}\n{toml}\n[budget]\n{budget}\n'
    (folder / "game.toml").write_text(toml, "utf-8")
    return folder
