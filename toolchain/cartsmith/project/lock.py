"""saves.lock: every layout that a game's saves have had, as one list of places."""

import json
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from cartsmith.engine.content import Known, Model
from cartsmith.errors import BadInput, Problem
from cartsmith.project.toml_files import read_toml
from cartsmith.project.validation import validate

LOCK_FILE = "saves.lock"
HEADING = "# Written by cartsmith, so that players' saves outlive updates. Commit it, and do not edit it.\n"

Version = Annotated[int, Field(ge=1, le=32767)]


class Layout(Model):
    version: Version
    fingerprint: int = Field(ge=1, le=0xFFFFFFFF)


class Place(Model):
    """Some bits of a save. A layout is the places that it has, in the order of the lock, with no gaps."""

    path: list[str] = Field(min_length=1, max_length=16)
    bits: int = Field(ge=1, le=32)
    first: Version
    last: Version | None = None
    rows: str | None = None
    """The list of codes that its number is one of, if it stands for a row."""
    needed: bool = False
    most: int | None = None
    """The highest that it has been allowed to be, if that is less than its bits hold."""

    def is_in(self, version: int) -> bool:
        return self.first <= version <= (self.last or version)


class Code(Model):
    """The number that a row is saved as."""

    code: int = Field(ge=1, le=32767)
    row: str
    first: Version


class Lock(Model):
    format: Literal[1] = 1
    save_id: str
    released: int = Field(ge=0)
    """The version at the last release. Later ones have only been built."""
    layouts: list[Layout] = Field(min_length=1)
    places: list[Place]
    codes: dict[str, list[Code]] = {}

    def as_toml(self) -> str:
        """A line for each entry, so that a diff shows what an edit did."""
        table = self.model_dump(exclude_defaults=True)
        codes = table.pop("codes", {})
        lines = [f"{key} = {_toml(value)}" for key, value in {"format": self.format, **table}.items()]
        lines += ["\n[codes]", *(f"{_toml(key)} = {_toml(value)}" for key, value in codes.items())]
        return HEADING + "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def read_lock(folder: Path) -> Lock | None:
    path = folder / LOCK_FILE
    if not path.exists():
        return None
    try:
        return validate(Lock, read_toml(path), Known({}, str, ()))
    except BadInput as error:
        first, hint = error.problems[0], "cartsmith writes this file, so restore it from version control"
        raise BadInput(Problem(first.message, str(path), first.key, hint)) from None
