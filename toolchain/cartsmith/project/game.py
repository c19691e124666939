"""A game folder, read whole and found good."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from cartsmith.cart import Cart, read_lua
from cartsmith.engine.adventure import Adventure
from cartsmith.engine.content import Known, Text
from cartsmith.engine.maps.atlas import Atlas
from cartsmith.engine.protocol import AnyRuleSet
from cartsmith.engine.rule_set import AdventureRules
from cartsmith.engine.world.scripts import Scripts
from cartsmith.errors import BadInput, Findings, Problem, quick_hints, suggest
from cartsmith.project.area_art import read_area_art
from cartsmith.project.art import Art, with_one_palette
from cartsmith.project.figures import Figures
from cartsmith.project.formulas import make_formulas
from cartsmith.project.history import History
from cartsmith.project.lock import Lock, read_lock
from cartsmith.project.manifest import FORMAT, Manifest, is_file_name
from cartsmith.project.renames import take_renames
from cartsmith.project.rule_sets import find_rule_set, rule_set_ids
from cartsmith.project.sources import Sources
from cartsmith.project.terms import default_terms, make_terms
from cartsmith.project.text import fit
from cartsmith.project.tiled import with_tiled_maps
from cartsmith.project.toml_files import overlay, read_toml
from cartsmith.project.validation import ModelT, parse_arguments, validate

MAIN_FILE = "game.toml"


@dataclass(frozen=True)
class Game:
    folder: Path
    manifest: Manifest
    rules: AnyRuleSet
    art_sources: Art
    own_lua: Mapping[Path, str]
    known: Known
    terms: Mapping[str, Text]
    lock: Lock | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)
    """From each `was`, the new dotted key of an old one."""
    area_art: Mapping[str, Art] = field(default_factory=dict)
    """Of the areas that have their own."""
    history: History | None = None
    """What a player has by each point, if it is a world."""

    @property
    def name(self) -> str:
        """The name of its carts: that of its folder."""
        return self.folder.resolve().name

    @property
    def art(self) -> Cart:
        return self.art_sources.cart

    @property
    def toml_files(self) -> list[Path]:
        return [_inside(self.folder, name) for name in (MAIN_FILE, *self.manifest.include)]

    @property
    def world(self) -> Atlas | None:
        content = self.rules.content
        return content.world if isinstance(content, Adventure) else None

    @property
    def scripts(self) -> Scripts | None:
        """Those outside battle."""
        return self.rules.scripts if isinstance(self.rules, AdventureRules) else None

    @property
    def tiled_files(self) -> list[Path]:
        maps = self.world.keys.maps.values() if self.world else ()
        return [_inside(self.folder, map_.tiled) for map_ in maps if map_.tiled]

    def ask(self, model: type[ModelT], arguments: Sequence[str]) -> ModelT:
        """A command's `name=value` arguments as a model, with their ids checked against this game."""
        return validate(model, parse_arguments(arguments), self.known, strict=False)


def load_rules(name: str | Path) -> Game:
    """A game folder or, for a rule set's id, its sample game."""
    if not (Path(name) / MAIN_FILE).exists() and str(name) in rule_set_ids():
        return load_game(find_rule_set(str(name)).folders.sample)
    return load_game(name)


def load_game(folder: str | Path) -> Game:
    """Raises `BadInput` with every problem that can be found."""
    folder = Path(folder)
    if folder.name == MAIN_FILE:
        folder = folder.parent
    main = folder / MAIN_FILE
    if folder.is_file() and folder.suffix.lower() in (".p8", ".png"):
        hint = "'cartsmith run' and 'check GAME --cart' take a cart"
        raise BadInput.of("this is a cart, and a game folder is needed", file=folder, hint=hint)
    if not main.is_file():
        hint = f"start one with: cartsmith new DIR --rules {'|'.join(rule_set_ids())}"
        raise BadInput.of(f"this is no game folder, as it has no {MAIN_FILE}", file=folder, hint=hint)
    sources = Sources(main)
    try:
        with quick_hints():
            return _load(folder, sources)
    except BadInput as error:
        raise BadInput(*map(sources.place, error.problems)) from None


def written_tables(game: Game) -> Sources:
    """What its files say, with no default filled in."""
    sources = Sources(game.toml_files[0])
    for path in game.toml_files:
        sources.add(path)
    sources.fill_sheets()
    return sources


def _inside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")  # so that a game made on Windows builds anywhere


def _names(table: Mapping[str, Any], key: str) -> list[str]:
    """The file names under a key that has not been validated yet."""
    value = table.get(key)
    return list(filter(is_file_name, value if isinstance(value, list) else [value]))


