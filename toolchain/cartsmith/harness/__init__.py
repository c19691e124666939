"""A headless PICO-8. The only code that knows lupaz8; it knows nothing about RPGs.

The console's built-ins are written in Lua, in `lua/`, so that a frame never has to cross into Python.
"""

from cartsmith.harness.console import Console, Text
from cartsmith.harness.core import CoreError, CoreRun, run_on_core
from cartsmith.harness.coverage import Coverage
from cartsmith.harness.crash import CartError, CartWarning, CoroutineWarning, PathWarning
from cartsmith.harness.host import Limits, Sound
from cartsmith.harness.live import Spy, Table
from cartsmith.harness.profile import FrameCost, Profile
from cartsmith.harness.snapshot import Snapshot

__all__ = [
    "CartError",
    "CartWarning",
    "Console",
    "CoreError",
    "CoreRun",
    "CoroutineWarning",
    "Coverage",
    "FrameCost",
    "Limits",
    "PathWarning",
    "Profile",
    "Snapshot",
    "Sound",
    "Spy",
    "Table",
    "Text",
    "run_on_core",
]
