"""Random edits of a made-up game, after each of which every earlier save must load whole."""

import tomllib
from copy import deepcopy
from itertools import count
from random import Random
from types import SimpleNamespace

import jinja2
import pytest

from cartsmith.cart import Cart
from cartsmith.compiler.save_layout import lay_out
from cartsmith.compiler.values import Row as RowValue
from cartsmith.compiler.values import lua_expression, lua_value
from cartsmith.engine.content import Rows
from cartsmith.engine.protocol import shipped
from cartsmith.engine.save import Bits, ByRow, Counts, Number, Record, Row, records
from cartsmith.errors import Failure
from cartsmith.harness import Console
from cartsmith.project.lock import Lock

TEMPLATE = jinja2.Environment(
    loader=jinja2.FileSystemLoader(shipped("lua_templates")), trim_blocks=True, lstrip_blocks=True
).get_template("core/save.lua.j2")
COPY = "function copy(from,into) for key,value in pairs(from) do into[key]=value end return into end\n"


class MadeUp:
    """Each row has a serial number that no edit changes, and by which the test knows it."""

    def __init__(self, random, variables):
        self.random, self.serials = random, count(1)
        sizes = {
            "stops": 3,
            "items": 4,
            "callings": 2,
            "skills": 4,
            "variables": variables,
            "chests": variables,
        }
        self.tables = {table: [self.new_row() for _ in range(size)] for table, size in sizes.items()}
        self.renamed, self.lock, self.members = {}, None, 3

    def new_row(self):
        serial, most = next(self.serials), self.random.choice([1, 3, 200, 9000])
        start = self.random.randint(0, most)
        return SimpleNamespace(serial=serial, id=f"r{serial}", most=most, start=start)

    def edit(self):
        table = self.random.choice(list(self.tables))
        rows = self.tables[table]
        row = self.random.choice(rows) if rows else None
        match (
            self.random.choice(["add", "remove", "rename", "reorder", "renumber", "dismiss"])
            if row
            else "add"
        ):
            case "add":
                rows.insert(self.random.randint(0, len(rows)), self.new_row())
            case "remove" if table not in ("stops", "callings") and len(rows) > 1:
                rows.remove(row)
            case "rename":
                old, row.id = row.id, f"n{next(self.serials)}"
                self.renamed[f"{table}.{old}"] = f"{table}.{row.id}"
            case "reorder":
                self.random.shuffle(rows)
            case "renumber":
                row.most = max(self.random.choice([1, 3, 200, 9000]), row.start)
            case "dismiss":
                self.members = max(self.members - 1, 1)

    def skills_of(self, calling):
        return [skill for skill in self.tables["skills"] if (skill.serial + calling.serial) % 2]

    def saved(self):
        slots = range(1, len(self.tables["skills"]) + 1)
        ranks = {}
        for calling in self.tables["callings"]:
            names = {slot: f"skills.{skill.id}" for slot, skill in enumerate(self.skills_of(calling), 1)}
            ranks[calling.id] = [Number(slot, name=names.get(slot)) for slot in slots]
        hero = [Row("calling", "callings"), Number("xp", 4), Row("held", "items", optional=True)]
        variables = [
            Bits(row.id, f"variables.{row.id}", row.start, row.most) for row in self.tables["variables"]
        ]
        variables += [Bits(key, f"chests.{row.id}") for key, row in enumerate(self.tables["chests"], 1)]
        return [
            Row("cleared", "stops"),
            records("party", self.members, [*hero, ByRow("calling", "callings", ranks)]),
            Counts("stock", "items", wide=[row.id for row in self.tables["items"] if row.most > 255]),
            *([Record("variables", variables)] if variables else []),
        ]

    def build(self):
        tables = {table: Rows({row.id: {} for row in rows}) for table, rows in self.tables.items()}
        save = lay_out(self.saved(), tables, (), "id", self.lock, self.renamed)
        self.lock = Lock.model_validate(tomllib.loads(save.lock.as_toml())).model_copy(update={"released": 1})
        assert (
            lay_out(self.saved(), tables, (), "id", self.lock, self.renamed).fingerprint == save.fingerprint
        )
        self.renamed = {}
        numbers, code = {}, COPY
        for table, rows in self.tables.items():
            numbers |= {RowValue(table, row.id): place for place, row in enumerate(rows, 1)}
            made = ",".join(f"{{id={place},serial={row.serial}}}" for place, row in enumerate(rows, 1))
            code += f"{table}={{{made}}}\n"
        for name, table in save.tables().items():
            code += f"{name}={lua_expression(lua_value(table), numbers)}\n"
        content = SimpleNamespace(saved_variables=list)
        return Console(Cart(code + TEMPLATE.render(save=save, content=content)), drawing=False)

    def play(self):
        """A state by serial numbers."""
        pick, tables = self.random, self.tables
        state = {row.serial: pick.randint(0, row.most) for row in (*tables["items"], *tables["variables"])}
        state |= {row.serial: pick.random() < 0.5 for row in tables["chests"]}
        state["cleared"] = pick.choice(tables["stops"]).serial
        for member in range(1, self.members + 1):
            calling = pick.choice(tables["callings"])
            state[member, "calling"], state[member, "held"] = (
                calling.serial,
                pick.choice(tables["items"]).serial,
            )
            state[member, "xp"] = pick.randint(-9999, 9999) / 256
            state |= {(member, skill.serial): pick.randint(1, 9) for skill in self.skills_of(calling)}
        return state

    def in_lua(self, state):
        """Each Lua place, with the value that this version of the game should have there."""
        rows = {
            row.serial: f"{table}[{place}]"
            for table, listed in self.tables.items()
            for place, row in enumerate(listed, 1)
        }
        yield "cleared", rows[state["cleared"]]
        for place, row in enumerate(self.tables["items"], 1):
            yield f"stock[{place}]", min(state.get(row.serial, 0), 32767 if row.most > 255 else 255)
        for row in self.tables["variables"]:
            yield f"variables.{row.id}", min(state.get(row.serial, row.start), row.most)
        for place, row in enumerate(self.tables["chests"], 1):
            yield f"variables[{place}]", str(state.get(row.serial, False)).lower()
        for member in range(1, self.members + 1):
            yield f"party[{member}].xp", state[member, "xp"]
            yield f"party[{member}].held", rows.get(state[member, "held"], "nil")
            yield f"party[{member}].calling", rows[serial := state[member, "calling"]]
            for slot, skill in enumerate(self.skills_of(SimpleNamespace(serial=serial)), 1):
                yield f"party[{member}][{slot}]", state.get((member, skill.serial), 0)


