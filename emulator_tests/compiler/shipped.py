"""Games of several carts, in the harness."""

from cartsmith.compiler.layouts import shelved_layout
from cartsmith.harness import Console
from cartsmith.project import load_game

SMALL_CARTS = "carts = 8\ncompressed = 1000"
"""Content carts then hold only what fits in memory, so that less text fills several."""


def volumes_of(folder, **start):
    """With content carts, whether or not it needs them, and without minifying."""
    return shelved_layout(load_game(folder), folder.name, **start).volumes


def files_of(volumes):
    return {f"{volume.name}.p8": volume.cart for volume in volumes}


def switch_on(files, first=0, *, fights="true", **options):
    """`fights` is Lua for how each one ends, at once. With None they are played."""
    console = Console(list(files.values())[first], carts=files, **options)
    if fights:
        quick = (
            f'if(play_encounter) function play_encounter(met) printh("fight "..met.name) return {fights} end'
        )
        console.on_start(lambda: console.load(quick))
    return console


def shown(console):
    return " ".join(dict.fromkeys(line.text for line in console.text))


def until(console, words, press="o", most=400):
    """Presses a button until those words show. Returns every screen on the way."""
    screens = []
    for _ in range(most):
        console.step(2)
        screens.append(shown(console))
        if words in screens[-1]:
            return screens
        console.step(hold=press) if isinstance(press, str) else press(console)
    raise TimeoutError(f"'{words}' never showed; on screen: {screens[-1]}")
