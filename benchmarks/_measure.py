"""What a command costs, taken from the operating system. Unix only."""

import os
import subprocess
import sys
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    """Of CPU."""
    megabytes: float
    """At the peak."""


def python_cost(*arguments: object) -> Cost:
    # pip compiles what it installs, so a checkout must be allowed to keep its bytecode too.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, env=settings
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )
