import random
import re
import subprocess
import sys

import pytest

from cartsmith.cart import Cart, LuaSyntaxError, Origin, check_syntax, count_tokens, minify, read_cart, to_p8
from cartsmith.cart.p8scii import lua_string
from cartsmith.cart.shrink import compress, decompress

CODE = """-- title
-- author
function bonus(level) -- a comment
 if level^^1>2 then return level*2 end
 if level then if level>1 then print(level) end end
end
function helper(hero) return bonus(hero.level) end
"""


@pytest.mark.parametrize(
    ("code", "tokens"),
    [
        ("", 0),
        ("a+=1", 3),
        ('f"x"', 2),
        ("t.a.b", 3),
        ("a,b=1,-2", 5),
        ("local a={1,2,3} -- end", 6),
        ("-- lint: count::stop\na=1", 3),
    ],
)
def test_tokens_are_counted_as_in_the_manual(code, tokens):
    assert count_tokens(code) == tokens


def test_minifying_matches_the_shrinko8_command(tmp_path):
    (tmp_path / "in.p8").write_bytes(to_p8(Cart(CODE)))
    flags = ["-M", "--output-version", "36", "--preserve", "bonus"]
    subprocess.run(
        [sys.executable, "-m", "shrinko.shrinko8", "in.p8", "out.p8", *flags], cwd=tmp_path, check=True
    )
    small = minify(Cart(CODE), keep=["bonus"])
    assert small.cart.code == "-- title\n-- author\n" + read_cart(tmp_path / "out.p8").code
    assert "function bonus(" in small.cart.code
    assert ".level" in small.cart.code
    assert "helper" not in small.cart.code
    assert small == minify(Cart(CODE), keep=["bonus"])


def test_code_that_does_not_compress_enough_has_no_png():
    small = minify(Cart("a=" + lua_string(random.Random(1).randbytes(15700).decode("latin-1"))))
    assert small.png is None
    assert small.compressed > 15616


@pytest.mark.parametrize("check", [check_syntax, minify])
@pytest.mark.parametrize(
    "fault",
    ["a==1", "a='open", r"a='\q'", "a=1.2.3", "function f()", "a=" + "(" * 2000 + "1" + ")" * 2000],
    ids=len,
)
def test_a_syntax_error_gives_the_line_in_the_original_file(check, fault):
    cart = Cart(f"-- title\na=1\n{fault}", origins=(Origin(2, "own.lua", 10),))
    with pytest.raises(LuaSyntaxError, match=r"own\.lua: line 11: Lua syntax error") as refusal:
        check(cart)
    assert refusal.value.line == 3


def test_shrinko_neither_sees_nor_hides_a_users_modules(tmp_path):
    for name in "utils", "pico_defs":
        (tmp_path / f"{name}.py").write_text("MINE = True")
    program = """
import sys, utils
from cartsmith.cart import Cart, minify, to_p8
path = list(sys.path)
to_p8(Cart("a=1"))
assert "PIL" not in sys.modules
assert minify(Cart("a = 1")).cart.code.endswith("=1")
import pico_defs
assert sys.modules["utils"].MINE and pico_defs.MINE and sys.path == path
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_remembered_spacing_keeps_names_out_of_numbers():
    code = "a=0 xa=0 x=0 xz=0 b1=0 by=0 e=1 e5=2 f=0xa ff=a .. 1 .. a g=f[ [[s]] ] g=f['s'] h=a- -a"
    small = minify(Cart(code), keep=re.findall(r"[a-z]\w*", code)).cart.code
    assert count_tokens(small) == count_tokens(code)
    assert all(f"{name}=" in small for name in ("xa", "xz", "b1", "by", "e5", "ff"))
    assert not re.search(r"0xa=|0b1", small)


def test_packed_content_survives_compression():
    """Noise with short repeats, on which shrinko's own compressor loses its place."""
    dice, code = random.Random(225), ""
    while len(code) < 700:
        at = dice.randrange(len(code) + 1)
        code += "".join(chr(dice.randrange(14, 256)) for _ in range(dice.randrange(12)))
        code += code[at : at + dice.randrange(6)]
    assert decompress(compress(code)) == code


@pytest.mark.parametrize("use", ["t.x=1", "t[1]+=2", "t()", "t:go()", "function t.x() end", "print(n.x)"])
def test_a_local_that_is_never_set_can_be_indexed_where_that_never_runs(use):
    check_syntax(minify(Cart(f"local t local n=5 function f() {use} end")).cart)
