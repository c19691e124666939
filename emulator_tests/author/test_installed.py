"""The wheel, installed somewhere else without a network, and the tutorial as a reader follows it there."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path
from shutil import copy, copytree

from cartsmith.cart import read_cart
from cartsmith.harness import Console
from emulator_tests.author.helpers import ROOT

SHIPPED = {
    "toolchain/cartsmith": "cartsmith",
    "lua_templates": "cartsmith/lua_templates",
    "carts": "cartsmith/carts",
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def build_wheel(folder):
    """From a copy in which a game has been built, as it is in a checkout after `make`."""
    for name in SHIPPED:
        copytree(ROOT / name, folder / name)
    for name in "pyproject.toml", "README.md", "LICENSE":
        copy(ROOT / name, folder)
    (folder / "carts/bms/build").mkdir(exist_ok=True)
    (folder / "carts/bms/build/bms.p8").touch()
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=folder)
    return next(folder.glob("dist/*.whl"))


def install(wheel, folder):
    """Borrows this Python's packages, whose path alone does not lead to an editable cartsmith."""
    venv.create(folder, symlinks=os.name != "nt")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder,
        "install",
        "--no-index",
        "--no-deps",
        "--no-compile",
        wheel,
    )
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


def follow_tutorial(scripts, folder):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    environment.pop("PYTHONPATH", None)
    toml = folder / "mygame" / "game.toml"
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "sh":
            for program, *words in map(shlex.split, block.splitlines()):
                if "--world" in words:
                    toml = folder / words[1] / "world.toml"
                unattended = ["--with", "preview", "--frames", "3"] if words[0] == "play" else []
                run(scripts / program, *words, *unattended, cwd=folder, env=environment)
        elif language == "toml":
            toml.write_text(toml.read_text(encoding="utf-8") + block, encoding="utf-8")
        elif language == "diff":
            old, new = ("\n".join(re.findall(f"^[{sign}](.*)", block, re.MULTILINE)) for sign in "-+")
            text = toml.read_text(encoding="utf-8")
            assert old in text
            toml.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_the_tutorial_works_from_the_wheel(tmp_path):
    wheel = build_wheel(source := tmp_path / "source")
    expected = {
        f"{place}/{path.relative_to(source / name).as_posix()}"
        for name, place in SHIPPED.items()
        for path in (source / name).rglob("*.*")
        if not {"build", "__pycache__"} & set(path.relative_to(source).parts)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if name.startswith("cartsmith/")} == expected

    scripts = install(wheel, tmp_path / "venv")
    (folder := tmp_path / "mes jeux d'été").mkdir()
    imported = run(scripts / "python", "-c", "import cartsmith; print(cartsmith.__file__)", cwd=folder)
    assert Path(imported.strip()).is_relative_to(tmp_path)
    follow_tutorial(scripts, folder)
    console = Console(read_cart(folder / "mygame/build/mygame.p8.png"), drawing=False)
    console.run_until("mind the weevil")
    assert console.get("encounters.1.next.2.enemies.1.name") == "weevil"
