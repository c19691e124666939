import pytest

from cartsmith.cart import LuaSyntaxError
from cartsmith.cart.compat import fake08_warnings

BREAKS = {
    "if a do b() end": "if ... do",
    "if a then elseif b do c() end": "if ... do",
    "a=b~c": "^^",
    "if(a) if(b) c()": "inside another",
    "while(a) if(b) c()": "inside another",
    'if(a) ?"hi"': "? inside",
    'x=?"hi"': "? as a value",
    "a=[==[ [[ ]==]": "[[ inside",
    "--[[ a [[ ]]": "[[ inside",
    "__index=1": "starts with __",
    "rrectfill(0,0,8,8,1,7)": "no rrectfill",
    "local draw=rrect": "no rrect",
    "stop()": "no stop",
    "pcall(f)": "PICO-8 does not",
    "a=string.rep": "PICO-8 does not",
    "n=count(t,3)": "length",
    "a=sub(s,2,nil)": "one character",
    "deli(t,nil)": "drops the last",
    "a,b=peek2(0,2)": "n values",
    "poke4(0,1,2)": "garbles",
    'a=tonum("1.8",3)': "flags",
    "a=@0x8006": "0x8000",
    'local s="abc" function f(i) return s[i] end': "indexing a string",
    'a=("abc")[2]': "indexing a string",
    r'print("\^o0ffhi")': r"\^o",
    'print("\x97ok")': "wide glyph",
}
FINE = [
    "if a then b() end while a do if(b) c()\nend",
    "a=~b a=b^^c a=b~=c",
    "if(a) b() else c()",
    '?"hi"',
    'a="[[ [[" -- [[ [[',
    "t={\n __index=1}",
    "function rrect() end rrect()",
    "local table={} table.stop=1 x.ls()",
    "function f(string) return string end",
    "n=count(t) a=sub(s,2) a=peek2(0) a=@0x5f00 a=tonum(s,1)",
    "local s={} a=s[1]",
    'local s="a" s=split(s) a=s[1]',
    'print("\x97 ok") -- stop() if a do',
]


@pytest.mark.parametrize(("line", "words"), BREAKS.items())
def test_a_warning_gives_file_and_line(line, words):
    (warning,) = fake08_warnings(f"-- first\nfirst=1\n{line}\nlast=1", "lua/own.lua")
    assert (warning.file, warning.key) == ("lua/own.lua", "line 3")
    assert words in str(warning)


@pytest.mark.parametrize("code", FINE)
def test_look_alikes_get_no_warning(code):
    assert fake08_warnings(code, "own.lua") == []


def test_a_syntax_error_names_the_file():
    with pytest.raises(LuaSyntaxError, match=r"own\.lua: line 2"):
        fake08_warnings("a=1\nb==2", "own.lua")
