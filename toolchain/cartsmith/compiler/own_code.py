"""Where the globals of an author's own Lua meet those of the engine."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from cartsmith.cart.names import NAME, Names, built_ins, names_in


@dataclass(frozen=True)
class EngineNames:
    names: Names
    globals: frozenset[str]
    fields: frozenset[str]
    """Field names that are no global. A record that lacks one would find an author's global of that name."""

    @classmethod
    def of(cls, code: str, tables: Iterable[str], strings: Collection[str]) -> "EngineNames":
        """`tables` are the globals that content defines, and `strings` are all that it holds."""
        names = names_in(code)
        defined = frozenset({*names.sets, *names.outer_locals, *tables})
        fields = {*names.fields, *names.words, *filter(NAME.fullmatch, strings)}
        return cls(names, defined, frozenset(fields.difference(defined, built_ins())))

    def to_hide(self, own: Names) -> list[str]:
        """The globals of own code that records must not fall back on."""
        made = {*own.sets, *((*own.words, *own.fields) if own.passes_globals else ())}
        return sorted(made & self.fields)


def kept_apart(own: Names, later_globals: Iterable[str]) -> dict[str, str]:
    """New names for the globals that own code keeps for itself, and that the engine has come to use too.

    One that it wraps, or sets and never reads, is meant to replace the engine's.
    """
    private = (own.sets.keys() & own.reads.keys()) - own.taken_over - own.through_env.keys()
    return {name: f"own_{name}" for name in later_globals if name in private}
