"""Who the scripts make join and leave. The party's shape is needed before the scripts can be checked."""

import ast
from collections.abc import Iterable
from contextlib import suppress

from cartsmith.errors import BadInput
from cartsmith.script.parse import syntax, tidy


def named_by(call: str, sources: Iterable[str]) -> set[str]:
    """In small letters."""
    names = set()
    for source in sources:
        with suppress(BadInput):  # reported when it is checked
            for part in ast.walk(syntax(tidy(source))) if call in source else ():
                if isinstance(part, ast.Call) and ast.unparse(part.func) == call:
                    given = [*part.args, *(keyword.value for keyword in part.keywords)]
                    names |= {str(name.value).lower() for name in given if isinstance(name, ast.Constant)}
    return names
