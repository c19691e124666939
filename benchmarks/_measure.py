"""What a command costs, taken from the operating system. Unix only."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

RELEASE_1 = "2267a68"


class Cost(NamedTuple):
    seconds: float
    """Of CPU."""
    megabytes: float
    """At the peak."""


@contextmanager
def release_1() -> Iterator[Path]:
    """A checkout of it, from the project's history, as a baseline."""
    archive = subprocess.check_output(["git", "archive", RELEASE_1], cwd=Path(__file__).parents[1])
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        compileall.compile_dir(Path(folder, "toolchain"), quiet=1)
        yield Path(folder)


def using(checkout: Path | None) -> dict[str, str]:
    """The environment in which cartsmith is that checkout's, or else ours."""
    # pip compiles what it installs, so a checkout must be allowed to keep its bytecode too.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return settings | ({"PYTHONPATH": str(checkout / "toolchain")} if checkout else {})


def python_cost(*arguments: object, checkout: Path | None = None) -> Cost:
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=using(checkout)) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )


def cartsmith_cost(*arguments: object, checkout: Path | None = None) -> Cost:
    return python_cost("-m", "cartsmith", *arguments, checkout=checkout)


def shrinko_cost(cart: Path, out: Path) -> Cost:
    """Of shrinko8 alone, minifying as a build does."""
    return python_cost("-m", "shrinko.shrinko8", cart, out, "-M", "--output-version", "36", "--count")
