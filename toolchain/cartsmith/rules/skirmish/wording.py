"""What the screens say about the rules. It travels with the content, where it costs no tokens."""

from cartsmith.engine.content import Box, Text

ABOUT, PAGE = Box(15, 6), Box(30, 6)

COMMANDS = {
    "move": "Walk, or look around. Friends let you by, and foes do not.",
    "guard": "Take a fifth of all damage until your next turn. Ends the turn.",
    "flee": "Leave the field. No roll once a friend has fled or fallen.",
    "rescue": "Flee with a fallen or pinned friend beside you. Always a roll.",
    "reload": "Your weapon is empty. This takes the turn.",
    "charge": "Ends the turn. If you cast a spell next, it hits harder and costs more.",
}
LOGS = {"guard": " is braced", "reload": " is ready again", "charge": " gathers power"}
STATS = {
    "will": "Gives HP, and helps you rise when fallen.",
    "soul": "Gives SP, and wins it back each turn.",
    "resilience": "Comes off each hit. Shown as melee/elemental",
    "skill": "Helps you hit, and adds to the damage.",
    "speed": "Act sooner, walk farther, dodge, and vault fences.",
    "luck": "Critical hits, and lucky finds after a fight.",
}
FLAWS = {
    "pinned": "you are pinned",
    "sp": "it costs too much",
    "hp": "not enough hp",
    "charge": "fully charged",
    "foe": "no foe in range",
    "helpless": "no helpless friend here",
    "ground": "nowhere to walk",
}
_PAGES = {
    "commands": "A turn is one command: attack or move, not both. So let them walk to you.\n\n"
    "The top row shows who is next.",
    "triangle": "Melee (red) beats ranged.\nRanged (green) beats spells.\nSpells (blue) beat melee.\n\n"
    "The winner is likelier to hit, and harder to hit.",
    "ambush": "Ambush! All of the ambushers move first in this round.",
    "two_commands": "Being twice as fast as whoever moves next gives two commands.",
    "guard": "A guard takes only a fifth of the damage, until their next turn.",
    "reload": "An empty ranged weapon takes a turn to reload.",
    "charge": "A charged spell hits much harder. Any other command spills the charge.",
    "critical": "A critical hit does far more damage. Luck makes them likelier.",
    "pinned": "The pinned cannot move or flee, but can still fight.",
    "falling": "From the next round on, the fallen roll to rise. Will helps, but the odds are long.\n"
    "The rest can now flee with no roll, or try a rescue.",
    "lost": "Beaten. You limp back to camp, to think again.\n\nYou can move your points about there.",
    "fled": "You got away, but not all of you. The rest limp in later, and the foe is ready for you.",
    "clean_getaway": "Everyone got away, and you have seen their lines. Next time, the ambush is yours.",
}
_ABOUTS = {
    "gear": "Change weapon, shield or clothing, or read a tome, which uses it up.",
    "hero": "Spend points, change gear and read tomes.",
    "ready": "A sound party, with its points spent.",
    "pick": "Choose who goes, and spend their points your own way.",
    "set_out": "Or first change anyone's stats, below.",
}
LESSONS = {
    topic: Text(words, box)
    for texts, box in ((_PAGES, PAGE), (_ABOUTS, ABOUT))
    for topic, words in texts.items()
}
