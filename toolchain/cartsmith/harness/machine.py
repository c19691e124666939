"""Puts the files in `lua/` together into one Lua state."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any, NoReturn

from lupaz8.luaz8 import LuaRuntime

from cartsmith.cart import font, p8scii
from cartsmith.harness.host import INSTRUCTIONS_PER_TICK, Host

# Each may use those before it.
_PARTS = "sandbox language queue memory state pixels shapes sheet sprites text p8scii sound carts system"

_NOT_CODE = re.compile(p8scii.COMMENT_OR_STRING, re.VERBOSE)
_KEYWORD = r"(?<![a-z_])(?:and|do|else|elseif|if|in|not|or|return|then|until|while)"
_PEEK_OPERATOR = re.compile(rf"[@$]|(?:[^\w\s)\]}}\x80-\xff]|{_KEYWORD})\s*%")


def uses_peek_operators(code: str) -> bool:
    """Whether `code` may read RAM with @, % or $, which the console cannot see happen."""
    bare = _NOT_CODE.sub(lambda found: " " if found["comment"] else " text ", code)
    return bool(_PEEK_OPERATOR.search(bare))


def assemble(host: Host, saves: Mapping[str, bytes], *, drawing: bool, profile: bool) -> tuple[Any, Any]:
    """The runtime, and the table of its parts."""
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
        insert=host.insert,
        go_back=host.go_back,
        saves=runtime.table_from(saves),
    )
    for part in _PARTS.split() + ["profile"] * profile:
        # sandbox.lua tells the console's code from the cart's by the "@".
        runtime.execute(_source(part), machine, api, services, name=f"@console/{part}")
    return runtime, machine


def _refuse_attribute(*_: object) -> NoReturn:
    raise AttributeError("a cart cannot reach Python")


@cache
def _source(part: str) -> bytes:
    return (resources.files(__package__) / "lua" / f"{part}.lua").read_bytes()


@cache
def _font() -> bytes:
    return b"".join(rows.ljust(8, b"\0") for rows in font.glyphs())
