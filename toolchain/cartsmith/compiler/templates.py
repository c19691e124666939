"""Renders Lua from the Jinja2 templates: a game's own first, then its rule set's, then the shared ones."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from cartsmith import cache
from cartsmith.cart import p8scii
from cartsmith.compiler.terms import for_templates, join_expressions
from cartsmith.compiler.values import ascii_id
from cartsmith.engine.protocol import shipped
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.errors import BadInput, Problem, suggest
from cartsmith.project import Game

OWN_TEMPLATES = "templates"
SUFFIX = ".j2"


class _Compiled(jinja2.BytecodeCache):
    """Spares every build but the first from compiling the templates."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(cache.recall(self._key(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.keep(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> object:
        return (
            cache.code_in(Path(__file__).parent),
            cache.code_in(Path(jinja2.__file__).parent),
            bucket.key,
            bucket.checksum,
        )


_COMPILED = _Compiled()


class _Overrides(jinja2.FileSystemLoader):
    """Ends each with one line break, or its last line would run into the first of whatever follows."""

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        is_partial = Path(template).name.startswith("_")
        return source if is_partial else source.rstrip() + "\n", path, is_current


class Templates:
    def __init__(self, game: Game, context: Mapping[str, object]) -> None:
        self._own = game.folder / OWN_TEMPLATES
        folders = {name: shipped("lua_templates") / name for name in ("core", "engine", "ui")}
        folders[game.manifest.rules] = game.rules.folders.templates
        ours = jinja2.PrefixLoader({name: jinja2.FileSystemLoader(path) for name, path in folders.items()})
        theirs = _Overrides(self._own, encoding="utf-8-sig")
        self._check_overrides(theirs.list_templates(), ours.list_templates())
        # Sandboxed, since a game that someone else wrote can bring templates.
        self._environment = SandboxedEnvironment(
            loader=jinja2.ChoiceLoader([theirs, ours, jinja2.PrefixLoader({"original": ours})]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            bytecode_cache=_COMPILED,
        )
        self._environment.globals |= {**context, "terms": for_templates(game.terms)}
        self._environment.globals["has_party_tab"] = isinstance(game.rules, AdventureRules)
        self._environment.globals.setdefault("extra_colours", game.art_sources.extra_colours)
        self._environment.filters["ascii"] = ascii_id
        self._environment.filters["lua"] = lambda text: p8scii.to_unicode(p8scii.lua_string(text))

    def _check_overrides(self, theirs: list[str], ours: list[str]) -> None:
        problems = [
            Problem("there is no such template to override", str(self._own / name), hint=suggest(name, ours))
            for name in theirs
            if name.endswith(SUFFIX) and name not in ours and not Path(name).name.startswith(("_", "."))
        ]
        for name in set(theirs) & set(ours):
            try:
                p8scii.from_source((self._own / name).read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                problems.append(
                    Problem("this is not UTF-8 text", str(self._own / name), hint="save it as UTF-8")
                )
            except p8scii.UnknownCharacter as error:
                problems.append(Problem(str(error), str(self._own / name), f"line {error.line}"))
        if problems:
            raise BadInput(*problems)

    def render(self, name: str, **context: object) -> str:
        """Lua, in P8SCII."""
        try:
            return p8scii.from_source(join_expressions(self._environment.get_template(name).render(context)))
        except Exception as error:  # a template can raise anything that Python can
            frames = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename.endswith(SUFFIX)
            ]
            if not frames:
                raise
            reason = str(error)
            if isinstance(error, jinja2.TemplateNotFound):
                reason = f"there is no template {error}"
            elif isinstance(error, RecursionError):
                reason = 'it includes itself (the one that it overrides is under "original/")'
            raise BadInput.of(reason, file=frames[-1].filename, key=f"line {frames[-1].lineno}") from None
