"""Puts the files in `lua/` together into one Lua state."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any, NoReturn

from lupaz8.luaz8 import LuaRuntime

from cartsmith.cart import font
from cartsmith.harness.host import INSTRUCTIONS_PER_TICK, Host

# Each may use those before it.
_PARTS = """
    sandbox language identity order scope overlay queue memory state pixels shapes sheet sprites text p8scii
    sound carts devkit system
"""


def assemble(
    host: Host, saves: Mapping[str, bytes], seed: float, *, drawing: bool, profile: bool
) -> tuple[Any, Any, Any]:
    """The runtime, the table of its parts, and the table of what they ask of Python."""
    runtime = LuaRuntime(
        encoding="latin1",
        register_eval=False,
        register_builtins=False,
        attribute_filter=_refuse_attribute,
        unpack_returned_tuples=True,
        max_memory=host.limits.megabytes << 20,
    )
    machine, api = runtime.table(), runtime.table()
    services = runtime.table(
        tick=host.tick,
        cpu_used=host.cpu_used,
        printh=host.printh,
        sound=host.sound,
        play=host.play,
        out_of_memory=host.out_of_memory,
        instructions_per_tick=INSTRUCTIONS_PER_TICK,
        font=_font(),
        drawing=drawing,
        read_rom=host.read_rom,
        write_rom=host.write_rom,
        list_carts=host.list_carts,
        coroutine_failed=host.coroutine_failed,
        seed=seed,
        megabytes=min(host.limits.megabytes, 32767),
        hits=runtime.table(),
        insert=host.insert,
        go_back=host.go_back,
        saves=runtime.table_from(saves),
    )
    for part in _PARTS.split() + ["profile"] * profile:
        # sandbox.lua tells the console's code from the cart's by the "@".
        runtime.execute(_source(part), machine, api, services, name=f"@console/{part}")
    return runtime, machine, services


def heap_of(runtime: Any, machine: Any, services: Any) -> Any:
    return runtime.execute(_source("heap"), machine, services, name="@console/heap")


def _refuse_attribute(*_: object) -> NoReturn:
    raise AttributeError("a cart cannot reach Python")


@cache
def _source(part: str) -> bytes:
    return (resources.files(__package__) / "lua" / f"{part}.lua").read_bytes()


@cache
def _font() -> bytes:
    return b"".join(rows.ljust(8, b"\0") for rows in font.glyphs())
