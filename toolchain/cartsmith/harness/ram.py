"""A console's RAM and saved numbers, as Python sees them."""

import struct
from collections.abc import Sequence

from cartsmith.harness.session import Session
from cartsmith.harness.values import ONE, to_number

CARTDATA_SLOTS = 64
_PIECE = 0x4000  # a Lua number cannot count all of RAM


def peek(session: Session, address: int, length: int) -> bytes:
    pieces = (
        session.run(session.machine.memory.read, _signed(start), min(address + length - start, _PIECE))
        for start in _starts(address, length)
    )
    return "".join(pieces).encode("latin-1")


def poke(session: Session, address: int, data: bytes) -> None:
    for start in _starts(address, len(data)):
        session.tell("memory", "write", _signed(start), bytes(data[start - address :][:_PIECE]))


def unpack_save(saved: str) -> list[float]:
    words = struct.unpack(f"<{CARTDATA_SLOTS}i", saved.encode("latin-1"))
    return [word / ONE if word % ONE else word // ONE for word in words]


def pack_save(cartdata: Sequence[float]) -> bytes:
    if len(cartdata) > CARTDATA_SLOTS:
        raise ValueError(f"cartdata holds {CARTDATA_SLOTS} numbers, not {len(cartdata)}")
    words = [int(to_number(number) * ONE) for number in cartdata]
    return struct.pack(f"<{len(words)}i", *words).ljust(CARTDATA_SLOTS * 4, b"\0")


def _signed(address: int) -> int:
    return address - 0x10000 * (address >= 0x8000)


def _starts(address: int, length: int) -> range:
    if not 0 <= address <= address + length <= 0x10000:
        raise ValueError(f"{length} bytes at {address:#x} do not lie within the 64 KB of RAM")
    return range(address, address + length, _PIECE)
