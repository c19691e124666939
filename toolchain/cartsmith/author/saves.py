"""Keeps saves.lock up to date, and says when a build leaves saves behind."""

import re
from collections.abc import Iterator
from pathlib import Path

from cartsmith.cart import read_cart, write_atomically
from cartsmith.compiler import Draft
from cartsmith.errors import BadInput
from cartsmith.project.lock import LOCK_FILE, Lock

_FINGERPRINT = re.compile(r"^fingerprint=0x(\w{4})\.(\w{4})$", re.MULTILINE)


def release(draft: Draft) -> Lock:
    """From now on, no edit may strand the saves of this game as it stands."""
    assert draft.save
    lock = draft.save.lock.model_copy(update={"released": draft.save.lock.layouts[-1].version})
    _write(draft, lock)
    return lock


def note_layout(draft: Draft) -> bool:
    """Adds a build's layout to the lock, if there is one, since any build may reach players."""
    assert draft.save
    return draft.game.lock is not None and _write(draft, draft.save.lock)


def lost_saves(draft: Draft, last_cart: Path) -> Iterator[str]:
    """A warning if the cart of the last build made saves that this one cannot read."""
    try:
        found = _FINGERPRINT.search(read_cart(last_cart).code)
    except BadInput:
        return
    assert draft.save
    if found and int(found[1] + found[2], 16) not in [old.fingerprint for old in draft.save.lock.layouts]:
        hint = (
            "released saves are safe" if draft.game.lock else "'cartsmith release' keeps saves from then on"
        )
        yield f"the save layout has changed, so saves from the last build will not load ({hint})"


def _write(draft: Draft, lock: Lock) -> bool:
    if lock != draft.game.lock:
        write_atomically(draft.game.folder / LOCK_FILE, lock.as_toml().encode())
    return lock != draft.game.lock
