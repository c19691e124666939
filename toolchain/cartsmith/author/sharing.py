"""A game as its players get it: a zip of carts, or what PICO-8's own exporter makes."""

import io
import re
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from cartsmith.author.builder import Builder
from cartsmith.author.output import BUILD_FOLDER, Output
from cartsmith.cart import to_p8, write_atomically
from cartsmith.cart.source import MINIFIED
from cartsmith.errors import BadInput, Failure
from cartsmith.play.launchers import find_pico8
from cartsmith.project import Game

EXPORT_FOLDER = "export"
PATIENCE = 180  # seconds. Without a window, PICO-8 is said to hang rather than fail

# PICO-8 takes the names as one string, which it splits at spaces and turns to lower case.
_PLAIN = re.compile(r"[a-z0-9_][a-z0-9_.-]*")


def finished_carts(game: Game) -> dict[str, Output]:
    """The minified ones, by their names with no extension, the one to start first."""
    builder = Builder(game)
    builder.hold_to(shipment := builder.ship())
    carts = builder.outputs(shipment, readable=False)
    return {name.removesuffix(MINIFIED): cart for name, cart in carts.items()}


def to_zip(game: Game) -> bytes:
    carts = finished_carts(game)
    first, manifest = f"{next(iter(carts))}.p8.png", game.manifest
    lines = [
        manifest.title + (f", by {manifest.author}" if manifest.author else ""),
        "",
        f"Start {first} in PICO-8 or fake-08. On a handheld, copy this folder in among its PICO-8 games.",
    ]
    if len(carts) > 1:
        lines.append("Keep all the carts in one folder, under these names.")
    readme = "\n".join(lines) + "\n"
    files = {f"{name}.p8.png": cart.stamped(manifest.cartdata_id)[1] for name, cart in carts.items()}
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, data in (files | {"readme.txt": readme.encode()}).items():
            entry = zipfile.ZipInfo(f"{game.name}/{name}")  # with no date, so the same game is the same zip
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return zipped.getvalue()


def export_with_pico8(game: Game, target: Path) -> list[Path]:
    """A web page or a folder of programs. Returns what it wrote."""
    carts = finished_carts(game)
    first, *others = (f"{name}.p8" for name in carts)
    if not all(map(_PLAIN.fullmatch, others)):
        message = "PICO-8 can bundle only carts whose names are of a-z, 0-9, _ and -"
        raise BadInput.of(message, file=game.folder, hint="rename the game's folder")
    first, page = _plain(first), _plain(target.name)
    files = dict(zip([first, *others], (to_p8(cart.cart) for cart in carts.values()), strict=True))
    wanted = " ".join([page, *others])
    if not (program := find_pico8()):
        _write(folder := game.folder / BUILD_FOLDER / EXPORT_FOLDER, files)
        raise BadInput.of(
            f"only PICO-8 can make a {target.suffix}, and it is not installed here",
            hint=f"set PICO8 to the program; or take the minified carts in {folder}, and there type: "
            f'pico8 {first} -export "{wanted}"',
        )
    with TemporaryDirectory() as name:
        _write(scratch := Path(name), files)
        said = _run([str(Path(program).absolute()), first, "-export", wanted], scratch)
        if not (scratch / page).exists():
            raise Failure(f"PICO-8 wrote no {page}. {said}".strip())
        made = {
            path: target.with_name(path.name) for path in sorted(scratch.iterdir()) if path.name not in files
        }
        made[scratch / page] = target
        for place in made.values():
            refuse_to_overwrite(place)
        target.parent.mkdir(parents=True, exist_ok=True)
        return [Path(shutil.move(path, place)) for path, place in made.items()]


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise BadInput.of("is already there", file=path, hint="export never overwrites; choose another name")


def _plain(name: str) -> str:
    return name if _PLAIN.fullmatch(name) else re.sub(r"[^a-z0-9_.]|^\.", "_", name.lower())


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_atomically(folder / name, data)


def _run(command: list[str], folder: Path) -> str:
    """What it printed."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(f"PICO-8 did not finish in {PATIENCE} seconds") from None
    said = (done.stdout + done.stderr).decode(errors="replace").strip()
    if done.returncode:
        raise Failure(f"PICO-8 ({command[0]}) ended with status {done.returncode}. {said}".strip())
    return said
