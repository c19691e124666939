"""A refusal is short, and in the author's words."""

from typing import Annotated, Literal

import pytest
from pydantic import Field

from cartsmith import errors
from cartsmith.engine.content import Known, Model
from cartsmith.errors import BadInput
from cartsmith.project import load_game, toml_files
from cartsmith.project.text import fit
from cartsmith.project.validation import validate
from emulator_tests.games import cartsmith, make_game


class Step(Model):
    far: int = 0


class Sample(Model):
    dice: Annotated[str, Field(pattern=r"^\dd\d$", title="dice such as 2d6")] | None = None
    code: str = Field(default="a", pattern="^[a-f]$")
    """A letter up to f."""
    rates: dict[Literal["pow", "con", "agi"], int] = Field(default={}, min_length=3)
    trees: list[str] = Field(default=["a"], min_length=1, max_length=2)
    at: str | list[int] | Step = ""
    odds: float = Field(default=0, lt=1)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"dice": "3d6+1"}, "dice: should be dice such as 2d6, not '3d6+1'"),
        ({"code": "z"}, "code: cannot be 'z' (A letter up to f.)"),
        ({"rates": {"pow": 1}}, "rates: lacks con, agi"),
        ({"trees": []}, "trees: should list at least 1, and lists none"),
        ({"at": 3}, "at: should be text, in quotes, or a list, in square brackets, or a table, not 3"),
        ({"at": [1, "x"]}, "at[2]: should be a whole number, without quotes, not 'x'"),
        ({"at": {"fra": 1}}, "at.fra: unknown key (did you mean 'far'?)"),
        ({"odds": float("nan")}, "odds: should be less than 1, not nan"),
    ],
)
def test_the_words(table, message):
    with pytest.raises(BadInput) as refusal:
        validate(Sample, table, Known({}, fit, ()))
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a." * 50_000 + "b = 1", "line 2: tables and arrays can be nested at most 16"),
        ("[" + '"a" . ' * 50_000 + "b]", "line 2: tables"),
        ("x = { " + "'a'." * 50_000 + "b = 1 }", "line 2: tables"),
        ("x = 0x" + "f" * 5000, "line 2: a number can have at most 30 digits"),
        ("x = [-" + "9" * 5000 + "]", "line 2: a number"),
    ],
    ids=range(5),
)
def test_what_would_choke_the_parser_never_reaches_it(monkeypatch, text, message):
    monkeypatch.setattr(toml_files.tomllib, "loads", None)
    with pytest.raises(BadInput, match=message):
        toml_files.parse_toml(f'say = """ "" \\""" """ # it\'s\n{text}', "game.toml")


def test_dots_and_digits_are_fine_in_text_and_comments():
    odd = "a." * 40 + "9" * 40
    text = f'a = \'{odd}\'\nb = """\n"{odd}"""" # {odd}\nc = [{"1.5," * 40}0.{"3" * 40}]'
    assert toml_files.parse_toml(text, "") == {"a": odd, "b": f'"{odd}"', "c": [1.5] * 40 + [1 / 3]}


def test_a_flood_of_slips_is_cut_short_and_not_searched(tmp_path, monkeypatch):
    compared, search = [], errors.get_close_matches
    monkeypatch.setattr(
        errors,
        "get_close_matches",
        lambda name, ids, n: compared.append(len(ids)) or search(name, ids[:9], n),
    )
    rows = (f'[enemies.foe_{n}]\n[encounters.at_{n}]\nenemies = ["feo_{n}"]\n' for n in range(500))
    lines = cartsmith("build", make_game(tmp_path, end="".join(rows))).stderr.splitlines()
    assert len(lines) == 41 and lines[-1].endswith(" more")
    assert sum(compared) < 6000


def test_an_endless_name_is_not_repeated_whole(tmp_path):
    with pytest.raises(BadInput) as refusal:
        load_game(make_game(tmp_path, top=f"{'k' * 100_000} = 1"))
    assert len(str(refusal.value)) < 1000
