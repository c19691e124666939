"""The fixed words of the screens: those of the templates' terms files, with a game's own laid over them.

A terms file lies beside its templates, and lists terms under the size of their box, as ["11"] or ["15x6"].
In a term, {name} stands for another term, and {1}, {2}... for what the screen puts there.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from cartsmith.engine.content import Box, Text
from cartsmith.engine.protocol import shipped
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.project.text import fit
from cartsmith.project.toml_files import read_toml

SHARED_FOLDERS = ("ui", "engine")
GAP = re.compile(r"\{(\w+)\}")


def default_terms(templates: Path) -> dict[str, Text]:
    """`templates` is the rule set's folder, whose terms replace shared ones of the same name."""
    folders = [*(shipped("lua_templates") / name for name in SHARED_FOLDERS), templates]
    return {
        name: Text(words, Box(*map(int, size.split("x"))))
        for folder in folders
        for path in sorted(folder.glob("*terms.toml"))
        for size, terms in read_toml(path).items()
        for name, words in terms.items()
    }


def make_terms(defaults: Mapping[str, Text], own: Mapping[str, str]) -> dict[str, Text]:
    """Every term, with the others that it names written out."""
    written = {**defaults, **own}
    # Only a term that names no other can be named, so there are no circles.
    simple = {name: words for name, words in written.items() if name in defaults and not GAP.search(words)}
    terms = {
        name: Text(GAP.sub(lambda gap: simple.get(gap[1], gap[0]), written[name]), default.box)
        for name, default in defaults.items()
    }
    if problems := list(_problems(defaults, own, terms, simple)):
        raise BadInput(*problems)
    return terms


def _problems(
    defaults: Mapping[str, Text], own: Mapping[str, str], terms: Mapping[str, Text], simple: Mapping[str, str]
) -> Iterator[Problem]:
    for name in own:
        if name not in defaults:
            yield Problem("there is no such term", key=f"terms.{name}", hint=suggest(name, defaults))
    for name, text in terms.items():
        default, key = defaults[name], f"terms.{name}"
        if name not in own and text == default:
            continue
        filled = [gap for gap in GAP.findall(default) if gap.isdigit()]
        for gap in GAP.findall(text):
            if gap not in filled:
                yield Problem(f"nothing fills {{{gap}}}", key=key, hint=suggest(gap, [*filled, *simple]))
        try:
            fit(text)
        except ValueError as error:
            hint = "" if name in own else f"it is '{default}': shorten that word, or set this term too"
            yield Problem(str(error), key=key, hint=hint)
