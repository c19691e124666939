"""Each act as the cart holds it: what it needs, what it costs and what it sets, all fields of its user.

It takes no number from acts.py or tactics.py, so that `check` finds a slip in either.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from cartsmith.engine.content import LARGEST, Box, Ref, Text, filled
from cartsmith.rules.duel.content import Content
from cartsmith.rules.duel.content_arms import Strike, Technique, Weapon
from cartsmith.rules.duel.in_cart import REASON, Row, need, nonzero
from cartsmith.rules.duel.sheet import supply_key

PLAIN_ACT: Row = {
    **dict.fromkeys(("actions", "thrift", "heals", "edge", "force", "aim", "feints"), 0),
    **dict.fromkeys(("rank", "strides", "nearest", "reach"), 1),
    "sets": {},
    "inflicts": {},
}
URGENT = 12000
CLOSING = (
    "full_dodge", "full_block", "trip", "grapple", "run", "prepare", "fate_edge", "end",
    "release", "dodge", "block", "react", "wait", "fate_dodge", "endure",
)  # fmt: skip


class ActRows:
    def __init__(self, content: Content) -> None:
        self._content, self._terms, self._rulings = content, content.terms, content.rulings
        self._upright, self._free, self._armed = (
            need(flag, 0, 0, self._terms[f"is_{flag}"]) for flag in ("prone", "held", "dropped")
        )
        # A turn and a major reaction have 2 moves. A full reaction has 1: enough only to close in and strike.
        self._may_close, self._may_walk = (
            [self._upright, self._free, need("moves", moves, why=self._terms["no_movement"])]
            for moves in (1, 2)
        )

    def all(self) -> dict[str, Row]:
        content, rows = self._content, self._turn() | self._answers()
        for name, weapon in content.weapons.items():
            rows |= self.of_weapon(name, weapon)
        for name, skill in content.skills.items():
            for rank in range(1, skill.ranks + 1):
                label = Text(f"{skill.name} {rank}", Box(11)) if skill.ranks > 1 else skill.name
                if technique := skill.technique:
                    rows[f"skill.{name}.{rank}"] = self._technique(
                        technique, rank, name=label, about=skill.about, will=technique.will * rank, rank=rank
                    )
        for name, item in content.items.items():
            if item.ability and (technique := content.skills[item.ability].technique):
                about = item.about or content.skills[item.ability].about
                rows[f"supply.{name}"] = self._technique(
                    technique, item.rank, name=item.name, about=about, supply=supply_key(name)
                )
        return rows

    def _row(
        self, term: str | None, *needs: Row, answer: bool = False, will: int = 0, fate: int = 0, **fields: Any
    ) -> Row:
        """`term` has its name and its help. The fields go into the row, and `costs` over the usual ones."""
        terms, actions, supply = self._terms, fields.get("actions", 0), fields.get("supply")
        costs = {"actions": -actions, "will": -will, "fate": -fate, "answering": -answer}
        costs |= ({supply: -1} if supply else {}) | ({"moves": -2} if fields.get("pace") else {})
        hiding = [need(key, 1) for key in ("fate", supply) if key and costs[key]]
        reasons = (("actions", "too_few_actions"), ("will", "too_little_will"))
        greying = [need(key, -costs[key], why=terms[why]) for key, why in reasons if costs[key]]
        fleeting = answer or fate or supply or fields.get("pace")
        can_wait = fields.get("effect") in (None, "ability") and not fleeting
        row = {
            **({"name": terms[term], "about": terms[f"{term}_about"]} if term else {}),
            **fields,
            "needs": [need("answering", int(answer), int(answer)), *hiding, *needs, *greying],
            "costs": nonzero(**costs | fields.get("costs", {})),
            "purse": "will" if will else "fate" if fate else None,
            "surcharge": max(2 - actions, 0) if can_wait else None,
            "thrift": 60 * will + 900 * fate + 5 * actions + (20000 if supply else 0),
        }
        return {"like": PLAIN_ACT} | {key: value for key, value in row.items() if value != PLAIN_ACT.get(key)}

    def _turn(self) -> dict[str, Row]:
        row, rulings, reacting = self._row, self._rulings, need("reacting", 1)
        upright, free = self._upright, self._free
        chore: dict[str, Any] = {"actions": 1, "urgency": URGENT}
        guard: dict[str, Any] = {"effect": "guard", "actions": 1}
        move: dict[str, Any] = {"effect": "move", "pace": "dexterity", "aims_at": "spaces"}
        trip = self._attack({"power": 5, "dexterity": 5}, "trip", "prone")
        grapple = self._attack({"power": 10}, "grapple", "held")
        return {
            "rise": row("rise", need("prone", 1), effect="rise", sets={"prone": 0}, **chore),
            "pick_up": row("pick_up", need("dropped", 1), effect="pick_up", sets={"dropped": 0}, **chore),
            "move": row("move", *self._may_walk, actions=1, **move),
            "run": row("run", *self._may_walk, actions=3, strides=2, **move),
            "full_dodge": row("dodge", reacting, upright, free, sets={"dodge": 1}, **guard),
            "full_block": row("block", reacting, sets={"block": 1}, **guard),
            "trip": row("trip", upright, actions=1, **trip),
            "grapple": row("grapple", upright, actions=1, aim=rulings.grapple_start, **grapple),
            "prepare": row(
                "prepare",
                need("ready", 0, 0, self._terms["is_prepared"]),
                effect="prepare",
                actions=2,
                costs={"actions": 0, "ready": 1},  # it pays for the other act, and its surcharge
                aims_at="acts",
                urgency=URGENT,
            ),
            "fate_edge": row(
                "fate_edge",
                effect="ability",
                fate=1,
                edge=rulings.fate_edge,
                urgency=URGENT if rulings.fate_edge else None,
            ),
            "end": row("done", effect="end", sets={"actions": 0}),
        }

    def _answers(self) -> dict[str, Row]:
        def row(term: str, effect: str, *needs: Row, **fields: Any) -> Row:
            return self._row(term, *needs, effect=effect, answer=True, **fields)

        terms, steady, acting = self._terms, [self._upright, self._free], {"reacting": 1}
        in_time = need("outpaced", -LARGEST, 0, terms["too_fast"])
        not_minor = need("allowed", 0, why=terms["only_minor"])
        full = [not_minor, need("allowed", 2, why=terms["too_slow"])]
        ahead = need("lead", 4, why=filled(terms["needs_lead"], REASON, 4))
        prepared = [need("ready", 1), not_minor, *steady, self._armed]
        waited, seen = {"answering": 0, "waits": 1}, {"fooled": 0, "allowed": -1}
        return {
            "release": row("release", "release", *prepared, costs={"ready": -1}, sets=acting, urgency=URGENT),
            "dodge": row("dodge", "guard", in_time, *steady, sets={"dodge": 1}),
            "block": row("block", "guard", in_time, sets={"block": 1}),
            "react": row("counter", "react", *full, costs={"reactions": 1}, sets=acting, urgency=URGENT),
            "wait": row("wait", "wait", *full, ahead, costs=waited, sets=seen, urgency=2 * URGENT),
            "fate_dodge": row("fate_dodge", "ability", fate=1, sets=nonzero(dodge=self._rulings.fate_dodge)),
            "endure": row("endure", "end"),
        }

    def _attack(self, mix: Mapping[Any, int], knack: str, inflicts: str | None = None) -> dict[str, Any]:
        """`blow` is its key in an armour's `protects`."""
        result = {"inflicts": {inflicts: 1}, "result": self._terms[inflicts]} if inflicts else {}
        return {"mix": mix, "knack": knack, "blow": "blunt", "aims_at": "fighters", **result}

    def _strike(self, strike: Strike, knack: str, inflicts: str | None = None) -> dict[str, Any]:
        numbers = {key: getattr(strike, key) for key in ("force", "blow", "nearest", "reach")}
        return self._attack(strike.mix, knack, inflicts) | numbers

    def of_weapon(self, name: str, weapon: Weapon) -> dict[str, Row]:
        """In menu order."""
        rulings, light, ranged = self._rulings, weapon.mix.get("dexterity", 0) >= 5, weapon.blow == "missile"
        plain: dict[str, Any] = self._strike(weapon, "shot" if ranged else "attack") | {
            "actions": rulings.light_attack_actions if light else 2,
            "blow": f"light_{weapon.blow}" if light else weapon.blow,
            "fast": light or weapon.gun,
            "gun": weapon.gun,
            "sets": nonzero(fired=ranged),
        }
        needs = [self._upright, *([] if light else [self._free]), self._armed]
        rows = {"attack": self._row("shoot" if ranged else "attack", *needs, **plain)}
        if not ranged:
            lunge: dict[str, Any] = {"knack": "lunge", "pace": "dexterity", "nearest": 1, "reach": 1}
            lunge["actions"] = rulings.light_lunge_actions if light else 3
            lunge["force"] = weapon.force * rulings.lunge_force // 100
            rows["lunge"] = self._row("lunge", *self._may_close, self._armed, **plain | lunge)
            feint: dict[str, Any] = {
                "knack": "feint",
                "feints": 1,
                "poses_as": Ref("acts", f"weapon.{name}.attack"),
            }
            feint["force"] = weapon.force * rulings.feint_force // 100
            rows["feint"] = self._row("feint", *needs, **plain | feint)
        gap: dict[str, Any] = {"knack": "gap", "blow": "gap", "aim": rulings.gap_aim}
        rows["gap"] = self._row("gap", *needs, **plain | gap)
        return {f"weapon.{name}.{kind}": row for kind, row in rows.items()}

    def _technique(self, technique: Technique, times: int, **fields: Any) -> Row:
        needs: list[Row] = []
        if strike := technique.strike:
            fields |= self._strike(strike, "technique", strike.inflicts)
            fields |= {"force": strike.force * times, "aim": strike.aim, "fast": strike.fast}
            fields |= {"pace": strike.closes, "actions": 3 if strike.closes else 2}
            needs = self._may_close if strike.closes else [self._upright]
        else:
            fields |= {"effect": "ability", "actions": 1, "urgency": URGENT if technique.edge else None}
        return self._row(
            None,
            *needs,
            answer=technique.reaction,
            heals=technique.heals * times,
            edge=technique.edge * times,
            sets=nonzero(dodge=technique.dodge * times, block=technique.block * times),
            own_effect=technique.effect,
            **fields | ({"actions": 0} if technique.free or technique.reaction else {}),
        )


def refs(names: Iterable[str]) -> list[Ref]:
    return [Ref("acts", name) for name in names]


def opening_acts(name: str, content: Content) -> list[Ref]:
    attack, *others = ActRows(content).of_weapon(name, content.weapons[name])
    return refs(["rise", "pick_up", attack, "move", *others])


def closing_acts(content: Content) -> list[Ref]:
    return refs([*(f"supply.{name}" for name in content.supplies), *CLOSING])
