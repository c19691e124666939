"""Regenerates docs/images/skirmish.png by playing The Turnip War: python -m showcase.skirmish"""

from pathlib import Path

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from cartsmith.project import load_game

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs" / "images" / "skirmish.png"
STRIDE = 11  # cells from one row to the next
SHOWN_ROUND = 2


def controls(console: Console) -> list[str]:
    return [text.text for text in console.text if text.y == 122]


def wait_for_player(console: Console) -> None:
    console.step(2)
    while "back" not in controls(console):
        console.press("o" if "next" in controls(console) else "1")


def prepare_command(console: Console) -> bool:
    """Does all that the cart's own tactics suggest, but for the last press. True for a spell."""
    wait_for_player(console)
    name, cell, kind, aimed = console.load(
        "local action,cell=choose_command() return action.name,cell,action.kind,action.farthest>0"
    )
    while console.get("hovered.label") != name:
        console.press("down")
    if aimed:
        console.press("o")
        wait_for_player(console)
    while aimed and (at := console.get("aimed")) != cell:
        if name == "move" and at // STRIDE != cell // STRIDE:
            console.press("down" if at < cell else "up")
        else:
            console.press("right" if at < cell else "left")
    return bool(kind == "spell")


def main() -> None:
    console = Console(Draft(load_game(ROOT / "carts" / "skirmish"), encounter="rickyard").cart, seed=1)
    while not (prepare_command(console) and console.get("round") >= SHOWN_ROUND):
        console.press("o")
    console.step(20)  # until the last blow's floating text has gone
    console.image(scale=3).save(PICTURE)
    print(f"wrote {PICTURE}")


if __name__ == "__main__":
    main()
