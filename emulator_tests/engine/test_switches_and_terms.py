"""What the engine promises of every rule set's screens, tried on its starter."""

import re
from dataclasses import replace

import pytest
from pydantic import BaseModel

from cartsmith.check import Plan, check
from cartsmith.compiler import Draft
from cartsmith.engine.content import Text
from cartsmith.harness import Console
from cartsmith.project import find_rule_set, load_game, rule_set_ids
from cartsmith.project.terms import GAP, default_terms
from emulator_tests.games import copy_starter

pytestmark = pytest.mark.parametrize("rule_set", rule_set_ids())

SCREENS = ("creator", "lessons", "sheet", "crafting", "show_dice")


def without(game, *screens):
    content = game.rules.content
    features = content.features.model_copy(update=dict.fromkeys(screens, False))
    rules = type(game.rules)(content.model_copy(update={"features": features}), game.rules.formulas)
    return Draft(replace(game, rules=rules))


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, BaseModel | dict | list):
        for part in value if isinstance(value, list) else dict(value).values():
            yield from texts_in(part)


def test_switching_screens_off_makes_a_smaller_game_that_still_checks(rule_set):
    game = load_game(find_rule_set(rule_set).folders.starter)
    full, bare = without(game), without(game, *SCREENS)
    assert sum(bare.parts.values()) < sum(full.parts.values())
    assert check(bare, {"bare": bare.cart}, Plan(battles=4)).mismatch is None


@pytest.mark.parametrize("screen", SCREENS)
def test_each_screen_can_be_off_alone(rule_set, screen):
    game = load_game(find_rule_set(rule_set).folders.starter)
    Console(without(game, screen).cart, drawing=False).mash(2500, seed=1)


def test_a_translated_game_shows_none_of_our_words(rule_set, tmp_path):
    """Every letter of every term becomes a q. Whatever else is shown must come from the game's own TOML."""

    def translated(words: Text):
        pieces = GAP.split(words)
        return "".join(f"{{{it}}}" if at % 2 else re.sub("[A-Za-z]", "q", it) for at, it in enumerate(pieces))

    terms = default_terms(find_rule_set(rule_set).folders.templates)
    lines = "".join(f"terms.{name} = '''{translated(words)}'''\n" for name, words in terms.items())
    game = load_game(copy_starter(rule_set, tmp_path, top=lines))
    own = " ".join(texts_in([game.manifest, game.rules.content, game.rules.tables()])).lower()
    shown = set()
    for seed, encounter in enumerate([None, None, *game.rules.content.encounters]):
        console = Console(Draft(game, encounter=encounter).cart, drawing=False, seed=seed)
        for stretch in range(150):
            console.mash(9, seed=seed * 1000 + stretch)
            shown |= {word for line in console.text for word in re.findall("[a-z]{2,}", line.text)}
    assert any(set(word) == {"q"} for word in shown)
    assert {word for word in shown if word.strip("q") not in own} == set()
