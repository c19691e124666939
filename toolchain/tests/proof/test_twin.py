"""The proof against a search that tries every step from every state, on generated worlds."""

import re
from collections import Counter
from random import Random

from cartsmith.proof import prove
from cartsmith.proof.places import Places
from cartsmith.proof.slicing import Goal
from cartsmith.proof.variables import Variables
from cartsmith.proof.verdict import EFFORT, _Proof
from emulator_tests.small_worlds import brute_force, random_world


def test_the_proof_agrees_with_brute_force():
    kinds = Counter()
    for seed in range(120):
        scripts = random_world(Random(seed))
        if not (truth := brute_force(scripts, most=400)):
            continue
        finishable, deeds_to_a_trap, met = truth
        verdict = prove(scripts)
        assert (verdict.finishable, verdict.trap_free) == (finishable, deeds_to_a_trap is None), seed
        never = {line.partition(":")[0] for line in verdict.never_reached}
        assert never.isdisjoint(f"maps.{thing.replace('.', '.things.')}" for thing in met), seed
        if verdict.trap:
            times = (re.search(r"(\d+) times$", step) for step in verdict.trap)
            assert sum(int(found[1]) if found else 1 for found in times) == deeds_to_a_trap, seed
        walk = scripts
        for step in verdict.way:
            walk = step.take(walk)
        assert not finishable or walk.finished, seed
        kinds[verdict.finishable, verdict.trap_free] += 1
        if finishable:  # worlds this small would never come to that argument
            proof = _Proof(Variables(scripts, Places(scripts), Goal()), EFFORT)
            if proof.holds_without_side_quests(*proof.trail()):
                assert deeds_to_a_trap is None, seed
                kinds["without side quests"] += 1
    assert len(kinds) == 4
    assert min(kinds.values()) >= 8
