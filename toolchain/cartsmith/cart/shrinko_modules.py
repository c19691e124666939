"""Imports shrinko without letting it into `sys.path` or `sys.modules`.

Its modules import each other by bare names such as `utils`, which a user's program may have too.
So they get an `__import__` of their own, which looks in shrinko's folder first.
"""

import builtins
import importlib.util
import threading
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from cartsmith.cache import code_in

_loaded: dict[str, ModuleType] = {}
_loading = threading.RLock()


@cache
def folder() -> Path:
    spec = importlib.util.find_spec("shrinko")
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError("shrinko is not installed: reinstall cartsmith", name="shrinko")
    return Path(next(iter(spec.submodule_search_locations)))


def tools_key() -> tuple[str, str]:
    """For the key of a cached result: changes whenever shrinko or this package does."""
    return code_in(folder()), code_in(Path(__file__).parent)


def load(name: str) -> Any:
    with _loading:
        if name not in _loaded:
            spec = importlib.util.spec_from_file_location(f"shrinko.{name}", folder() / f"{name}.py")
            assert spec and spec.loader
            # Listed before it runs, because the modules import each other in circles.
            module = _loaded[name] = importlib.util.module_from_spec(spec)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
            try:
                spec.loader.exec_module(module)
            except BaseException:
                _loaded.clear()
                raise
        return _loaded[name]


def _import(name: str, *args: Any, **kwargs: Any) -> Any:
    if name in _loaded or (folder() / f"{name}.py").is_file():
        return load(name)
    return builtins.__import__(name, *args, **kwargs)
