"""What `watch` does in other processes. Apart from it, so that they start without importing the compiler."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from cartsmith.cart import Minified
from cartsmith.cart.source import Source
from cartsmith.errors import BadInput, Failure
from cartsmith.extras import needs


class Minifier:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._answer, theirs = multiprocessing.Pipe(duplex=False)
        self._process = _start(_minify, sources, theirs)
        theirs.close()

    @property
    def done(self) -> bool:
        return self._answer.poll()

    def result(self) -> list[Minified]:
        try:
            answer: list[Minified] | str = self._answer.recv()
        except EOFError:
            answer = "the minifier stopped without an answer"
        if isinstance(answer, str):
            raise Failure(answer)
        return answer

    def stop(self) -> None:
        self._process.kill()  # it writes no files
        self._process.join()
        self._answer.close()


def open_preview(cart: Path, game: Path, *, keep_saves: bool) -> BaseProcess:
    """It follows the file by itself, and closes when this process ends."""
    return _start(_show, cart, game, keep_saves)


def _minify(sources: Sequence[Source], answer: Any) -> None:
    try:
        answer.send([source.minified() for source in sources])
    except BadInput as error:
        answer.send(str(error))


def _show(cart: Path, game: Path, keep_saves: bool) -> None:
    from cartsmith.project import load_game

    def own_lua() -> Mapping[Path, str]:
        try:
            return load_game(game).own_lua
        except BadInput:
            return {}  # broken since the build, which the watcher reports

    try:
        with needs("play", "the window"):
            from cartsmith.play.preview import show
        show(cart, keep_saves=keep_saves, survive_errors=True, own_lua=own_lua)
    except BadInput as error:
        print(f"no preview: {error}", file=sys.stderr)


def _start(work: Callable[..., None], *arguments: object) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(work, *arguments), daemon=True)
    process.start()
    return process


def _run(work: Callable[..., None], *arguments: object) -> None:
    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers it
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    work(*arguments)
