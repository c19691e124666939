"""Generated worlds, walked at random in the cart and in the reference."""

from random import Random

import pytest

from cartsmith.engine.maps.layout import WAYS
from cartsmith.engine.world.walk import Walk
from emulator_tests.worlds import Playing, make_world

TOP = 'money = { name = "gold", start = 3 }\nvariables = { flag = false, tally = { start = 0, most = 4 } }'
TESTS = ["flag", "not flag", "tally < 3", "money >= 2", "has('tin')", "not has('tin', 2)"]
SCRIPTS = [
    "flag = not flag",
    "tally += 1; money -= tally",
    "if ask('Well?', 'Yes', 'No') == 'Yes': take('tin', tally)",
    "if flag: return\\ngive('money', 2)",
    "leave('Bo')",
    "join('Bo')",
]
CELLS = [[x, y] for x in range(4) for y in range(3) if (x, y) not in [(0, 0), (2, 1)]]


def some_things(random):
    for number in range(7):
        keys = {
            "sprite": 15,
            "needs": f'"{random.choice(TESTS)}"',
            "fight": '"pantry"',
            "takes": "{ money = 2 }",
            "gives": "{ tin = 1 }",
            "inn": 2,
            "script": f'"{random.choice(SCRIPTS)}"',
            "once": "true",
            "to": f'"{random.choice(["yard", "shed"])}.t{random.randrange(7)}"',
        }
        chosen = [f"{key} = {keys[key]}" for key in random.sample(list(keys), 3)]
        when = random.choice([*TESTS, "True", "True"])
        yield f't{number} = {{ at = {random.choice(CELLS)}, when = "{when}", {", ".join(chosen)} }}'


class Agreeable:
    def answer(self, question, choices):
        return 1


@pytest.mark.parametrize("seed", range(5))
def test_the_cart_and_the_reference_agree_after_every_step(tmp_path, seed):
    random = Random(seed)
    yard, shed = ("\n".join(some_things(random)) for _ in range(2))
    shed = f"""[maps.shed]\nname = "Shed"\narea = "cellar"\nrows = "....\\n..#.\\n...."
        on_enter = "tally -= 1"\n[maps.shed.things]\n{shed}"""
    pantry = "before = 'flag = True'\nafter = 'money += 1'"
    playing = Playing(make_world(tmp_path, yard, rows="@...\n..#.\n....", top=TOP, end=shed, pantry=pantry))
    console, walk = playing.console, Walk.new(playing.game.scripts, Agreeable())
    console.load("_draw=nil function take_rest() end function fade_screen() end")
    used = set()
    for way in random.choices(list(WAYS), k=150):
        used.add(walk.step(way))
        console.press(f"{way} 6 o*3")
        assert playing.place == (walk.map, *walk.cell)
        assert list(playing.stock.values()) == walk.camp.counts()
        assert [console.get(f"variables.{name}") for name in ("flag", "tally")] == [
            walk.variables[name] for name in ("flag", "tally")
        ]
        assert (console.get("party_size") or 4) == walk.present
    assert len(used) > 3
