"""The grids of text in a .csv, .xlsx or .ods file. Numbers are spelled as in TOML."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from cartsmith.errors import BadInput

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
MOST_BYTES = 1_000_000
MOST_UNPACKED = 20_000_000
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 20_000, 500, 500_000

Grid = list[list[str]]

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)


class Unusable(str):
    """In place of a cell that holds no value of use: what is wrong with it."""


_DATE = Unusable("holds a date or time (format the cell as text, and type it again)")


def is_header(row: Iterable[str]) -> bool:
    return any(cell.strip().lower() == "id" for cell in row)


def read_grids(path: Path) -> dict[str, Grid]:
    """By the name of each sheet. A CSV file has one, with no name."""
    if path.stat().st_size > MOST_BYTES:
        raise BadInput.of(f"a spreadsheet can have at most {MOST_BYTES:,} bytes", file=path)
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        return {"": _bounded(_csv(path), path)}
    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise BadInput.of(f"a spreadsheet can unpack to at most {MOST_UNPACKED:,} bytes", file=path)
            sheets = _ods(archive) if suffix == ".ods" else _xlsx(path)
            return {name: _bounded(rows, path) for name, rows in sheets}
    except (BadInput, OSError):
        raise
    except Exception as error:  # openpyxl has no error of its own for this: it fails wherever it gets to
        hint = "save it again in that format, with no password"
        raise BadInput.of(f"not a {suffix} spreadsheet, or a damaged one", file=path, hint=hint) from error


def _bounded(rows: Iterable[list[str]], path: Path) -> Grid:
    """Empty rows and cells at the end do not count, as programs save many that were only ever formatted."""
    grid: Grid = []
    cells = 0
    for number, row in enumerate(rows):
        while row and not row[-1].strip():
            row.pop()
        cells += len(row)
        if row and (number >= MOST_ROWS or len(row) > MOST_COLUMNS or cells > MOST_CELLS):
            most = f"{MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_CELLS:,} cells"
            raise BadInput.of(f"a sheet can have at most {most}", file=path)
        if row:
            grid += [*([] for _ in range(number - len(grid))), row]
        if number > 1 << 20:  # more than any program has
            break
    return grid


def _csv(path: Path) -> Iterator[list[str]]:
    try:
        text = path.read_text(encoding="utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        raise BadInput.of("this is not UTF-8 text", file=path, hint='save it as "CSV UTF-8"') from None

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)

    def columns(separator: str) -> int:
        with suppress(csv.Error):
            return len(next(filter(is_header, rows(separator)), ()))
        return 0

    separator, number = max(",;\t", key=columns), 1
    try:
        for row in rows(separator):
            yield row
            number += 1
    except csv.Error:
        raise BadInput.of(
            "a cell never ends", file=path, key=f"row {number}", hint="close its quote"
        ) from None
    if text.count('"') % 2 and "\n" in "".join(row[-1:]):
        raise BadInput.of("a cell never ends", file=path, key=f"row {number - 1}", hint="close its quote")


def _xlsx(path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    def cells(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows: Iterator[Any] = sheet.iter_rows()
        return rows

    def text(result: Any, typed: Any) -> str:
        value = result.value
        if result.data_type == "e":
            return Unusable(f"holds the error {value}")
        if value is None and typed.data_type == "f" and result.data_type == "n":
            return Unusable("holds a formula with no result (open the file in a spreadsheet, and save it)")
        if result.data_type == "n" and value is not None:
            is_share = "%" in re.sub(r'".*?"|\\.', "", result.number_format)
            return _percent(value) if is_share else _number(value)
        return "" if value is None else unescape(str(value)) if isinstance(value, str | bool) else _DATE

    data = path.read_bytes()
    results, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
    )
    for sheet in results.worksheets:
        pairs = zip_longest(cells(sheet), cells(formulas[sheet.title]), fillvalue=())
        yield sheet.title, (list(map(text, *pair)) for pair in pairs)


def _number(value: float) -> str:
    """To the 15 digits that a spreadsheet shows, so that 0.1 * 120 is 12."""
    text = f"{value:.15g}"
    return text + "0" * bool(re.fullmatch(r"-?\d+\.\d{3}", text))  # which can't be taken for thousands


def _percent(share: float) -> str:
    """As it is shown and as a CSV file has it, since 100% is saved as 1."""
    return f"{share * 100:.15g}%"


def _ods(archive: zipfile.ZipFile) -> Iterator[tuple[str, Iterator[list[str]]]]:
    def rows(sheet: ElementTree.Element) -> Iterator[list[str]]:
        gap = 0  # of empty rows
        for row in sheet.iter(f"{_TABLE}table-row"):
            cells: list[str] = []
            for cell in row:
                times = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS + 1)
                if (text := _ods_cell(cell)) or len(cells) <= MOST_COLUMNS:
                    cells += [text] * (times if len(cells) <= MOST_COLUMNS else 1)
            times = min(int(row.get(f"{_TABLE}number-rows-repeated", 1)), MOST_ROWS + 1)
            if any(cells):
                yield from ([] for _ in range(gap))
                yield from (list(cells) for _ in range(times))
            gap = 0 if any(cells) else min(gap + times, MOST_ROWS)

    for sheet in ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"):
        yield sheet.get(f"{_TABLE}name", ""), rows(sheet)


def _ods_cell(cell: ElementTree.Element) -> str:
    def text(node: ElementTree.Element) -> str:
        if node.tag == f"{_TEXT}s":
            return " " * min(int(node.get(f"{_TEXT}c", 1)), 100)
        if node.tag in (f"{_TEXT}line-break", f"{_TEXT}tab"):
            return "\t" if node.tag.endswith("tab") else "\n"
        return (node.text or "") + "".join(text(inner) + (inner.tail or "") for inner in node)

    shown = "\n".join(map(text, cell.findall(f"{_TEXT}p")))
    if any(name.endswith("value-type") and kind == "error" for name, kind in cell.items()):
        return Unusable(f"holds the error {shown}")
    match cell.get(f"{_OFFICE}value-type"):
        case "percentage":
            return _percent(float(cell.attrib[f"{_OFFICE}value"]))
        case "float" | "currency":
            return _number(float(cell.attrib[f"{_OFFICE}value"]))
        case "boolean":
            return cell.attrib[f"{_OFFICE}boolean-value"]
        case "date" | "time":
            return _DATE
    return shown or cell.get(f"{_OFFICE}string-value", "")
