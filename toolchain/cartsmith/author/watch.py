"""Rebuilds a game whenever one of its files changes.

The readable cart is written at once. Minifying and the preview each have a process of their own, so that
neither delays the next save.
"""

import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

import watchfiles

from cartsmith.author.background import Minifier, open_preview
from cartsmith.author.builder import Builder
from cartsmith.author.output import BUILD_FOLDER
from cartsmith.compiler import Shipment
from cartsmith.compiler.advice import ways_out
from cartsmith.compiler.templates import OWN_TEMPLATES, SUFFIX
from cartsmith.errors import BadInput, Failure
from cartsmith.project import load_game
from cartsmith.project.game import MAIN_FILE

SETTLE_MS = 15  # an editor's save is several writes
LOOK_AGAIN_MS = 200  # for the minifier, and for files of which no event tells


class Watcher:
    def __init__(
        self,
        folder: Path,
        *,
        out: Path | None = None,
        force: bool = False,
        encounter: str | None = None,
        preview: bool = True,
    ) -> None:
        self._folder = folder.parent if folder.name == MAIN_FILE else folder
        self._out = out or self._folder / BUILD_FOLDER
        self._force, self._encounter, self._wants_preview = force, encounter, preview
        self._files = {self._folder / MAIN_FILE}
        self._seen: dict[Path, object] = {}
        self._parts: Mapping[str, int] | None = None
        self._preview: BaseProcess | None = None
        self._minifying: _Minifying | None = None

    def run(self) -> None:
        """Until Ctrl-C."""
        if not (self._folder / MAIN_FILE).is_file():
            load_game(self._folder)  # says what is wrong
        _say(f"watching {self._folder}; Ctrl-C stops")
        # A KeyboardInterrupt could cut a build short, or be swallowed by a finalizer.
        stop = threading.Event()
        usual = signal.signal(signal.SIGINT, lambda *_: stop.set())
        events = watchfiles.watch(
            self._folder,
            stop_event=stop,
            step=SETTLE_MS,
            rust_timeout=LOOK_AGAIN_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            self.look()
            for _ in events:
                self.look()
        finally:
            signal.signal(signal.SIGINT, usual)
            self.close()

    def look(self) -> None:
        """Does whatever is due. Events only wake it: the files themselves say whether they changed."""
        if (now := self._stamps()) != self._seen:
            self._seen = now
            with self._reporting():
                self._rebuild()
            self._seen = self._stamps() | self._seen
        if self._minifying and self._minifying.minifier.done:
            again = None
            with self._reporting():
                again = self._minifying.finish()
            self._stop_minifying()
            self._minifying = again

    def close(self) -> None:
        self._stop_minifying()
        if self._preview:
            self._preview.kill()
            self._preview.join()

    def _stamps(self) -> dict[Path, object]:
        templates = (self._folder / OWN_TEMPLATES).rglob(f"*{SUFFIX}")
        return {path: _stamp(path) for path in (*self._files, *self._folder.glob("*.toml"), *templates)}

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            # Not the carts, or writing one would set off the next build.
            named = (Path(problem.file) for problem in error.problems if problem.file)
            self._files |= {path for path in named if path.parent != self._out}
            print("\n".join(f"error: {line}" for line in error.lines), file=sys.stderr, flush=True)
        except (Failure, OSError) as error:
            print(f"error: {error}", file=sys.stderr, flush=True)

    def _rebuild(self) -> None:
        self._stop_minifying()
        started = time.perf_counter()
        game = load_game(self._folder)
        self._files |= {*game.toml_files, *game.tiled_files, *game.own_lua, *game.art_sources.paths}
        self._files |= {path for art in game.area_art.values() for path in art.paths}
        self._seen = self._stamps() | self._seen  # so that a save to a new file during this build counts
        builder = Builder(game, self._out, self._force, self._encounter)
        attempts = builder.readable_attempts()
        shipment = next(attempts)
        seconds = time.perf_counter() - started
        _say(f"wrote {_files(builder.readable, shipment)} in {seconds:.2f} s: {self._tokens(shipment)}")
        if self._wants_preview and not self._preview:
            self._preview = open_preview(builder.readable, self._folder, keep_saves=self._encounter is None)
        if self._encounter is None:
            self._minifying = _Minifying.start(builder, shipment, attempts)

    def _tokens(self, shipment: Shipment) -> str:
        before, now = self._parts, shipment.layout.parts
        self._parts = now
        fullest = max(volume.tokens for volume in shipment.volumes)
        total = f"{fullest:,} of {shipment.draft.game.manifest.budget.tokens:,} tokens"
        if before is None:
            return total
        changes = {part: now.get(part, 0) - before.get(part, 0) for part in {**now, **before}}
        listed = ", ".join(f"{part} {change:+,}" for part, change in changes.items() if change)
        return f"{total}, {sum(changes.values()):+,}" + (f" ({listed})" if listed else "")

    def _stop_minifying(self) -> None:
        if self._minifying:
            self._minifying.minifier.stop()
        self._minifying = None


class _Minifying(NamedTuple):
    builder: Builder
    shipment: Shipment
    attempts: Iterator[Shipment]
    minifier: Minifier

    @classmethod
    def start(cls, builder: Builder, shipment: Shipment, attempts: Iterator[Shipment]) -> "_Minifying":
        return cls(builder, shipment, attempts, Minifier([volume.source for volume in shipment.volumes]))

    def finish(self) -> "_Minifying | None":
        """Returns the next attempt, if this one turns out not to fit."""
        shipment = Shipment(self.shipment.layout, self.minifier.result())
        if not shipment.complaints:
            path, *_ = self.builder.write(shipment, readable=False)
            used = max(small.compressed for small in shipment.minified)
            most = self.builder.game.manifest.budget.compressed
            _say(f"wrote {_files(path, shipment)}: {used:,} of {most:,} compressed bytes")
            return None
        if not (roomier := next(self.attempts, None)):
            raise Failure(
                "\n".join([*shipment.complaints, *ways_out(shipment), "the .p8.png was not written"])
            )
        _say(f"wrote {_files(self.builder.readable, roomier)} again, with more room for content")
        return self.start(self.builder, roomier, self.attempts)


def _files(first: Path, shipment: Shipment) -> str:
    others = len(shipment.volumes) - 1
    return f"{first} and {others} more" if others else str(first)


def _say(line: str) -> None:
    print(time.strftime("%X"), line, flush=True)


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
