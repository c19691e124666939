"""A table from CSV beside the same rows in TOML, and how soon absurd files are refused."""

import csv
import io
import shutil
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from cartsmith.errors import BadInput
from cartsmith.project import find_rule_set, load_game

ROWS = 2000
RUNS = 7
STATS = ("max_hp", "accuracy", "force", "defence", "resistance", "tactics")


def _game(parent: Path, name: str, data: bytes) -> Path:
    """The bms starter, with that file included or as its art."""
    folder = Path(shutil.copytree(find_rule_set("bms").folders.sample / "starter", parent / name))
    (folder / name).write_bytes(data)
    main = (folder / "game.toml").read_text("utf-8")
    main = main.replace('"art.p8"', f'"{name}"') if name.endswith(".png") else f'include = ["{name}"]\n{main}'
    (folder / "game.toml").write_text(main, "utf-8")
    return folder


def _tables(ability: str) -> dict[str, bytes]:
    sheet, toml = io.StringIO(), []
    writer = csv.writer(sheet)
    writer.writerow(["id", "name", "sprite", "abilities", *(f"stats.{stat}" for stat in STATS)])
    for number in range(ROWS):
        stats = {stat: 20 + number * place % 70 for place, stat in enumerate(STATS, 1)}
        writer.writerow([f"foe_{number}", f"Foe {number}", 34, ability, *stats.values()])
        toml.append(
            f'[enemies.foe_{number}]\nname = "Foe {number}"\nsprite = 34\nabilities = ["{ability}"]\n'
            f"stats = {{ {', '.join(f'{stat} = {value}' for stat, value in stats.items())} }}\n"
        )
    return {"enemies.toml": "".join(toml).encode(), "enemies.csv": sheet.getvalue().encode()}


def _absurd() -> dict[str, bytes]:
    book, picture = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_000))
    Image.new("1", (9000, 9000)).save(picture, "PNG")
    slips = (f'[abilities.move_{n}]\n[enemies.foe_{n}]\nabilities = ["mvoe_{n}"]\n' for n in range(ROWS // 2))
    return {
        "50000_dots.toml": b"a." * 50_000 + b"b = 1",
        "5000_digits.toml": b"a = " + b"9" * 5000,
        "1000_slips.toml": "".join(slips).encode(),
        "100_megabytes.xlsx": book.getvalue(),
        "9000_by_9000.png": picture.getvalue(),
    }


def _seconds(work: Callable[[Path], object], folder: Path) -> float:
    start = time.process_time()
    work(folder)
    return time.process_time() - start


def _refuse(folder: Path) -> None:
    try:
        load_game(folder)
    except BadInput:
        return
    raise RuntimeError(f"{folder.name} was not refused")


def run() -> None:
    with TemporaryDirectory() as name:
        parent = Path(name)
        plain = _game(parent, "nothing.toml", b"")
        ability = next(iter(load_game(plain).known.ids["abilities"]))
        games = [plain, *(_game(parent, file, data) for file, data in _tables(ability).items())]
        runs = [[_seconds(load_game, game) for game in games] for _ in range(RUNS)]
        alone, from_toml, from_csv = map(min, zip(*runs, strict=True))
        print(f"loading the starter: {alone:.3f} s of CPU, the best of {RUNS}")
        print(f"with {ROWS:,} rows of TOML: {from_toml:.3f} s")
        print(f"with {ROWS:,} rows of CSV: {from_csv:.3f} s, {from_csv / from_toml:.2f} of that")
        for file, data in _absurd().items():
            print(f"refusing {file}: {_seconds(_refuse, _game(parent, file, data)):.3f} s")
