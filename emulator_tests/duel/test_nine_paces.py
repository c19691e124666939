"""The sample game, played by buttons."""

from cartsmith.compiler import Draft
from cartsmith.harness import Console
from emulator_tests.duel.player import Player
from emulator_tests.playing import hover, pick, sample, wait_for_menu

ROUTE = [
    "toll gate",
    "salt flats",
    "the inn",
    "the lock-up",
    "the cliff",
    "the mirage",
    "the gate",
    "the court",
]


def start(encounter=None, **options):
    draft = sample("duel").draft
    cart = Draft(draft.game, encounter=encounter).cart if encounter else draft.cart
    return Console(cart, drawing=False, **options)


def rank(console, trait):
    return console.get(f"hero.{sample('duel').draft.row_ids['traits'].index(trait) + 1}")


def in_camp(hero="armoured"):
    console = start(seed=1)
    pick(console, "new game")
    pick(console, hero)
    player = Player(console)
    player.play_encounter()
    assert console.get("hovered.label") == "toll gate"
    return player


def test_the_minified_cart_is_played_to_its_ending_with_a_quit_and_a_reload():
    cart = sample("duel").minified.cart
    player = Player(Console(cart, drawing=False, seed=1))
    pick(player.console, "new game")
    pick(player.console, "strong")
    player.play_encounter()
    for stop in ROUTE:
        if stop == "the lock-up":
            before = player.console.get("hero.coins"), player.console.get("hero.event_points")
            player = Player(Console(cart, drawing=False, seed=2, cartdata=player.console.cartdata))
            pick(player.console, "continue")
            assert (player.console.get("hero.coins"), player.console.get("hero.event_points")) == before
        console = player.console
        for _ in range(6):
            player.buy("class skills", "breathe", "bull rush")
            if rank(console, "medium") < 2:
                player.buy("other skills", "medium kit", "medium kit")
            player.buy("other skills", "grit", "brawn")
            if console.get("hero.injuries") > 10:
                hover(console, "surgeon")
                console.press("o")
            if console.get("hero.armour.name") != "steel mail":
                player.buy("armoury", "steel mail")
            if console.get("hero.wear"):
                player.buy("armoury", "repair")
            pick(console, stop)
            player.play_encounter()
            if console.get("cleared.name") == stop:
                break
        assert console.get("cleared.name") == stop
    assert console.shows("new game")
    assert console.get("hero.fate") == 3  # over 25 event points
    tunes = [sound.what for sound in console.sounds if sound.kind == "music"]
    assert tunes[-4:] == [48, -1, 0, 0]  # the boss, the victory, the ending and the title


def test_whoever_only_presses_o_is_stopped_by_the_knight_however_often_they_try():
    """It takes a blow at a gap, or the other road. The bot has all the Fate that defeats could bring."""
    console = start(seed=1)
    console.load("""
    defeats,usual=0,play_encounter
    function pause() end
    function play_encounter(encounter)
     hero.event_points=99
     local won=usual(encounter)
     if(not won and encounter.name=="the bridge") defeats+=1
     return won
    end""")
    console.run_until(lambda: console.get("defeats") == 15, frames=9000, press="o")
    assert console.get("cleared.name") == "the lock-up"


def test_a_character_is_made_and_any_pick_can_be_taken_back():
    console = start()
    for label in "new game", "your own", "dowser", "power":
        pick(console, label)
    console.press("x x")
    for label in ["warden", *["vitality"] * 6, "courier", "loudmouth", "owl"]:
        pick(console, label)
    assert console.get("hovered.locked") == "you have it"
    pick(console, "bear hug")
    pick(console, "dead eye")
    wait_for_menu(console)
    assert console.shows("bailiff")
    ranks = [rank(console, trait) for trait in ("class.dowser", "power", "vitality", "heavy", "stunt.owl")]
    assert ranks == [0, 5 + 5, 5 + 4 + 6, 5, 1]
    assert console.get("hero.weapon.name") == "sabre"


