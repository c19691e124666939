"""A moment of a console to return to."""

from copy import copy, deepcopy

from cartsmith.harness.crash import CartError
from cartsmith.harness.machine import heap_of
from cartsmith.harness.session import Session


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
