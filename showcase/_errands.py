"""A thorough player's way through Notice to Quit: every side quest, every secret, and the third ending."""

from showcase._removers import Removers

# A line is things to use, in order. After a colon come the answers for the last of them.
# "camp" opens the tea break, "train" spends everyone's level, and "wear" is who, what and where.
WALKTHROUGH = """
alf desk tea_chest door miss_tull child postman angler lost_box notice_board okoro surgery coal_hole clerk
baker: bun, bun, bun, bun
ironmonger
van: windfall
sign picker basket scrump conkers doctor hedgehogs creel pedlar
wear: dot, work jacket, armour
way_on tin wasps ladder hen sack sixer press rambler satchel
camp: ines, craft, conker mail
scarecrow train
brazier: brew up
stile way_on boy guy train trunk
wear: dot, boathook, weapon
autumn: please
door alf stove: rest
door child postman clerk ironmonger: flat iron
wear: ines, flat iron, weapon
baker: pie, pie, bun, bun, bun
van: sunnysands
landlady lost_property hen kiosk: oilskin
wear: ines, brown coat, armour
wear: lal, conker mail, armour
wear: kit, oilskin, armour
deckchairs attendant digger rock_pool wreck sea_glass
wear: kit, bugle, weapon
cornets train token kiosk: pie, pie, bun, bun, bun
hotel waiter plate tea_dance hamper
wear: lal, tea urn, weapon
piano door turnstile bather brazier: brew up
way_on gulls stagehand chips slot fortune: go on
creels bag brazier: brew up
punch train cases summer: please
miss_tull postman door alf desk stove: rest
door baker: pie, pie, pie, bun, bun, bun
van: windfall
doctor van: primrose halt
timetable gardener porter buffet: oilskin, oilskin
wear: dot, oilskin, armour
camp: ines, craft, sun glass
bulbs parcel mailbag
wear: lal, greatcoat, armour
camp: kit, craft, muffler
clocks brazier: brew up
way_on hares frog island cloche trug border train sluice hen brazier: brew up
camp: dot, craft, clapper
way_on shepherd hothouse brazier: brew up
march train pane spring: please
okoro surgery child angler clerk door alf stove: rest
door ironmonger: greatcoat
wear: dot, greatcoat, armour
camp: ines, craft, muffler
baker: pie, pie, pie, pie
road sign footmen bunker ice_house cold_store eaves train robin: post horn, samovar
wear: kit, post horn, weapon
wear: lal, samovar, weapon
brazier: brew up
door maid hall_clock dining west_clock sideboard library east_clock shelf brazier: brew up
frost train stairs letter brazier: brew up
winter
winter: fetch dad
"""


def play(crew: Removers, walkthrough: str = WALKTHROUGH) -> None:
    crew.settle()
    crew.pick("new game")
    crew.answer("clock on")
    for line in walkthrough.strip().splitlines():
        things, _, answers = line.partition(": ")
        *others, last = things.split()
        for thing in others:
            _do(crew, thing, [])
        _do(crew, last, answers.split(", ") if answers else [])


def _do(crew: Removers, thing: str, answers: list[str]) -> None:
    if thing == "camp":
        crew.tea_break(*answers)
    elif thing == "train":
        crew.train()
    elif thing == "wear":
        crew.wear(*answers)
    else:
        if crew.game.world.places[f"{crew.map}.{thing}"].thing.fight:
            crew.tea_break()  # which saves
        crew.use(thing, *answers)
        if crew.waiting == "map":
            crew.eat()
