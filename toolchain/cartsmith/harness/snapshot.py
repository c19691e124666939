"""A moment of a console to return to, and the search for a short way to a crash."""

import time
from collections.abc import Sequence
from copy import copy, deepcopy

from cartsmith.harness.crash import CartError
from cartsmith.harness.machine import heap_of
from cartsmith.harness.session import Entry, Session

SECONDS_TO_SHORTEN = 5


class Snapshot:
    """Lua's tables and RAM are put back in place. If a coroutine has moved on, the journal is replayed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._journal = copy(session.journal)
        self._tickets = list(session.tickets)
        self._calls = {spy: list(spy.calls) for spy in session.spies}
        self._copy()

    def _copy(self) -> None:
        session = self._session
        self._runtime, self._heap = (
            session.runtime,
            heap_of(session.runtime, session.machine, session.services),
        )
        self._image = session.run(self._heap.copy, session.values.serials)
        self._ram = _read_ram(session)
        self._host, self._held = session.host.state(), list(session.values.held)
        self._rest = session.crash, deepcopy(session.profile), list(session.on_start), dict(session.spies)

    def _restore(self, session: Session) -> None:
        if session is not self._session:
            raise ValueError("this snapshot is of another console")
        session.tickets = list(self._tickets)
        if session.runtime is self._runtime and session.run(self._heap.put_back, self._image):
            self._put_back()
        elif self._journal is None:
            raise CartError(
                "cannot return: a coroutine has moved on, and what led to the snapshot cannot be replayed "
                "(raw Lua values were used, or it was over a million steps)"
            )
        else:
            session.replay(self._journal)
            if _read_ram(session) != self._ram:
                raise CartError("cannot return: a replay ended differently (does a stub keep state?)")
            self._copy()
        for spy, calls in self._calls.items():
            spy.calls[:] = calls

    def _put_back(self) -> None:
        session = self._session
        for quarter, data in enumerate(self._ram):
            session.run(session.machine.memory.write_raw, _QUARTERS[quarter], data)
        session.host.return_to(self._host)
        session.journal, session.values.held = copy(self._journal), list(self._held)
        crash, profile, on_start, spies = self._rest
        session.crash, session.profile = crash, deepcopy(profile)
        session.on_start, session.spies = list(on_start), dict(spies)


_QUARTERS = (0, 0x4000, -0x8000, -0x4000)  # a Lua number cannot count all of RAM


def _read_ram(session: Session) -> list[str]:
    return [session.run(session.machine.memory.read_raw, start, 0x4000) for start in _QUARTERS]


def shorten(session: Session, before: Sequence[Entry], frames: list[int], crash: CartError) -> list[int]:
    """Fewer frames and buttons that lead to the same crash from the end of the journal `before`."""
    deadline, whole = time.thread_time() + SECONDS_TO_SHORTEN, [*before, *frames]

    def attempt(candidate: list[int]) -> bool:
        nonlocal frames
        if time.thread_time() > deadline:
            return False
        start._restore(session)
        for count, held in enumerate(candidate, 1):
            try:
                session.advance(held)
            except CartError as error:
                if (error.line, error.reason) != (crash.line, crash.reason):
                    return False
                frames = candidate[:count]
                return True
        return False

    session.replaying = True
    try:
        session.replay(before)
        start, previous = Snapshot(session), None
        while frames != previous:
            previous, size = frames, len(frames)
            while size:
                for at in range(0, len(frames), size):
                    while at < len(frames) and attempt(frames[:at] + frames[at + size :]):
                        pass
                    if any(frames[at : at + size]):
                        attempt(frames[:at] + [0] * len(frames[at : at + size]) + frames[at + size :])
                size //= 2
            for at, bit in ((at, 1 << bit) for at in range(len(frames)) for bit in range(6)):
                if at < len(frames) and frames[at] & bit:
                    attempt([*frames[:at], frames[at] ^ bit, *frames[at + 1 :]])
    except CartError:
        pass  # the start does not repeat, so the longer way must do
    finally:
        session.replaying = False
        session.replay(whole)
    return frames
