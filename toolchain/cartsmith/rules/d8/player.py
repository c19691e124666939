"""What a sensible player has made of a hero by a given scene."""

from dataclasses import replace

from cartsmith.engine.camp import Camp, Shopping
from cartsmith.engine.items import MONEY
from cartsmith.engine.protocol import Formulas
from cartsmith.engine.world import shop
from cartsmith.rules.d8.content import ATTRIBUTES, DEFENCE, Content, Encounter
from cartsmith.rules.d8.hero import Hero, kit
from cartsmith.rules.d8.party import win

USUAL_FOURS = 2
"""The take-4 points that a hero is taken to bring from earlier scenes."""


def reward(camp: Camp[Hero], encounter: Encounter, content: Content, formulas: Formulas) -> None:
    """With the average XP of each beat's approaches."""
    xp = sum(
        sum(way.xp for way in beat.approaches) // (len(beat.approaches) or 1) for beat in encounter.beats
    )
    hero = replace(camp.party[0], xp=camp.party[0].xp + xp, fours=USUAL_FOURS)
    camp.party[0] = win(hero, encounter, content, formulas)


def after_shopping(camp: Camp[Hero], visit: Shopping, content: Content) -> Camp[Hero]:
    """Dearest first, they buy gear with a new ability, or with a better bonus for dice that they have."""
    camp, hero = camp.copy(), camp.party[0]
    for name in sorted(visit.wares, key=lambda name: -(content.items[name].price or 0)):
        item, carried = content.items[name], kit(hero, content, camp.stock)
        is_better = any(
            item.bonus.get(key, 0) > max(content.items[own].bonus.get(key, 0) for own in carried)
            for key in (*ATTRIBUTES, DEFENCE, *hero.skills)
        )
        can_pay = camp.stock[MONEY] - (item.price or 0) >= visit.put_by
        if can_pay and name not in carried and (item.abilities or is_better):
            shop.buy(camp, name)
    return camp
