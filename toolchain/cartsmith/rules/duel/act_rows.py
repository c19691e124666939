"""An act as the cart holds it: what it needs, what it costs and what it sets, all fields of its user."""

from collections.abc import Iterator

from cartsmith.engine.content import LARGEST, Ref
from cartsmith.rules.duel import tactics
from cartsmith.rules.duel.acts import LEAST_TO_PREPARE, Act, Attack
from cartsmith.rules.duel.moment import FULL, WAIT_LEAD

Row = dict[str, object]

PLAIN_ACT: Row = {
    "rank": 1,
    "actions": 0,
    "thrift": 0,
    "strides": 1,
    "heals": 0,
    "edge": 0,
    "sets": {},
    "inflicts": {},
    "force": 0,
    "aim": 0,
    "feints": 0,
    "nearest": 1,
    "reach": 1,
}
URGENCY = {"rise": 1, "pick_up": 1, "release": 1, "react": 1, "prepare": 1, "wait": 2}


def need(key: str | int, least: int, most: int = LARGEST, why: str | None = None) -> Row:
    """`why` greys the row in a menu. Without it, the row is hidden."""
    return {"key": key, "least": least, "most": most, "why": why}


def blow_key(attack: Attack) -> str:
    """Its key in an armour's `protects`."""
    if attack.knack == "gap":
        return "gap"
    return f"light_{attack.blow}" if attack.light else attack.blow


def _needs(act: Act) -> Iterator[Row]:
    """Those that hide it come first."""
    answers, attack, effect = int(act.used == "answering"), act.attack, act.effect
    dodges = effect == "guard" and act.dodge
    yield need("answering", answers, answers)
    if act.used == "reacting":
        yield need("reacting", 1)
    if flag := {"rise": "prone", "pick_up": "dropped", "release": "ready"}.get(effect):
        yield need(flag, 1)
    if act.fate:
        yield need("fate", act.fate)
    if effect in ("react", "wait", "release"):
        yield need("allowed", 0, why="only a minor reaction")
    if effect in ("react", "wait"):
        yield need("allowed", FULL, why="needs dex to match")
    if effect == "wait":
        yield need("lead", WAIT_LEAD, why=f"needs a dex lead of {WAIT_LEAD}")
    if effect == "guard" and answers:
        yield need("outpaced", -LARGEST, 0, "too fast for you")
    if effect == "prepare":
        yield need("ready", 0, 0, "you are prepared")
    pinnable = act.pace or dodges or effect == "release"
    if pinnable or attack:
        yield need("prone", 0, 0, "you are on the ground")
    if pinnable or (attack and attack.armed and not attack.light):
        yield need("held", 0, 0, "you are held")
    if effect == "release" or (attack and attack.armed):
        yield need("dropped", 0, 0, "your weapon is down")
    if act.pace:
        yield need("moves", 1, why="no movement left")
    if act.actions:
        yield need("actions", act.actions, why="too few actions")
    if act.will:
        yield need("will", act.will, why="too little will")


def _nonzero(**numbers: int) -> dict[str, int]:
    return {name: int(number) for name, number in numbers.items() if number}


def _costs(act: Act) -> dict[str, int]:
    effect = act.effect
    return _nonzero(
        # To prepare is to pay for the other act, and its surcharge.
        actions=0 if effect == "prepare" else -act.actions,
        will=-act.will,
        fate=-act.fate,
        moves=-bool(act.pace),
        answering=-(act.used == "answering" and effect != "wait"),
        reactions=effect == "react",
        waits=effect == "wait",
        ready=(effect == "prepare") - (effect == "release"),
    )


def _sets(act: Act) -> dict[str, int]:
    by_effect = {
        "rise": {"prone": 0},
        "pick_up": {"dropped": 0},
        "end": {} if act.used == "answering" else {"actions": 0},
        "react": {"reacting": 1},
        "release": {"reacting": 1},
        "wait": {"fooled": 0, "allowed": -1},
    }
    fired = bool(act.attack and act.attack.fires)
    return by_effect.get(act.effect, {}) | _nonzero(dodge=act.dodge, block=act.block, fired=fired)


def act_row(act: Act) -> Row:
    urgency = URGENCY.get(act.effect, int(act.edge > 0 and not act.attack))
    row: Row = {
        "name": act.name,
        "about": act.about,
        "effect": None if act.attack else act.effect,
        "needs": list(_needs(act)),
        "costs": _costs(act),
        "sets": _sets(act),
        "aims_at": "fighters" if act.attack else {"move": "spaces", "prepare": "acts"}.get(act.effect),
        "surcharge": max(LEAST_TO_PREPARE - act.actions, 0) if act.can_be_prepared else None,
        "thrift": tactics.thrift(act),
        "urgency": urgency * tactics.URGENT or None,
        **{
            name: getattr(act, name)
            for name in ("rank", "actions", "pace", "strides", "heals", "edge", "own_effect")
        },
    }
    if attack := act.attack:
        row |= {name: getattr(attack, name) for name in ("mix", "knack", "force", "aim", "nearest", "reach")}
        row |= {
            "fast": attack.fast,
            "blow": blow_key(attack),
            "inflicts": {attack.inflicts: 1} if attack.inflicts else {},
            "feints": int(attack.poses_as is not None),
            "poses_as": attack.poses_as and Ref("acts", attack.poses_as),
        }
    return {"like": PLAIN_ACT} | {key: value for key, value in row.items() if value != PLAIN_ACT.get(key)}
