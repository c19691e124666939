"""Worlds with a known answer. The proof knows no rules of battle, so they need no game around them."""

import pytest

from cartsmith.proof import prove, way_to
from emulator_tests.small_worlds import ITEMS, scripts_of

KEY = {"gives": {"key": 1}, "once": True}
LOCK = {"needs": 'has("key")', "takes": {"key": 1}, "once": True}
END = {"ends": True}
THIEVES = {"wander": {"encounters": ["thief"]}}


def hall(*, back=None, **things):
    """A long room with the things along one wall."""
    placed = {
        name: {"at": [2 * x + 2, 0], "sprite": 1, **row} for x, (name, row) in enumerate(things.items())
    }
    start = {"at": [0, 0], **({"to": back, "sprite": 1} if back else {})}
    return {"rows": "\n".join(["." * (2 * len(things) + 3)] * 2), "things": {"start": start, **placed}}


def toll(price, **more):
    return {"needs": f"money >= {price}", "takes": {"money": price}, **more}


def chests(count=60, **row):
    return {f"chest{n}": {"gives": {"money": n + 1}, "once": True, **row} for n in range(count)}


def assert_sound(scripts):
    verdict = prove(scripts, effort=400_000)
    assert (verdict.finishable, verdict.trap_free, verdict.doubts) == (True, True, [])
    return verdict


def trap_in(*arguments, **options):
    verdict = prove(scripts_of(*arguments, **options), effort=400_000)
    assert (verdict.finishable, verdict.trap_free) == (True, False)
    return verdict.trap


def test_a_key_spent_on_the_wrong_door():
    maps = {"a": hall(chest=KEY, larder=LOCK, exit=LOCK | END)}
    assert trap_in(maps) == ["use a.chest", "use a.larder"]
    maps["a"] = hall(chest=KEY, larder=LOCK | {"gives": {"key": 1}}, exit=LOCK | END)
    assert_sound(scripts_of(maps))


def test_a_drop_that_can_be_taken_too_early():
    maps = {"a": hall(chest=KEY, hole={"to": "b.start"}), "b": hall(exit=LOCK | END)}
    assert trap_in(maps) == ["use a.hole"]
    maps["a"] = hall(chest=KEY, hole={"to": "b.start", "needs": 'has("key")'})
    assert_sound(scripts_of(maps))


@pytest.mark.parametrize(
    ("item", "last"), [("gem", ["use a.stall", "sell items.gem"]), ("bun", ["use up items.bun"])]
)
def test_a_needed_item_that_can_be_sold_or_used_up(item, last):
    exit_ = END | {"needs": f'has("{item}")'}
    maps = {"a": hall(chest={"gives": {item: 1}, "once": True}, stall={"shop": ["rope"]}, exit=exit_)}
    assert trap_in(maps) == ["use a.chest", *last]


def test_needed_gear_that_can_be_sold_or_worn():
    def verdict(stall, chest=True, **more):
        things = {"chest": {"gives": {"axe": 1}, "once": True}} if chest else {}
        maps = {"a": hall(**things, stall=stall, exit=END | {"needs": 'has("axe")'})}
        items = {"axe": {"name": "Axe", "kind": "weapon", "price": 8}, "bun": ITEMS["bun"]}
        found = prove(scripts_of(maps, items=items), **more)
        return found.finishable, found.trap_free, len(found.doubts)

    assert verdict({"shop": ["bun"]}) == (True, False, 0)
    assert verdict({"shop": ["bun"]}, unseen={"axe": "a second one, worn"}) == (None, None, 1)
    assert verdict({"say": ["Shut."]}) == (True, None, 1)  # it might not come off again
    assert verdict({"say": ["Shut."]}, chest=False) == (False, False, 0)


def test_a_toll_that_can_no_longer_be_afforded_unless_fights_pay():
    maps = {"a": hall(bed={"inn": 3}, bridge=toll(10, ends=True))}
    assert trap_in(maps, money=20) == ['use a.bed and answer "rest", 4 times']
    verdict = assert_sound(scripts_of({"a": maps["a"] | THIEVES}, money=3))
    assert sum(step.wander == "thief" for step in verdict.way) in (4, 5)  # 2 gold each, and one for the tour


def test_a_trap_names_the_answers_that_lead_into_it():
    script = 'if ask("Alms?", "No", "Yes") == "Yes" and ask("What?", "Key", "Coin") == "Key": take("key")'
    maps = {"a": hall(chest=KEY, beggar={"script": script}, exit=LOCK | END)}
    assert trap_in(maps) == ["use a.chest", 'use a.beggar and answer "Yes", then "Key"']


def test_a_step_on_thing_that_shuts_a_passage():
    things = {
        "start": {"at": [1, 0]},
        "chest": {"at": [0, 0], "sprite": 1, **KEY},
        "rubble": {"at": [3, 0], "sprite": 1, "when": "fallen", "say": ["Blocked."]},
        "plate": {"at": [4, 0], "script": "fallen = True"},
        "exit": {"at": [7, 0], "sprite": 1, **LOCK, **END},
    }
    assert trap_in({"a": {"rows": "........", "things": things}}, {"fallen": False}) == ["use a.plate"]


def test_a_game_that_cannot_be_finished_and_what_is_never_reached():
    maps = {
        "a": hall(door=LOCK | {"to": "b.start"}, ghost={"when": "seen", "say": ["Boo."]}),
        "b": hall(exit=END),
    }
    verdict = prove(scripts_of(maps, {"seen": False}, items={"key": {"name": "Key", "kind": "key"}}))
    assert (verdict.finishable, verdict.way) == (False, [])
    assert [line.partition(":")[0] for line in verdict.never_reached] == [
        "maps.b",
        "maps.a.things.ghost",
        "items.key",
    ]


