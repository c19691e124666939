"""Which names some Lua sets, reads and uses as fields. Only what is written out is seen."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from cartsmith.cart.model import Cart
from cartsmith.cart.shrink import nodes_of
from cartsmith.cart.shrinko_modules import load

NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass
class Names:
    """Each mapping gives the place in the code at which a name is first found."""

    sets: dict[str, int] = field(default_factory=dict)
    """Globals that are assigned or defined."""
    changes: dict[str, int] = field(default_factory=dict)
    """Those of them that are assigned inside a function."""
    reads: dict[str, int] = field(default_factory=dict)
    """Globals, built-ins among them."""
    taken_over: set[str] = field(default_factory=set)
    """Globals that the top level reads before anything sets them, as it does to wrap a function."""
    outer_locals: set[str] = field(default_factory=set)
    """Local to the whole file, and so shared with any code that is put after it."""
    through_env: dict[str, int] = field(default_factory=dict)
    """Names that are read or set bare while a record is `_ENV`: its fields, or the globals behind it."""
    fields: set[str] = field(default_factory=set)
    """Written after a dot, as a key in braces, or set bare on a record that is `_ENV`."""
    words: set[str] = field(default_factory=set)
    """In strings with no spaces, which may be keys."""
    passes_globals: bool = False
    """Whether it uses the table of globals itself, and so may set any."""
    indexes_globals: bool = False
    """Whether it indexes that table."""
    places: list[tuple[int, str]] = field(default_factory=list)
    """Of every global and outer local."""

    @property
    def used(self) -> dict[str, int]:
        return self.through_env | self.reads

    def renamed(self, code: str, new_names: Mapping[str, str]) -> str:
        """The code that these names came from, with other names for some of its globals."""
        pieces: list[str] = []
        done = 0
        for start, name in sorted(self.places):
            if name in new_names:
                pieces += code[done:start], new_names[name]
                done = start + len(name)
        return "".join(pieces) + code[done:]


def built_ins() -> Collection[str]:
    return frozenset(load("pico_process").builtin_globals)


def local_built_ins() -> Collection[str]:
    """PICO-8 makes these local, so that a record as `_ENV` cannot hide them. Other runtimes do not."""
    return frozenset(load("pico_process").builtins_copied_to_locals)


@lru_cache(maxsize=16)
def names_in(code: str) -> Names:
    """Raises LuaSyntaxError. The result is shared, so leave it unchanged."""
    names = Names()
    for node in nodes_of(Cart(code)):
        match str(node.type):
            case "var":
                names.passes_globals |= _is_globals(node)
                _note_variable(node, names)
            case "const" if isinstance(text := node.token.parsed_value, str) and " " not in text:
                names.words.update(NAME.findall(text))
            case "index" if _is_globals(node.child):
                names.indexes_globals = True
                key = node.key.token.parsed_value if str(node.key.type) == "const" else None
                if isinstance(key, str) and _is_set(node):
                    names.sets.setdefault(key, node.idx)
    return names


def _note_variable(node: Any, names: Names) -> None:
    name, kind, parent = node.name, str(node.kind), node.parent
    if str(parent.type) in ("member", "table_member") and parent.key is node:
        if str(parent.type) == "member" and _is_globals(parent.child):
            (names.sets if _is_set(parent) else names.reads).setdefault(name, node.idx)
            names.places.append((node.idx, name))
        else:
            names.fields.add(name)
    elif name != "_ENV" and (kind == "global" or getattr(node.var, "builtin", False)):
        names.places.append((node.idx, name))
        if _has_own_env(node):
            names.through_env.setdefault(name, node.idx)
            if _is_set(node):
                names.fields.add(name)
        else:
            (names.sets if _is_set(node) else names.reads).setdefault(name, node.idx)
            if _is_set(node) and _is_in_function(parent):
                names.changes.setdefault(name, node.idx)
            elif name not in names.sets and not _is_in_function(parent):
                names.taken_over.add(name)
    elif kind == "local" and name != "_ENV" and node.var.scope.depth == 0:
        names.places.append((node.idx, name))
        names.outer_locals.add(name)


def _has_own_env(variable: Any) -> bool:
    return bool(variable.scope.find("_ENV").scope.depth >= 0)


def _is_in_function(node: Any) -> bool:
    while node := node.parent:
        if str(node.type) == "function":
            return True
    return False


def _is_globals(node: Any) -> bool:
    return str(node.type) == "var" and node.name == "_ENV" and not _has_own_env(node)


def _is_set(node: Any) -> bool:
    around = node.parent
    return any(node is target for target in getattr(around, "targets", [getattr(around, "target", None)]))
