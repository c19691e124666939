"""Shows that a world can be finished, and that the player cannot get stuck in it. Pure.

slicing    which variables and statements can matter to that
places     the maps, as the few places between which things stand
unfold     each way through a script, as a move: what it needs, and what it changes
model      all of a world's moves
ledger     who reads and writes each variable
    outlook    a quick bound on all that could ever happen
retracing  the moves that can be walked back
    harmless   the moves that can be made at once, in any order, with nothing lost
search     the rest, tried in every order, for the solver's two questions
purse      the same for a player whose money is not counted, which is much less work
side_quests  the same with only the variables that the way relies on
shorten    the shortest way into a trap
way        moves as steps, which are replayed on the reference
    survey     what is never reached, and what the proof cannot see
"""

from cartsmith.proof.verdict import Verdict, prove, way_to
from cartsmith.proof.way import Step

__all__ = ["Step", "Verdict", "prove", "way_to"]
