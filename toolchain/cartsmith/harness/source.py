"""What the console reads from a cart's code, and adds around it."""

import re
from collections import Counter
from functools import lru_cache

from cartsmith.cart import Cart, LuaSyntaxError, p8scii
from cartsmith.cart.statements import peek_operators

# PICO-8 copies these into locals ahead of the cart's code. shrinko has the list; rnd is not in it.
LOCAL_BUILTINS = (
    "time,sub,chr,ord,tostr,tonum,add,del,deli,clip,color,pal,palt,fillp,pget,pset,sget,sset,fget,fset,"
    "circ,circfill,rect,rectfill,oval,ovalfill,line,spr,sspr,mget,mset,tline,peek,poke,peek2,poke2,peek4,"
    "poke4,memcpy,memset,max,min,mid,flr,ceil,cos,sin,atan2,srand,band,bor,bxor,bnot,shl,shr,lshr,rotl,rotr"
)
# On the cart's first line, so that no line's number changes.
OPENING = f"local {LOCAL_BUILTINS}={LOCAL_BUILTINS};_keep_builtins(function() return {LOCAL_BUILTINS} end);"

_NOT_CODE = re.compile(p8scii.COMMENT_OR_STRING, re.VERBOSE)
_KEYWORD = r"(?<![a-z_])(?:and|do|else|elseif|if|in|not|or|return|then|until|while)"
_PEEK_OPERATOR = re.compile(rf"[@$]|(?:[^\w\s)\]}}\x80-\xff]|{_KEYWORD})\s*%")
_REMAPS = re.compile(r"0x5f5[45]|2440[45]", re.IGNORECASE)
_AS_A_CALL = {"@": " _peeks_[1]^", "%": " _peeks_[2]^", "$": " _peeks_[4]^"}  # ^ binds as they do
_NAME = r"[A-Za-z_\x80-\xff][\w\x80-\xff]*"
_LOCALS = re.compile(rf"local\s+(?:function\s+)?({_NAME}(?:\s*,\s*{_NAME})*)", re.ASCII)
_WANTS_A_VALUE = re.compile(r"(?:[=(,{\[?]|(?<![a-z_])(?:and|elseif|if|in|not|or|return|until|while))\Z")
_ASSIGNED = re.compile(rf"(\blocal\s+)?({_NAME}(?:\s*,\s*{_NAME})*)\s*=\Z", re.ASCII)
# "if not coresume(c) then del(list,c) end" takes a crash for the coroutine's end.
_DROPS_IT = re.compile(r"coresume\s*\([^()]*\)[\s)]*(?:then\s+)?(?:deli?\s*\(|[\w.\[\]]+\s*=\s*nil\b)")
_BUILTINS = frozenset(LOCAL_BUILTINS.split(","))
_WORD = re.compile("[a-z]+[24]?")


@lru_cache(maxsize=32)
def opening_for(code: str) -> str:
    """Declares the local built-ins that more Lua may mention."""
    names = _BUILTINS.intersection(_WORD.findall(code))
    return f"local {','.join(names)};" if names else ""


@lru_cache(maxsize=32)
def uses_peek_operators(code: str) -> bool:
    """Whether `code` may read RAM with @, % or $, which the console cannot see happen."""
    return ("@" in code or "%" in code or "$" in code) and bool(_PEEK_OPERATOR.search(_bare(code)))


@lru_cache(maxsize=32)
def following_remaps(code: str) -> str:
    """In a cart that may move the sheet or the screen, @ % and $ go through the console's peek()."""
    if not (_REMAPS.search(code) and uses_peek_operators(code)):
        return code
    try:
        places = peek_operators(Cart(code))
    except LuaSyntaxError:
        return code  # Lua will say what is wrong
    pieces = (_AS_A_CALL[character] if at in places else character for at, character in enumerate(code))
    return f"local _peeks_=_peeks_;_ENV._peeks_=nil;{''.join(pieces)}"


@lru_cache(maxsize=32)
def ending(code: str) -> str:
    """A function that mentions every name declared local: those of the top level become its upvalues."""
    names = {name.strip(" \t\r\n") for names in _LOCALS.findall(_bare(code)) for name in names.split(",")}
    return f"\nreturn function() return {{{','.join(sorted(names))}}} end"


@lru_cache(maxsize=256)
def looks_at_coresume(code: str, line: int) -> bool:
    """Whether a line calls coresume, and uses what it returns each time."""
    lines = _bare(code).split("\n")[:line]
    text = "\n".join(lines)
    calls = re.compile(r"coresume\b").finditer(text, len(text) - len(lines[-1]))
    used = [_uses_a_value(_bare(code), call.start()) for call in calls]
    return bool(used) and all(used)


def _uses_a_value(code: str, at: int) -> bool:
    """Not if it only goes into _, or locals that the cart mentions nowhere else. A test may read a global."""
    before = code[:at].rstrip()[-200:]
    if before.endswith("not") and _DROPS_IT.match(code, at):
        return False
    if not (assigned := _ASSIGNED.search(before)):
        return bool(_WANTS_A_VALUE.search(before))
    mentions = Counter(re.findall(_NAME, code, re.ASCII))
    names = set(re.findall(_NAME, assigned[2], re.ASCII)) - {"_"}
    return any(mentions[name] > 1 or not assigned[1] for name in names)


@lru_cache(maxsize=32)
def _bare(code: str) -> str:
    """Without comments or the insides of strings, but with the same lines."""
    return _NOT_CODE.sub(
        lambda found: (" " if found["comment"] else " text ") + "\n" * found[0].count("\n"), code
    )
