"""A second build skips work, and a cache that is damaged or out of reach changes nothing."""

import sys

import pytest

from cartsmith import cache
from cartsmith.formula import compile_formulas
from cartsmith.project import formulas

ROOT = {"root": {"value": "floor(x ** 0.5)", "inputs": {"x": [0, 400]}}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path))
    return tmp_path / "compiled"


def fresh(overrides):
    formulas._proved.cache_clear()
    return formulas.make_formulas(ROOT, overrides)["root"]


def test_a_formula_is_proved_once_and_again_when_it_changes(monkeypatch):
    first = fresh({})
    with monkeypatch.context() as patch:
        patch.setattr("cartsmith.formula.forms.choose", None)
        patch.setattr("cartsmith.formula.domain.prove", None)
        second = fresh({})
        assert (compile_formulas([second]), second.bounds) == (compile_formulas([first]), first.bounds)
        assert second(99) == 9
    assert fresh({"root": "x + 1"}).bounds == (1, 401)


def test_a_damaged_entry_is_worked_out_again(folder):
    cache.keep("key", b"first")
    [entry] = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cache.remembered("key", lambda: b"second") == cache.recall("key") == b"second"


def test_it_works_without_a_folder(folder):
    folder.write_text("a file is in the way")
    assert fresh({})(99) == 9


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_folder_that_others_can_write_is_not_trusted(folder):
    cache.keep("key", b"code")
    folder.chmod(0o777)
    assert cache.recall("key") is None
