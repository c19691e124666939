import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartsmith.author.csv_export import to_csv
from cartsmith.compiler import Draft
from cartsmith.engine.content import Page
from cartsmith.errors import BadInput
from cartsmith.project import load_game, load_rules, rule_set_ids
from cartsmith.project.game import written_tables
from cartsmith.project.shapes import shapes
from cartsmith.project.spreadsheets import Sheet
from emulator_tests.games import cartsmith, make_game

TOML = """
[enemies.bat]
name = "Bat, pale"
sprite = 2
stats = { max_hp = 12, accuracy = 1, force = 1, defence = 1, resistance = 1, tactics = 1 }
abilities = ["attack", "mend"]
[enemies.elk]
name = "007"
sprite = 4
stats = { max_hp = 9, accuracy = 1, force = 1, defence = 1, resistance = 1, tactics = 1 }
abilities = ["attack"]
"""
MORE = [f"stats.{name}" for name in ("accuracy", "force", "defence", "resistance", "tactics")]
ONES = [1] * len(MORE)
ROWS = [
    ["id", "name", "sprite", "stats.max_hp", "abilities", *MORE],
    ["bat", "Bat, pale", 2, 12, "attack, mend", *ONES],
    ["elk", "007", 4, 9, "attack", *ONES],
]
UNTIDY = [
    ["Monsters; by level, roughly"],
    [],
    [None, " ID ", "Name", "SPRITE", "Stats.Max HP", "abilities", *MORE, "# to do", "giant", "Notes"],
    [None, "bat ", " Bat, pale", "2,0", 12.0, "attack;mend;", *ONES, "redraw", " ", "tame?"],
    [None, None],
    [None, "# cave"],
    [None, "elk", "007", 4, " 9", "attack", *ONES],
]


def as_csv(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows, sheet="Enemies"):
    book = openpyxl.Workbook()
    book.active.append(["my own sums"])
    page = book.create_sheet(sheet)
    for row in rows:
        page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_ods(rows, more=""):
    def cell(value):
        if isinstance(value, int | float):
            return f'<t:table-cell o:value-type="float" o:value="{value}"><x:p>rounded</x:p></t:table-cell>'
        return f"<t:table-cell><x:p>{(value or '').replace(' ', '<x:s/>')}</x:p></t:table-cell>"

    rest = '<t:table-cell t:number-columns-repeated="16000"/>'
    body = "".join(f"<t:table-row>{''.join(map(cell, row))}{rest}</t:table-row>" for row in rows)
    body += f'<t:table-row t:number-rows-repeated="1048000">{more}{rest}</t:table-row>'
    names = (f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in
             [("t", "table"), ("o", "office"), ("x", "text")])  # fmt: skip
    return zipped(
        "content.xml", f'<o:all {" ".join(names)}><t:table t:name="enemies">{body}</t:table></o:all>'
    )


def zipped(name, text):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


def including(tmp_path, name, data):
    folder = make_game(tmp_path, top=f'include = ["{name}"]')
    (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("rows", [ROWS, UNTIDY], ids=["tidy", "untidy"])
@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("enemies.csv", as_csv),
        ("Enemies.CSV", lambda rows: as_csv(rows, ";")),
        ("My game - enemies.csv", lambda rows: as_csv(rows, "\t")),
        ("Enemies - Sheet1 (2).csv", lambda rows: "\ufeff".encode() + as_csv(rows)),
        ("book.xlsx", as_xlsx),
        ("enemies.xlsx", lambda rows: as_xlsx(rows, "Sheet2")),
        ("book.ods", as_ods),
    ],
)
def test_a_sheet_gives_the_cart_that_toml_gives(tmp_path, name, save, rows):
    expected = Draft(load_game(including(tmp_path / "a", "more.toml", TOML.encode()))).packed
    assert Draft(load_game(including(tmp_path / "b", name, save(rows)))).packed == expected


@pytest.mark.parametrize("cell", ["scrap, scrap", "scrap = 2", "{ scrap = 2 }"])
def test_a_key_with_several_forms_takes_each(tmp_path, cell):
    rows = [["id", "name", "area", "enemies", "loot"], ["den", "Den", "cellar", "rat", cell]]
    game = load_game(including(tmp_path, "encounters.csv", as_csv(rows)))
    assert game.rules.content.encounters["den"].loot == {"scrap": 2}


def test_excels_own_spellings(tmp_path):
    rows = [
        ["id", "name", "area", "enemies", "boss"],
        ["den", "A_x0020_den", "cellar", "rat_x000D_\nrat", "1.0"],
    ]
    den = load_game(including(tmp_path, "a.xlsx", as_xlsx(rows, "encounters"))).rules.content.encounters[
        "den"
    ]
    assert (den.name, den.enemies, den.boss) == ("A den", ["rat", "rat"], True)


def test_a_hundred_percent_is_not_taken_for_one(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(ROWS)))
    book["Enemies"]["F2"].number_format, book["Enemies"]["F3"].number_format = "0%", '0"%"'
    book.save(xlsx := io.BytesIO())
    with zipfile.ZipFile(io.BytesIO(as_ods(ROWS))) as ods:
        text = ods.read("content.xml").decode().replace('"float" o:value="1"', '"percentage" o:value="1"', 1)
    for name, data in ("a.xlsx", xlsx.getvalue()), ("a.ods", zipped("content.xml", text)):
        with pytest.raises(BadInput, match=r"^[^\n]*row 2, column F: .* not '100%' [^\n]*$"):
            load_game(including(tmp_path / name, name, data))