@pytest.mark.parametrize("seed", range(8))
def test_every_earlier_save_loads_whole_after_random_edits(seed):
    game, saves = MadeUp(Random(seed), variables=seed % 2 * 5), []
    for _ in range(14):
        console = game.build()
        state = game.play()
        console.load("party,stock,variables={{},{},{}},{},{}")
        console.load(" ".join(f"{place}={value}" for place, value in game.in_lua(state)) + " save_game()")
        saves.append(
            (state, console.load("local text='' for at=0,255 do text..=peek(0x5e00+at)..',' end return text"))
        )
        for state, save in saves:
            console.load(f"for at,byte in ipairs{{{save}}} do poke(0x5dff+at,byte) end load_game()")
            assert console.load("return saved_fingerprint()==fingerprint")
            asks = (f'({place}!={value} and "{place} " or "")' for place, value in game.in_lua(state))
            assert console.load("return " + "..".join(asks)) == ""
        game.edit()


def test_a_larger_party_cannot_be_made_from_old_saves():
    game = MadeUp(Random(0), 0)
    game.build()
    game.members += 1
    with pytest.raises(Failure, match=r"party member 4: saves have no such member .take the new member out"):
        game.build()


def test_what_is_removed_takes_no_room_in_a_save():
    game = MadeUp(Random(0), 0)
    first = deepcopy(game.tables["items"])
    for _ in range(5):  # 300 items in all
        game.tables["items"] = [game.new_row() for _ in range(60)]
        game.build()
    game.tables["items"] = first
    game.build()
    assert sum(place.path[0] == "stock" and not place.last for place in game.lock.places) == len(first)


def test_a_things_flag_follows_it_when_it_and_its_map_are_renamed():
    def layout(things, *history):
        flags = [Bits(key, name) for key, name in enumerate(things, 1)]
        return lay_out([Record("variables", flags)], {}, (), "id", *history)

    first = layout(["maps.cave.things.chest", "maps.cave.things.rat", "maps.inn.things.chest"])
    now = ["maps.inn.things.chest", "maps.den.things.rat", "maps.den.things.box"]
    renamed = {"maps.cave": "maps.den", "maps.den.things.chest": "maps.den.things.box"}
    second = layout(now, first.lock, renamed)
    assert second.fingerprint == first.fingerprint
    assert [place.path[1] for place in second.lock.places] == now[::-1]