def _read_sources(folder: Path, sources: Sources) -> type[AnyRuleSet]:
    """Adds the main file and all that it includes. Returns the rule set that they name."""
    findings = Findings()
    sources.add(folder / MAIN_FILE)
    table = sources.table
    if table.get("format", FORMAT) != FORMAT and type(table["format"]) is int:
        raise BadInput.of(
            f"this cartsmith reads format {FORMAT}", key="format", hint="a newer game needs a newer cartsmith"
        )
    included = _names(table, "include")
    for name in included:
        with findings.gathered():
            sources.add(_inside(folder, name))
    if _names(table, "include") != included:
        findings.problems.append(Problem(f"only {MAIN_FILE} can include files", key="include"))
    with findings.gathered():
        if not isinstance(table.get("rules"), str):
            raise BadInput.of("must name a rule set", key="rules", hint=suggest("", rule_set_ids()))
        rule_set = find_rule_set(table["rules"])
    findings.stop_if_any()
    sources.fill_sheets()
    return rule_set


def _load(folder: Path, sources: Sources) -> Game:
    rule_set = _read_sources(folder, sources)
    table, findings, find = sources.table, Findings(), partial(_inside, folder)
    defaults = read_toml(rule_set.folders.defaults)
    own = {key: value for key, value in table.items() if key in Manifest.model_fields}
    rest = {key: value for key, value in table.items() if key not in own}
    rest["rulings"] = overlay(defaults["rulings"], rest.get("rulings", {}))
    overrides = table["formulas"] if isinstance(table.get("formulas"), dict) else {}
    art, own_lua = Art(), {}
    for name in _names(table, "art"):
        with findings.gathered():
            art = art.with_file(find(name))
    for name in _names(table, "lua"):
        with findings.gathered():
            own_lua[find(name)] = read_lua(find(name))
    with findings.gathered():
        lock = read_lock(folder)
    with findings.gathered():
        renamed = take_renames(rule_set.content_model, rest)
    ids = {key: list(rows) for key, rows in table.items() if isinstance(rows, dict)}
    known = Known(ids, fit, dict.fromkeys(re.findall(r"\w+", " ".join(own_lua.values()), re.ASCII)))
    with findings.gathered():
        manifest = validate(Manifest, own, known, also=rule_set.content_model.model_fields)
        known = replace(known, spare_memory=manifest.spare)
    figures = Figures(art, table, known.spare_memory, find)
    known = replace(known, place_picture=figures.place)

    # The rules judge only content and formulas that are valid in themselves, but need not wait for the rest.
    before = len(findings.problems)
    findings.problems += [
        Problem("an id cannot be empty", key=f"{name}.", hint="name the row")
        for name, ids in known.ids.items()
        if "" in ids
    ]
    with findings.gathered():
        rest = with_tiled_maps(rest, find)
        content = validate(rule_set.content_model, rest, known, also=Manifest.model_fields)
        own_terms = content.terms if isinstance(content, Adventure) else {}
        terms = make_terms(default_terms(rule_set.folders.templates), own_terms)
        if isinstance(content, Adventure):
            content = content.model_copy(update={"terms": terms})
    findings.problems += figures.problems
    with findings.gathered():
        sources_only = {name: source for name, source in overrides.items() if isinstance(source, str)}
        formulas = make_formulas(defaults["formulas"], sources_only)
    if len(findings.problems) == before:
        rules = rule_set(content, formulas)
        world = content.world if isinstance(content, Adventure) else None
        findings.problems += world.problems() if world else content.road_problems()
        if len(findings.problems) == before:
            with findings.gathered():
                if isinstance(rules, AdventureRules):
                    rules.read_scripts(fit, _global_functions(own_lua.values()))
            findings.problems += rules.problems()
        with findings.gathered():
            area_art = read_area_art(content.areas, find)
    findings.stop_if_any()

    art, *of_areas = with_one_palette([figures.art, *area_art.values()])
    area_art, known = dict(zip(area_art, of_areas, strict=True)), replace(known, place_picture=None)
    _check_spare_memory(manifest, art.cart)
    return Game(folder, manifest, rules, art, own_lua, known, terms, lock, renamed, area_art, _guided(rules))


def _guided(rules: AnyRuleSet) -> History | None:
    if not (isinstance(rules, AdventureRules) and rules.scripts and rules.content.world):
        return None
    history = History(rules.scripts)
    rules.guide = lambda encounter: history.before_fight(encounter).steps
    return history


def _global_functions(files: Iterable[str]) -> list[str]:
    defined = r"^[ \t]*(?:function\s+(\w+)\s*\(|(\w+)\s*=\s*function\b)"
    return ["".join(name) for lua in files for name in re.findall(defined, lua, re.ASCII | re.MULTILINE)]


def _check_spare_memory(manifest: Manifest, art: Cart) -> None:
    if used := [address for address in manifest.spare if art.rom[address]]:
        raise BadInput.of(
            f"the art uses this memory, from {used[0]:#06x} to {used[-1]:#06x}",
            key="spare_memory",
            hint="narrow it, or leave it out",
        )
