"""Random buttons, and the search for a short way to the crash that they find."""

import random
import time
from collections.abc import Sequence

from cartsmith.harness import buttons
from cartsmith.harness.crash import CartError
from cartsmith.harness.session import Entry, Session
from cartsmith.harness.snapshot import Snapshot

SECONDS_TO_SHORTEN = 5
_MASHED = ("left", "right", "up", "down", "o", "o", "o", "x")


def mash(session: Session, frames: int, seed: int) -> None:
    if session.crash:
        raise session.crash
    chance, held, played = random.Random(seed).random, 0, []
    choices = [buttons.bits(name) for name in _MASHED]
    for _ in range(frames):
        if chance() < 0.7:
            held = 0 if held and chance() < 0.8 else held | choices[int(chance() * len(choices))]
        played.append(held)
        try:
            session.advance(held)
        except CartError as crash:
            began = session.host.frame - len(played)
            if session.journal is not None and not crash.reason.startswith("endless loop"):
                played = shorten(session, session.journal[: -len(played)], played, crash)
            crash.script = buttons.write(played)
            crash.args = (f'{crash}\nto repeat it from frame {began}: press("{crash.script}")',)
            session.crash = crash
            raise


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
