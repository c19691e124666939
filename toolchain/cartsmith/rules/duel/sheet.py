"""The numbers that someone takes into a fight or a task, and what fatigue does to them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cartsmith.engine.content import Ref
from cartsmith.rules.duel import armour
from cartsmith.rules.duel.content import Task
from cartsmith.rules.duel.hero import Condition, Hero
from cartsmith.rules.duel.rulebook import Rulebook
from cartsmith.rules.duel.stats import ATTRIBUTES, HIGHEST_ATTRIBUTE, STATS, TRICKS, Attribute
from cartsmith.rules.duel.traits import task_stat

MOST_TURNS = 99  # by now every attribute is at its floor


@dataclass(frozen=True, kw_only=True)
class Sheet:
    stats: Mapping[str, int]
    """Attributes with armour's penalty, and every bonus. One that is left out is 0."""
    weapon: str
    armour: str
    acts: Sequence[str]
    """In menu order."""
    condition: Condition
    supplies: Mapping[str, int] = field(default_factory=dict)
    """What they carry into a fight."""

    def stat(self, name: str) -> int:
        return self.stats.get(name, 0)

    def in_cart(self) -> dict[str, object]:
        return {
            **{supply_key(name): count for name, count in self.supplies.items()},
            **{name: value for name, value in {**self.stats, **vars(self.condition)}.items() if value},
            "weapon": Ref("weapons", self.weapon),
            "armour": Ref("armours", self.armour),
            "acts": [Ref("acts", name) for name in self.acts],
        }


def supply_key(item: str) -> str:
    """Where a fighter in the cart keeps its count."""
    return "supply." + item.encode("ascii", "backslashreplace").decode()


def weapon_adds(name: str, book: Rulebook) -> dict[str, int]:
    weight = book.content.weapons[name].weight
    return {"weight": weight, task_stat("stealth"): -weight}


def armour_adds(name: str, rank: int, book: Rulebook) -> dict[str, int]:
    suit = book.content.armours[name]
    dexterity, movement, _ = armour.numbers(suit, rank)
    bulk = book.rulings.weights[armour.WEIGHT_OF[suit.kind]]
    return {
        "dexterity": dexterity,
        "movement": movement,
        "weight": bulk.weight,
        task_stat("stealth"): bulk.stealth,
    }


def hero_sheet(hero: Hero, book: Rulebook, circumstance: str | None = None) -> Sheet:
    stats = Counter({"weight": book.rulings.body_weight})
    stats.update(weapon_adds(hero.weapon, book))
    proficiency = hero.rank(armour.WEIGHT_OF[book.content.armours[hero.armour].kind])
    stats.update(armour_adds(hero.armour, proficiency, book))
    techniques = []
    for name, trait in book.traits.items():
        if (rank := hero.rank(name)) and trait.when in (None, circumstance):
            stats.update({stat: amount * rank for stat, amount in trait.adds.items()})
            techniques += [act for act in trait.acts if book.acts[act].rank <= rank]
    acts = [*book.opening_acts[hero.weapon], *techniques, *book.closing_acts]
    return Sheet(stats=stats, weapon=hero.weapon, armour=hero.armour, acts=acts, condition=hero.condition)


def fighter_sheet(name: str, book: Rulebook, strength: int = 100) -> Sheet:
    """`strength` is a percentage of every attribute but dexterity, which would move the reaction table."""
    fighter = book.content.fighters[name]
    ranks = {f"skill.{skill}": rank for skill, rank in fighter.skills.items()}
    for attribute in ATTRIBUTES:
        score = fighter.attributes.get(attribute, book.rulings.starting_attribute)
        ranks[attribute] = score if attribute == "dexterity" else in_range((score * strength + 50) // 100)
    sheet = hero_sheet(Hero(ranks=ranks, purses={}, weapon=fighter.weapon, armour=fighter.armour), book)
    unknown = set(TRICKS) - set(fighter.tricks)
    acts = [act for act in sheet.acts if not (book.acts[act].fate or book.acts[act].supply)]
    return replace(
        sheet,
        stats={stat: sheet.stat(stat) + fighter.adds.get(stat, 0) for stat in STATS},
        acts=[act for act in acts if act.rpartition(".")[2] not in unknown],
    )


def in_range(attribute: int) -> int:
    return max(1, min(attribute, HIGHEST_ATTRIBUTE))


def tired(sheet: Sheet, attribute: Attribute, condition: Condition, book: Rulebook) -> int:
    """The attribute under fatigue's penalty."""
    score = in_range(sheet.stat(attribute))
    if attribute == "soul" or not (condition.weary or condition.spent):
        return score
    # What fatigue 1 took carries over, as the turns in which fatigue 2 would have taken as much.
    lost = score - book.calc("fatigued", score, 1, condition.weary)
    return max(book.calc("fatigued", score, 2, 2 * lost + condition.spent), 1)


def tire(condition: Condition, turns: int, book: Rulebook) -> Condition:
    """After that many turns, in a fight or out of one."""
    match book.fatigue(condition.injuries):
        case 1:
            return replace(condition, weary=min(condition.weary + turns, MOST_TURNS))
        case 2:
            return replace(condition, spent=min(condition.spent + turns, MOST_TURNS))
    return condition


def task_chance(sheet: Sheet, task: Task, book: Rulebook) -> int:
    """In percent."""
    score = tired(sheet, task.attribute, sheet.condition, book)
    if task.kind == "travel" and not sheet.stat("horse"):
        score = book.calc("travel_dexterity", score, tired(sheet, "vitality", sheet.condition, book))
    return book.calc("chance", score + sheet.stat(task_stat(task.kind)) - task.difficulty)
