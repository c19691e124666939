"""The rows of weapons, tricks, supplies and commands. It shares nothing with the reference's actions.py."""

from fractions import Fraction

from cartsmith.rules.skirmish import screens
from cartsmith.rules.skirmish.content import Blow, Content, Item, Trick

Record = dict[str, object]

ELEMENTAL_SHARE = {"melee": 0, "mixed": Fraction(1, 2), "elemental": 1}
ANYWHERE = 66

# Most fields of most actions are the same, so they come from this shared record.
USUAL: Record = {
    "command": "attack",
    "aim": "foe",
    "nearest": 1,
    "hits": 1,
    **dict.fromkeys(("farthest", "dice", "sides", "elemental", "cost", "hp_cost", "charge_dice", "blast"), 0),
    **screens.USUAL_LOOK,
}
COMMANDS: dict[str, Record] = {
    "move": {"aim": "ground", "farthest": ANYWHERE, "needs_legs": True},
    "guard": {"ends_turn": True},
    "flee": {"needs_legs": True},
    "rescue": {"aim": "helpless", "nearest": 1, "farthest": 1, "needs_legs": True},
    "reload": {"ends_turn": True},
    "charge": {"ends_turn": True},
}


def _row(fields: Record) -> Record:
    return {name: value for name, value in fields.items() if value != USUAL.get(name)} | {"like": USUAL}


def _blow(blow: Blow, harm: str, content: Content, **more: object) -> Record:
    dice, sides = map(int, blow.dice.split("d")) if blow.dice else (0, 0)
    copied = "name", "hits", "cost", "blast", "pins", "pushes", "effect", "sound", "colour"
    fields = {name: getattr(blow, name) for name in copied}
    fields |= {"dice": dice, "sides": sides, "elemental": ELEMENTAL_SHARE[harm], **more}
    return _row(fields | screens.blow_look(blow, harm, fields, content))


def command_row(name: str, content: Content) -> Record:
    plain: Record = {"command": name, "aim": "ally", "nearest": 0, "hits": 0}
    return _row(plain | COMMANDS[name] | screens.command_look(name, content))


def trick_row(trick: Trick, content: Content) -> Record:
    return _blow(
        trick,
        trick.damage or "melee",
        content,
        command="trick",
        aim="foe" if trick.dice else "ally",
        nearest=int(bool(trick.dice)),
        farthest=1 if trick.range is None else trick.range,
        hp_cost=trick.hp_cost,
        heal=trick.heal,
    )


def _weapon_row(item: Item, content: Content) -> Record:
    nearest, is_spell = 2 if item.kind == "ranged" else 1, item.kind == "spell"
    charge_dice = int(str(item.dice).split("d")[0]) if item.charge_dice is None else item.charge_dice
    return _blow(
        item,
        item.damage or ("elemental" if is_spell else "melee"),
        content,
        aim="foe",
        kind=item.kind,
        nearest=nearest,
        farthest=item.range or nearest,
        shots=item.shots,
        charge_dice=charge_dice if is_spell else 0,
    )


def item_row(item: Item, content: Content) -> Record:
    row: Record = {"name": item.name, "resilience": item.resilience if item.slot else None}
    if item.ability:
        trick = content.tricks[item.ability]
        free = {"name": item.name, "about": item.about or trick.about, "cost": 0, "hp_cost": 0}
        row = trick_row(trick.model_copy(update=free), content) | {"ability": item.ability}
    elif item.slot == "weapon":
        row = _weapon_row(item, content)
    return row | {"slot": item.slot, "price": item.price} | screens.item_look(item, row, content)