COUNTED = {"opened": {"start": 0, "most": 60}}
SHOP = {"shop": ["bun", "gem"]}


@pytest.mark.parametrize(
    "maps",
    [
        {"a": hall(**chests(), exit=END)},
        {"a": hall(**chests(), exit=toll(1000, ends=True))},
        {"a": hall(**chests(script="opened += 1"), exit=END | {"needs": "opened == 60"})},
        {"a": hall(**chests(), stall=SHOP, exit=toll(1000, ends=True)) | THIEVES},
        {"a": hall(**chests(), hole=toll(500, to="b.start")), "b": hall(exit=END)},
        {
            "a": hall(**chests(), hole={"to": "b.start"}),
            "b": hall(stall=SHOP, exit=toll(50, ends=True)) | THIEVES,
        },
    ],
)
def test_sixty_chests_are_not_tried_in_every_order(maps):
    assert_sound(scripts_of(maps, COUNTED))


def test_a_trap_is_found_among_sixty_chests():
    maps = {
        "a": hall(**chests(), box=KEY, stall=SHOP, larder=LOCK, exit=toll(900) | END | {"when": 'has("key")'})
    }
    assert trap_in({"a": maps["a"] | THIEVES}) == ["use a.box", "use a.larder"]
    assert "buy" in " ".join(trap_in({"a": hall(**chests(), stall=SHOP, exit=toll(900, ends=True))}))


PULLED = {f"up{n}": False for n in range(20)}


def closets(door, switch, **more):
    """Twenty side rooms in the wall of a hall."""
    top = hall(**{f"switch{n}": switch(n) for n in range(20)}, **more, exit=END)
    for n in range(20):
        top["things"][f"door{n}"] = {"at": [2 * n + 1, 2], "sprite": 1, **door(n)}
        top["things"][f"chest{n}"] = {"at": [2 * n + 1, 5], "sprite": 1, "gives": {"money": 1}, "once": True}
    return {"a": top | {"rows": top["rows"] + ("\n" + ("#." * 20).ljust(top["rows"].index("\n"), "#")) * 4}}


def lever(n):
    return {"script": f"up{n} = not up{n}"}


def portcullis(n):
    return {"when": f"not up{n}", "say": ["Shut."]}


def test_locked_side_rooms_are_not_tried_in_every_order():
    assert_sound(scripts_of(closets(portcullis, lever), PULLED))
    assert_sound(scripts_of(closets(lambda n: LOCK, lambda n: KEY if n < 10 else {"say": ["Empty."]})))


def test_a_side_room_that_can_shut_behind_the_party_is_a_trap():
    maps = closets(portcullis, lever)
    maps["a"]["things"]["chest7"]["script"] = "up7 = False"
    assert trap_in(maps, PULLED) == ["use a.switch7", "use a.chest7"]


def test_a_lever_beside_each_door_on_the_way():
    def room(n):
        door = {"needs": f"up{n}", **({"to": f"m{n + 1}.start"} if n < 19 else END)}
        return hall(back=n and f"m{n - 1}.door", lever=lever(n), door=door)

    assert_sound(scripts_of({f"m{n}": room(n) for n in range(20)}, PULLED))


def test_it_says_when_there_are_too_many_states():
    flags = {f"lever{n}": False for n in range(9)}
    levers = {name: {"script": f"{name} = not {name}"} for name in flags}
    verdict = prove(
        scripts_of({"a": hall(**levers, exit=END | {"needs": "+".join(flags) + " == 4"})}, flags),
        effort=5000,
    )
    assert (verdict.trap_free, verdict.doubts) == (None, ["it has too many states"])


def test_it_claims_nothing_that_own_lua_decides():
    verdict = prove(scripts_of({"a": hall(exit={"script": 'if lua("coin"):\n finish()'})}))
    assert (verdict.finishable, verdict.trap_free) == (None, None)
    assert 'lua("coin")' in verdict.doubts[0]
    assert_sound(scripts_of({"a": hall(well={"script": 'if lua("coin"):\n say("Heads.")'}, exit=END)}))

    locked = scripts_of({"a": hall(exit=END | {"needs": "open"})}, {"open": False})
    assert prove(locked).finishable is False
    assert prove(locked, ["function cheat() variables.open=true end"]).finishable is None


def test_it_claims_nothing_about_an_item_that_the_rules_can_give_or_take():
    maps = {"a": hall(door=LOCK | {"to": "b.start"}), "b": hall(exit=END)}
    verdict = prove(scripts_of(maps, items={"key": {"name": "Key", "kind": "key"}}), unseen={"key": "luck"})
    assert (verdict.finishable, verdict.trap_free, verdict.never_reached) == (None, None, [])
    assert verdict.doubts == ["the way depends on items.key, and the proof does not follow luck"]


def test_a_way_to_a_thing_ends_by_using_it():
    maps = {"a": hall(chest=KEY, door=LOCK | {"to": "b.start"}, exit=END), "b": hall(cat={"fight": "rats"})}
    for goal in {"thing": "b.cat"}, {"fight": "rats"}:
        walk = scripts = scripts_of(maps)
        for step in (steps := way_to(scripts, **goal)):
            walk = step.take(walk)
        assert [step.thing for step in steps[1:]] == ["a.chest", "a.door", "b.cat"]
        assert walk.log[-1] == ("fight", "rats")
    assert way_to(scripts, fight="thief") is None