def test_the_armoury_trades_in_repairs_and_asks_for_proficiency():
    player = in_camp()
    console = player.console
    assert (console.get("hero.coins"), console.get("hero.wear") > 0) == (18, True)
    player.buy("armoury", "repair")
    assert (console.get("hero.coins"), console.get("hero.wear")) == (17, 0)  # lamellar is cheap to repair
    player.buy("armoury", "wolf plate", "cuirass")
    assert (console.get("hero.armour.name"), console.get("hero.coins")) == ("cuirass", 17 + 8 - 20)

    console = in_camp("nimble").console
    pick(console, "armoury")
    hover(console, "chainmail")
    assert console.get("hovered.locked") == "needs medium kit 2"


def test_burning_fate_buys_a_stunt():
    player = in_camp()
    player.buy("stunts", "owl")
    assert rank(player.console, "stunt.owl") == 0
    player.buy("stunts", "burn fate", "owl")
    assert (rank(player.console, "stunt.owl"), player.console.get("hero.fate")) == (1, 1)


def test_a_failed_task_can_be_tried_again_for_fate_and_then_leaves_its_mark():
    console = start("cliff", seed=1)
    console.load("function roll() return 100 end")
    for label in "try", "spend fate", "spend fate":
        pick(console, label)
    console.run_until("bad knee", press="o")
    assert (console.get("hero.fate"), console.get("hero.injuries")) == (0, 45)


def test_an_enemys_feint_looks_like_an_attack():
    console = start("toll")
    console.load("function choose_act(who) return who.weapon.acts[6],carded[1] end")
    console.load("starting_spaces={{3},{4}}")
    pick(console, "done")
    wait_for_menu(console)
    assert console.shows("bravo: attack")
    pick(console, "wait")
    assert console.shows("a feint!")


def test_a_defeat_goes_back_to_camp_with_an_event_point():
    player = in_camp()
    console = player.console
    pick(console, "toll gate")
    wait_for_menu(console)
    while console.call("in_fight"):
        pick(console, lambda: console.get("hovered.label") in ("done", "take it"))
        wait_for_menu(console)
    assert console.get("outcome") == "lost"
    assert (console.get("hovered.label"), console.get("hero.injuries")) == ("toll gate", 0)
    assert (console.get("hero.event_points"), console.get("hero.coins")) == (3 + 1, 18 + 2)


def test_the_fourth_fumble_is_shown():
    console = start("flats")
    console.load("function roll() return 1 end")
    pick(console, "try")
    wait_for_menu(console)
    console.load("fighters[2].tokens,fighters[2].space=3,4")
    pick(console, "done")
    pick(console, "take it")
    console.run_until("fumble token 4")
    assert [console.get(f"fighters.2.{flag}") for flag in ("prone", "dropped", "stunned")] == [1, 1, 1]


def script_enemy(console, move):
    """The enemy makes this move if it can, and otherwise passes."""
    console.load(f"""
    function choose_act(who)
     for act in all(who.acts) do
      if not lacks(who,act.needs) and (act.name=="{move}" or act.effect=="end") then
       return act,targets_for(who,act)[1]
      end
     end
    end""")


def test_one_button_closes_in_strikes_and_ends_the_turn():
    console = start()
    script_enemy(console, "done")
    console.load("function roll() return 100 end")
    pick(console, "new game")
    pick(console, "strong")
    chosen = []
    for _ in range(6):
        wait_for_menu(console)
        chosen.append(console.get("hovered.label"))
        console.press("o")
    assert chosen == ["move", "3 right", "attack", "attack", "done", "attack"]


def test_someone_with_no_answer_is_not_asked_for_one():
    console = start("toll")
    wait_for_menu(console)
    console.load("local you,foe=unpack(carded) you.fate,you.will,foe.dexterity,foe.space=0,0,30,4")
    console.load("carded[2].weapon.attack.fast=true")
    script_enemy(console, "attack")
    pick(console, "done")
    console.run_until("too fast for anyone", press="o")
    wait_for_menu(console)
    assert console.get("round") == 2


def test_fate_is_not_burnt_with_no_stunt_left_to_learn():
    player = in_camp()
    player.console.load("hero.fate=9")
    player.buy("stunts", *["burn fate"] * 6)
    assert player.console.get("hero.stunt_picks") == 7 - 3
