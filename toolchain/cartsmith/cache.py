"""Work that a later run can skip, kept in the user's cache folder. Without a usable one it is done again."""

import hashlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

FOLDER_VARIABLE = "CARTSMITH_CACHE"
MOST_ENTRIES = 2000
_DIGEST = hashlib.sha256().digest_size


def remembered(key: object, work_out: Callable[[], bytes]) -> bytes:
    """The `repr` of the key must hold all that the result depends on, the code that makes it included."""
    if (found := recall(key)) is None:
        keep(key, found := work_out())
    return found


def recall(key: object) -> bytes | None:
    """Entries hold code, so one counts only if it is whole, and in a folder that is the user's alone."""
    path = _path(key)
    with suppress(OSError):
        if _is_private(path.parent):
            entry = path.read_bytes()
            if entry[:_DIGEST] == _seal(path, entry[_DIGEST:]):
                return entry[_DIGEST:]
    return None


def keep(key: object, data: bytes) -> None:
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(path.parent):
            _make_room(path.parent)
            path.write_bytes(_seal(path, data) + data)  # half a write fails its seal


@cache
def code_in(folder: Path) -> str:
    """For a key: changes whenever the folder's Python does."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).hexdigest()


def _path(key: object) -> Path:
    from platformdirs import user_cache_path  # slow to load, and a test of a cart never gets here

    folder = Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("cartsmith", appauthor=False))
    return folder / "compiled" / f"{hashlib.sha256(repr((sys.version, key)).encode()).hexdigest()}.entry"


def _seal(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


def _is_private(folder: Path) -> bool:
    status = folder.stat()
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


@cache
def _make_room(folder: Path) -> None:
    entries = list(folder.glob("*.entry"))
    if len(entries) > MOST_ENTRIES:
        for entry in sorted(entries, key=os.path.getmtime)[: -MOST_ENTRIES // 2]:
            entry.unlink()