def changed(row, column, value):
    rows = [[*cells, None] for cells in ROWS]
    rows[row][column] = value
    return rows


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (changed(1, 3, "lots"), "row 2, column D: stats.max_hp: should be a whole number, not 'lots'"),
        (changed(1, 3, 12.5), "row 2, column D: stats.max_hp: should be a whole number, not '12.5'"),
        (changed(1, 3, "1.000"), "row 2, column D: stats.max_hp: '1.000' could be thousands"),
        (changed(1, 3, "#REF!"), "row 2, column D: stats.max_hp: holds the error #REF!"),
        (changed(1, 3, "=6*2"), "row 2, column D: stats.max_hp: holds a formula with no result"),
        (changed(1, 1, datetime.date(2020, 3, 1)), "row 2, column B: name: holds a date"),
        (changed(2, 4, "atack"), "row 3, column E: enemies.elk.abilities[1]: there is no 'atack'"),
        (changed(2, 1, None), "row 3, column B: enemies.elk.name: is missing (fill it in)"),
        (changed(0, 3, "stats.maxhp"), "row 1, column D: stats.maxhp: unknown key (did you mean 'max_hp'?"),
        (changed(0, 3, "Max HP"), "row 1, column D: Max HP: unknown key (did you mean 'stats.max_hp'?"),
        (
            changed(2, 4, "attack\u200b"),
            "row 3, column E: enemies.elk.abilities[1]: there is no 'attack<U+200B>'",
        ),
        (changed(0, 3, "Name"), "row 1, column D: Name: is also the header of column B"),
        (changed(2, 0, "bat"), "row 3, column A: id: 'bat' is also in row 2"),
        (changed(2, 0, "rat"), "row 3: enemies.rat: also set in game.toml"),
        (changed(2, 0, None), "row 3, column A: id: has no id"),
        (changed(2, 10, "hm"), "row 3, column K: has no header"),
    ],
)
def test_an_error_names_the_cell(tmp_path, rows, message):
    with pytest.raises(BadInput) as refusal:
        load_game(including(tmp_path, "book.xlsx", as_xlsx(rows)))
    (line,) = refusal.value.lines
    assert f"book.xlsx: sheet Enemies, {message}" in line


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("enemys.csv", lambda: as_csv(ROWS), "did you mean 'enemies'"),
        ("book.xlsx", lambda: as_xlsx(ROWS, "enemis"), "did you mean 'enemies'"),
        ("enemies.csv", lambda: as_csv(ROWS[1:]), "no row has the header 'id'"),
        ("enemies.csv", lambda: b'id,name\nbat,"Bat\nelk,Elk\n', "row 2: a cell never ends"),
        ("enemies.csv", lambda: "id,name\nbat,é".encode("cp1252"), "CSV UTF-8"),
        ("enemies.csv", lambda: b" " * 1_000_001, "at most 1,000,000 bytes"),
        ("enemies.xls", lambda: b"", "save it as .xlsx"),
        ("enemies.xlsx", lambda: zipped("a", "b"), "damaged"),
        ("enemies.xlsx", lambda: zipped("a", " " * 20_000_001), "unpack to at most 20,000,000"),
        ("enemies.ods", lambda: as_ods(ROWS, "<t:table-cell><x:p>a</x:p></t:table-cell>"), "20,000 rows"),
    ],
)
def test_a_file_that_cannot_be_used(tmp_path, name, make, message):
    with pytest.raises(BadInput, match=message):
        load_game(including(tmp_path, name, make()))


def read_back(rows, shape, ids):
    grid = list(csv.reader(io.StringIO(to_csv(rows, shape).decode("utf-8-sig"))))
    assert not any(cell.startswith(("=", "+", "@")) for row in grid for cell in row)
    Sheet("", "", "", grid).fill(found := {}, shape, ids)
    return found


@pytest.mark.parametrize("rule_set", rule_set_ids())
def test_every_table_of_the_samples_reads_back_the_same(rule_set):
    game = load_rules(rule_set)
    sources = written_tables(game)
    for table, shape in sources.row_shapes.items():
        rows = sources.table.get(table, {})
        assert read_back(rows, shape, game.known.ids) == rows, table


WORDS = st.text("=-+@'\",;[]{}#\n\r\\ a1é", max_size=5)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(st.sampled_from(["a", "=b", "#c"]), st.dictionaries(WORDS, st.lists(WORDS, max_size=2))),
    WORDS,
)
def test_any_text_reads_back_the_same(rows, words):
    assert read_back(rows, shapes(dict[str, list[Page]]), {}) == rows
    assert read_back({"a": words}, shapes(str), {}) == {"a": words}


def test_export_writes_what_include_reads(tmp_path):
    folder = including(tmp_path, "more.toml", TOML.replace("007", "=1+1").encode())
    cartsmith("export", folder, file := tmp_path / "enemies.csv")
    elk = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))[-1]
    assert (elk["id"], elk["name"], elk["sprite"], elk["stats.max_hp"]) == ("elk", "'=1+1", "4", "9")
    assert "named after a table" in cartsmith("export", folder, tmp_path / "x.csv").stderr
