"""Finds the programs that can play a cart."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from cartsmith.errors import BadInput, Failure

# Where each is usually installed, when it is not on the PATH. Places of other systems simply don't exist.
PLACES = {
    "pico8": (
        "~/pico-8/pico8",
        "/opt/pico-8/pico8",
        "/Applications/PICO-8.app/Contents/MacOS/pico8",
        "/Applications/pico-8/PICO-8.app/Contents/MacOS/pico8",
        "~/Applications/PICO-8.app/Contents/MacOS/pico8",
        "${ProgramFiles(x86)}/PICO-8/pico8.exe",
        "${ProgramFiles}/PICO-8/pico8.exe",
    ),
    "retroarch": (
        "/Applications/RetroArch.app/Contents/MacOS/RetroArch",
        "C:/RetroArch-Win64/retroarch.exe",
        "~/.local/share/flatpak/exports/bin/org.libretro.RetroArch",
        "/var/lib/flatpak/exports/bin/org.libretro.RetroArch",
    ),
    "cores": (
        "${XDG_CONFIG_HOME}/retroarch/cores",
        "~/.config/retroarch/cores",
        "~/.var/app/org.libretro.RetroArch/config/retroarch/cores",
        "~/snap/retroarch/current/.config/retroarch/cores",
        "~/Library/Application Support/RetroArch/cores",
        "${APPDATA}/RetroArch/cores",
        "/usr/lib/libretro",
        "/usr/lib64/libretro",
        "/usr/lib/x86_64-linux-gnu/libretro",
        "/usr/lib/aarch64-linux-gnu/libretro",
    ),
}
CORE = "fake08_libretro" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")


@dataclass(frozen=True)
class Launcher:
    name: str
    command: tuple[str, ...]  # the cart's path goes last

    def play(self, cart: Path) -> None:
        """Returns when the program is closed."""
        path = cart.resolve().as_posix()  # fake-08 takes C:\ for the start of a relative path
        status = subprocess.run([*self.command, path], check=False).returncode
        if status:
            raise Failure(f"{self.name} ({self.command[0]}) ended with status {status}")


def find_launcher(wanted: str | None = None) -> Launcher | None:
    """The wanted one, or else the most faithful one that is installed."""
    if wanted is None:
        return next(filter(None, (find() for find, _ in LAUNCHERS.values())), None)
    find, hint = LAUNCHERS[wanted]
    if launcher := find():
        return launcher
    raise BadInput.of(f"can't find {wanted}", hint=hint)


def find_pico8() -> str | None:
    return _program("PICO8", ["pico8", *_places("pico8")])


def _pico8() -> Launcher | None:
    program = find_pico8()
    return Launcher("PICO-8", (program, "-run")) if program else None


def _fake08() -> Launcher | None:
    program = _program("FAKE08", ["FAKE08", "fake08", "fake-08"])
    return Launcher("fake-08", (program,)) if program else None


def _retroarch() -> Launcher | None:
    program = _program("RETROARCH", ["retroarch", *_places("retroarch")])
    if not program:
        return None
    if core := os.environ.get("FAKE08_CORE"):
        if not Path(core).is_file():
            raise BadInput.of(f"no such file: {core}", key="FAKE08_CORE", hint="correct or unset it")
    else:
        cores = (Path(folder, CORE) for folder in [f"{Path(program).parent}/cores", *_places("cores")])
        core = next((str(path) for path in cores if path.is_file()), None)
    return Launcher("fake-08 in RetroArch", (program, "-L", core)) if core else None


def _places(name: str) -> list[str]:
    return [os.path.expanduser(os.path.expandvars(place)) for place in PLACES[name]]  # noqa: PTH111 (no home is no error)


def _program(variable: str, candidates: Iterable[str]) -> str | None:
    if chosen := os.environ.get(variable):
        if program := shutil.which(chosen):
            return program
        raise BadInput.of(f"not a program: {chosen}", key=variable, hint="correct or unset it")
    return next(filter(None, map(shutil.which, candidates)), None)


LAUNCHERS: dict[str, tuple[Callable[[], Launcher | None], str]] = {
    "pico8": (_pico8, "put it on the PATH, or set PICO8 to the program"),
    "fake08": (_fake08, "put it on the PATH, or set FAKE08 to the program"),
    "retroarch": (
        _retroarch,
        f"it needs the core {CORE}; set RETROARCH to the program and FAKE08_CORE to the core",
    ),
}
