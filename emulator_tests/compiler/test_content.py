"""What is packed in Python comes out of the cart's decoder the same."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cartsmith.cart import ROM_SIZE, Cart
from cartsmith.compiler import Draft
from cartsmith.compiler.pack import Content, TooLarge, pack
from cartsmith.compiler.templates import Templates
from cartsmith.engine.content import Lua, Ref, Rows
from cartsmith.formula import compile_formulas
from cartsmith.harness import Console
from cartsmith.project import load_game
from emulator_tests.games import EVERY_MECHANIC, make_game

GAME = load_game(EVERY_MECHANIC)
STRINGS = st.text(st.characters(max_codepoint=255), max_size=300) | st.sampled_from(
    ["007", "1e3", "0x10", "a,b", "]]"]
)
NUMBERS = st.integers(-32768, 32767) | st.integers(-(2**31), 2**31 - 1).map(
    lambda bits: Fraction(bits, 65536)
)
VALUES = st.recursive(
    STRINGS | NUMBERS | st.just(True),
    lambda inner: (
        st.lists(inner) | st.dictionaries(STRINGS.filter(lambda key: key != "like"), inner, min_size=1)
    ),
)


def decoded(tables):
    packed = pack(Content.of(tables))
    context = {
        "packed": packed,
        "content_text": packed.data.decode("latin-1"),
        "row_ids": {},
        "hidden_globals": (),
        "spare_memory": None,
    }
    templates = Templates(GAME, context | {"formulas": compile_formulas([])})
    return Console(Cart(code=templates.render("core/content.lua.j2")))


@given(VALUES)
def test_any_value_comes_back(value):
    assert decoded({"value": [value, value]}).get("value") == [value, value]


def test_more_repeated_values_than_one_byte_can_number():
    assert decoded({"value": list(range(2000)) * 2}).get("value") == list(range(2000)) * 2


def test_rows_refer_to_each_other_and_records_fall_back():
    rooms = Rows(
        hall={"door": Ref("rooms", "cell")}, cell={"door": Ref("rooms", "hall"), "like": {"dark": True}}
    )
    console = decoded({"rooms": rooms, "scope": {"like": Lua.GLOBALS, "max": Lua.FALSE, "gone": None}})
    assert console.load(
        "return rooms[1].door.door==rooms[1],rooms[1].door.id,rooms[2].dark,rooms[1].dark"
    ) == (True, 2, True, None)
    assert console.load("return scope.min==min,scope.max,scope.gone") == (True, False, None)


def test_text_reaches_the_screen_as_written(tmp_path):
    tagline = r'''tagline = """007, "a" \\n ]]\n[[ --b'{{ c }}"""'''
    console = Console(
        Draft(load_game(make_game(tmp_path, ('tagline = "Four friends and a cellar."', tagline)))).cart
    )
    console.step(2)
    assert [text.text for text in console.text if text.x == 67] == ['007, "a" \\n ]]', "[[ --b'{{ c }}"]


@settings(max_examples=20)
@given(st.lists(VALUES, max_size=3), st.sampled_from([(0, 0x100), (0x1000, 0x1800)]))
def test_content_that_outgrows_spare_memory_is_squeezed_and_comes_back(values, spare):
    story = [f"on day {day} the sleepers walked to the mast" for day in range(200)]
    tables, (start, end) = {"value": [story, *values]}, spare
    packed = pack(Content.of(tables), range(start, end))
    assert len(packed.data) < len(pack(Content.of(tables)).data) - 4000
    context = {
        "packed": packed,
        "content_text": packed.data[end - start :].decode("latin-1"),
        "row_ids": {},
        "hidden_globals": (),
        "spare_memory": spare,
        "formulas": compile_formulas([]),
    }
    rom = (bytes(start) + packed.data[: end - start]).ljust(ROM_SIZE, b"\0")
    console = Console(Cart(code=Templates(GAME, context).render("core/content.lua.j2"), rom=rom))
    assert console.get("value") == [story, *values]


def test_content_is_refused_where_the_cart_could_not_count_to_its_end():
    content = Content.of({"value": [[number % 200] for number in range(7600)]})
    assert 30_000 < len(pack(content, range(0x100)).data) < 32_000
    with pytest.raises(TooLarge, match="limit of 28,671"):  # 32,767 less 0x1000
        pack(content, range(0x1000, 0x3000))
