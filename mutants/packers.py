"""The mutants of the Python that packs a game for its cart."""

import ast
import importlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from mutants.mutate import Mutant

SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult, ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv, ast.BitOr: ast.BitAnd, ast.BitAnd: ast.BitOr, ast.LShift: ast.RShift,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq,
    ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.And: ast.Or, ast.Or: ast.And,
}  # fmt: skip
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def packers_of(packages: Iterable[str]) -> list[ModuleType]:
    return [
        importlib.import_module(f"{package}.{name}")
        for package in packages
        for _, name, _ in iter_modules(importlib.import_module(package).__path__)
        if name.startswith("packing")
    ]


def mutants_of_packer(module: ModuleType) -> Iterator[Mutant]:
    source = Path(str(module.__file__)).read_text(encoding="utf-8")
    tree = ast.parse(source)
    for statement in tree.body:
        head = getattr(statement, "name", "") or ast.unparse(statement).split()[0].rstrip(":")
        for node, parent in _nodes(statement, tree):
            if change := _change(node):
                field, new = change
                old, before = getattr(node, field), ast.unparse(parent)
                setattr(node, field, new)
                code, after = ast.unparse(tree), ast.unparse(parent)
                setattr(node, field, old)
                yield Mutant(code, f"{Path(str(module.__file__)).name} {head}", _around_change(before, after))


@contextmanager
def standing_in(module: ModuleType, code: str) -> Iterator[None]:
    """Wherever cartsmith has imported from the module, so that a reference that leans on it errs with it."""
    before = dict(vars(module))
    others = [vars(other) for name, other in sys.modules.items() if name.startswith("cartsmith.")]
    imported = [
        (names, name, value)
        for names in others
        for name, value in names.items()
        if name in before and before[name] is value and not name.startswith("__")
    ]
    try:
        exec(compile(code, str(module.__file__), "exec"), vars(module))
        for names, name, _ in imported:
            names[name] = vars(module)[name]
        yield
    finally:
        for names, name, value in imported:
            names[name] = value


def _nodes(node: ast.AST, statement: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each with its statement. Docstrings, annotations and imports do nothing, and are left out."""
    if isinstance(node, ast.Import | ast.ImportFrom | ast.Assert) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    ):
        return
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, statement
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from _nodes(child, statement)


def _change(node: ast.AST) -> tuple[str, object] | None:
    match node:
        case ast.Constant(bool(flag)):
            return "value", not flag
        case ast.Constant(int(number)):
            return "value", number + 1
        case ast.Constant(str(text)):
            return "value", text + "x"
        case ast.Name(name) if name in NAMES:
            return "id", NAMES[name]
        case ast.UnaryOp(ast.Not(), operand):
            return "operand", ast.UnaryOp(ast.Not(), operand)
        case ast.UnaryOp(ast.USub()):
            return "op", ast.UAdd()
        case ast.Compare(_, [first, *rest]):
            return "ops", [SWAPS[type(first)](), *rest]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            return "op", SWAPS[type(op)]()
    return None


def _around_change(before: str, after: str) -> str:
    """A few words, so that an edit elsewhere in a long statement does not rename the mutant."""
    old, new = before.split(), after.split()
    at = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new) - 1)
    return " ".join(new[max(at - 3, 0) : at + 4])
