"""What each stretch of a string adds to a cart's compressed code."""

from array import array
from io import BytesIO
from typing import Any

from cartsmith.cache import remembered
from cartsmith.cart.shrinko_modules import load, tools_key


def running_cost(data: bytes) -> list[float]:
    """The compressed bytes before each place, and at the end. A quick pass gives them, to a few percent."""
    if not data:
        return [0]
    key = tools_key(), data
    return array("d", remembered(key, lambda: array("d", _measure(data)).tobytes())).tolist()


def _measure(data: bytes) -> list[float]:
    meter = _Meter(written := BytesIO())
    load("pico_compress").compress_code(
        load("utils").BinaryWriter(written, big_end=True),
        data.decode("latin-1"),
        debug_handler=meter,
        force_compress=True,
        fail_on_error=False,
        fast_compress=True,
    )
    # The full pass stores what will not compress as it is.
    scale = min(len(data) / max(meter.costs[-1], 1), 1)
    return [cost * scale for cost in meter.costs]


class _Meter:
    """shrinko tells it of each character or repeat, just after writing it."""

    def __init__(self, written: BytesIO) -> None:
        self._written, self._header = written, 0
        self.costs: list[float] = [0]

    def init(self, *_: object) -> None:
        self._header = self._written.tell()

    def update(self, item: Any) -> None:
        before, length = self.costs[-1], len(item) if isinstance(item, str) else item.count
        each = (self._written.tell() - self._header - before) / length
        self.costs += (before + each * place for place in range(1, length + 1))

    def end(self) -> None:
        pass
