"""Plays a bms cart by buttons, with the Python reference alongside to decide and to compare."""

from collections import Counter

from cartsmith.cart import p8scii
from cartsmith.engine.dice import SeededDice
from cartsmith.rules.bms.battle import Setup
from cartsmith.rules.bms.hero import Hero
from cartsmith.rules.bms.sheet import enemy_sheet
from cartsmith.rules.bms.stats import ATTRIBUTES, BONUSES
from emulator_tests.playing import pick, wait_for_menu

# It only watches: how long a menu is, how each battle was seeded, and how it ended.
WATCH = """
local menu=choose
function choose(key)
 watched_rows=#options
 return menu(key)
end
local play=play_encounter
function play_encounter(encounter)
 watched={seed=dice_state}
 watched.won=play(encounter)
 watched.over=true
 return watched.won
end
"""


def bits(number):
    return int(number * 65536) & 0xFFFFFFFF


def shown(row):
    return p8scii.from_text(row.name)


def read_party(console, content):
    """The cart's party, as the reference's heroes."""
    groups, items = list(content.groups), list(content.items)
    return [
        Hero(
            **{key: hero[key] for key in ("level", "levels_gained", "mood", "temper", *ATTRIBUTES)},
            groups={
                groups[hero[f"{slot}_group"].id - 1]: hero[f"{slot}_level"]
                for slot in ("first", "second")
                if hero[f"{slot}_group"]
            },
            bought={bonus: hero[bonus] for bonus in BONUSES if hero[bonus]},
            weapon=items[hero.weapon.id - 1],
            armour=items[hero.armour.id - 1],
            name=member.name,
        )
        for hero, member in zip(
            console.load("return unpack(party)"), next(iter(content.parties.values())).members, strict=True
        )
    ]


def read_stock(console, content):
    return +Counter(dict(zip(content.items, console.get("stock"), strict=True)))


def steer(console, button, ring, is_there):
    """Goes round a ring of so many places to the right one. Returns the presses of the shorter way."""
    for ahead in range(ring):
        if is_there():
            return min(ahead, ring - ahead)
        console.press(button)
    raise AssertionError(f"{button} never gets there")


class Player:
    def __init__(self, console, rules):
        self.console, self.rules, self.content = console, rules, rules.content
        self.presses = []
        console.load(WATCH)

    def wait(self):
        """Hurries through whatever is playing, up to the next menu."""
        while self.console.shows("hurry"):
            self.console.step(4, hold="o")
        wait_for_menu(self.console)

    def fight(self, name, sheets):
        """Plays the battle that is starting, and holds it to the reference at every decision."""
        console, encounter = self.console, self.content.encounters[name]
        self.wait()
        foes = [
            enemy_sheet(foe, self.content, self.rules.formulas, encounter.strength)
            for foe in encounter.enemies
        ]
        battle, dice = self.rules.battle(Setup(sheets, foes)), SeededDice(bits(console.get("watched.seed")))
        battle.begin(dice)
        while not battle.outcome:
            choice = battle.suggest()
            if battle.actor.in_party:
                assert (self._fighters(), bits(console.get("dice_state"))) == (
                    self._expect(battle),
                    dice.state,
                )
                self.command(battle, choice)
            battle.act(choice, dice)
        if battle.outcome == "lost" and self.content.rulings.easing:
            pick(console, "give up")
            self.wait()
        assert (self._fighters(), console.get("watched.over")) == (self._expect(battle), True)
        assert bool(console.get("watched.won")) == (battle.outcome == "won")
        return battle.outcome == "won"

    def command(self, battle, choice):
        """Takes the shortest way to the move, and notes how many presses that was."""
        console, ability = self.console, self.content.abilities[battle.move(choice)[0]]
        rows, targets = console.get("watched_rows"), sum(move[0] == choice[0] for move in battle.choices())
        presses = steer(console, "down", int(rows), lambda: console.get("hovered.label") == shown(ability))
        if not ability.everyone:
            is_aimed = f"return hovered.target==lineup[{choice[1]}]"
            presses += steer(console, "right", targets, lambda: console.load(is_aimed))
        self.presses.append(presses + 1)
        console.press("o")
        self.wait()

    def _fighters(self):
        return [
            (who.hp, who.stamina, who.troops, who.aura.name, who.ailment.name)
            for who in self.console.load("return unpack(lineup)")
        ]

    def _expect(self, battle):
        auras, ailments = self.content.auras, self.content.ailments
        return [
            (
                who.hp,
                who.stamina,
                who.troops,
                who.aura and shown(auras[who.aura]),
                who.ailment and shown(ailments[who.ailment]),
            )
            for who in battle.fighters
        ]

    def keep_camp(self, camp):
        """Trains, crafts and equips until the party and its stock are those of the reference's camp."""
        console, content = self.console, self.content
        party = read_party(console, content)
        for hero, wanted in zip(party, camp.party, strict=True):
            for bonus in (Counter(wanted.bought) - Counter(hero.bought)).elements():
                self._visit(hero, "train", bonus, back=2)
        owned = _owned(party, read_stock(console, content))
        for item in (_owned(camp.party, camp.stock) - owned).elements():
            wearer = next((hero for hero in camp.party if item in (hero.weapon, hero.armour)), party[0])
            self._visit(wearer, "craft", shown(content.items[item]))
        while changes := self._changes_of_gear(camp):
            hero, old, new = changes[0]
            self._visit(hero, shown(content.items[old]), shown(content.items[new]))
        found, wanted = (
            (read_party(console, content), read_stock(console, content)),
            (camp.party, +camp.stock),
        )
        assert found == wanted, f"the cart has {found}, and the reference {wanted}"

    def _changes_of_gear(self, camp):
        stock = read_stock(self.console, self.content)
        return [
            (hero, old, new)
            for hero, wanted in zip(read_party(self.console, self.content), camp.party, strict=True)
            for old, new in ((hero.weapon, wanted.weapon), (hero.armour, wanted.armour))
            if old != new and stock[new]
        ]

    def _visit(self, hero, *labels, back=1):
        for label in shown(hero), *labels:
            pick(self.console, label)
        self.console.press(f"x*{back}")


def _owned(party, stock):
    return stock + Counter(item for hero in party for item in (hero.weapon, hero.armour))
