"""Plays a cart from the title to the ending with buttons, whatever its rules and its words."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from cartsmith.check.findings import Playthrough
from cartsmith.check.pad import CANCEL, CONFIRM, LEFT, RIGHT, MenuRow, Pad
from cartsmith.check.prompter import Prompter
from cartsmith.check.subject import Subject
from cartsmith.harness import CartError

PARTY, FOES = 1, 2
PATIENCE = 4000
"""Frames in one fight or on one screen before the player gives it up."""
FAIR_MENUS = 3
"""Menus of a fight before a side is weakened."""
BROWSING = 8
"""Menus behind a row of the camp before the player backs out."""
LOST_IN_MENUS = 100
MOST_DEFEATS = 5
MOST_TIMES_STUCK = 4

Screen = tuple[str, str]
"""One of the camp's: "first" or "last", for the camp in which it is opened, and its name."""


class Player:
    """It prefers the rows that it has chosen least, so that most are tried. Playing can raise `CartError`."""

    def __init__(self, subject: Subject, random: Random, played: Playthrough) -> None:
        self._subject, self._random, self.played = subject, random, played
        scripts = subject.draft.game.scripts
        self._prompter = scripts and Prompter(scripts, random)
        self.where = "the title"
        self._menus = self._since = 0  # the menus met here, and the frame of arriving
        self._under_way = self._resumed = self._done = False
        self._in_haste = False  # then it takes the first row of each menu until the game is under way

        self._chosen: Counter[str] = Counter()  # by label
        self._browsing = 2 * BROWSING  # menus left before it backs out; more in the creator
        self._opened: set[Screen] = set()
        self._screen: Screen | None = None
        self._visits: Counter[Screen] = Counter()

        self._fight: str | None = None
        self._defeats: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()
        self._move = ""  # the last that it chose
        self._blamed: set[str] = set()  # the moves that a defeat followed

    def play(self) -> None:
        self._switch_on(None)
        try:
            while not (self._done or self.played.ended or len(self.played.gave_up) >= MOST_TIMES_STUCK):
                self._play_on()
        except CartError:  # so that it is put down to the right place
            self.pad.read_news()
            for news in self.pad.news:
                self._note(news)
            raise

    def _switch_on(self, save: Sequence[float] | None) -> None:
        self._in_haste |= self._under_way
        self._under_way, self._fight = False, None
        self.pad = Pad(self._subject, self._random, save)
        self._arrive("the title")

    def _arrive(self, where: str) -> None:
        self.where, self._menus, self._since = where, 0, self.pad.console.frame
        self._screen = None

    def _play_on(self) -> None:
        """One press, or one choice."""
        pad, before = self.pad, self.pad.console.frame
        if before - self._since > PATIENCE:
            return self._give_up(f"found no way out of {self.where}")
        if pad.cursor:
            self._menus += 1
            self._decide(pad.rows())
        else:
            self._between_menus()
        self.played.frames += pad.console.frame - before
        if "title" in pad.news and "won" not in pad.news and self._can_be_passed_by:
            return self._give_up(f"{self.where} restarts the cart")
        while pad.news:
            self._hear(pad.news.pop(0))
        return None

    @property
    def _can_be_passed_by(self) -> bool:
        """In a fight, or on one of the camp's screens."""
        return bool(self._fight) or self.where.startswith("the camp's")

    def _between_menus(self) -> None:
        # Outside a fight, only an author's own screen keeps the player waiting for long.
        self.pad.get_on(may_grope=self._fight is not None or self.pad.unwatched > 20)

    def _give_up(self, reason: str) -> None:
        """Switches off and goes on from the save, past whatever it was."""
        if not self._under_way and not self._in_haste:
            self._in_haste = True  # it may only have lost itself in the creator
        else:
            self.played.gave_up.append(reason)
            self._done = not self._can_be_passed_by
            self._defeats[self._fight or ""] = MOST_DEFEATS
            self._opened |= {("first", self.where), ("last", self.where)}
        self._switch_on(self.pad.console.cartdata)

    def _hear(self, news: str) -> None:
        self._note(news)
        if self._prompter:
            self._prompter.hear(self.pad, news)

    def _note(self, news: str) -> None:
        if news == "title":
            self.played.ended = self._under_way
        elif news == "set off":
            self._under_way = True
            self._arrive("the start")
        elif news.startswith("fight "):
            self._fight = name = news.removeprefix("fight ")
            self._arrive(f"the encounter '{name}'")
            if self._defeats[name] >= MOST_DEFEATS:
                self.pad.ask("skip")
                if name not in self.played.skipped:
                    self.played.skipped.append(name)
        elif news in ("won", "lost"):
            name, self._fight = self._fight or "", None
            if news == "lost":
                self._defeats[name] += 1
                self.played.lost += 1
                self._blamed.add(self._move)  # it may have been to flee
            elif self._defeats[name] < MOST_DEFEATS:
                self.played.won += 1
                self._wins[name] += 1
            self._arrive(f"what follows '{name}'")

    def _decide(self, rows: Sequence[MenuRow]) -> None:
        if self._fight is not None:
            self._in_a_fight(rows)
        elif self._prompter and self._prompter.choose(self.pad, rows):
            pass
        elif self._under_way and any(row.kind.endswith("route") for row in rows):
            self._in_camp(rows)
        elif not self._under_way and (self._menus == 1 or self._in_haste):
            self._go_ahead(rows)
        else:
            self._browse(rows)

    def _go_ahead(self, rows: Sequence[MenuRow]) -> None:
        """Every rule set lets 🅾️ alone start a game. Where that has not worked, anything might."""
        if self._menus > LOST_IN_MENUS or rows[0].kind == "locked":
            self._try(rows, cancelling=0.2)
        else:
            self.pad.choose(1)

    def _browse(self, rows: Sequence[MenuRow]) -> None:
        """Some rows, then ❎, and then anything if that does not lead out."""
        self._browsing -= 1
        self._in_haste |= self._browsing < -BROWSING
        if self._screen and self._menus == 1:  # it comes back until it has tried each row
            self._try(rows)
            self._visits[self._screen] += 1
            is_done = all(self._chosen[row.label] or row.kind == "locked" for row in rows)
            if not is_done and self._visits[self._screen] < BROWSING:
                self._opened.discard(self._screen)
        elif self._browsing >= 0 or self._browsing < -BROWSING:
            self._try(rows, cancelling=0.25)
        else:
            self.pad.tap(CANCEL)

    def _in_camp(self, rows: Sequence[MenuRow]) -> None:
        """Each screen is opened in the first camp that has it, and again before the last stop."""
        if self.played.won and not self._resumed:  # once, as a player who stops for the day
            self._resumed = True
            return self._switch_on(self.pad.console.cartdata)
        if self._open_a_screen(rows, "last" if any(row.kind == "last route" for row in rows) else "first"):
            return None
        if self._menus > LOST_IN_MENUS:  # no route has led anywhere
            return self.pad.hold()
        self.where = "the way out of camp"
        return self._try(rows, ("route", "last route"))

    def _open_a_screen(self, rows: Sequence[MenuRow], when: str) -> bool:
        for place, row in enumerate(rows, 1):
            screen = f"the camp's '{row.label}'"
            if row.kind == "function" and (when, screen) not in self._opened:
                self._opened.add((when, screen))
                self._browsing = BROWSING
                self._arrive(screen)
                self._screen = when, screen
                self.pad.choose(place)
                return True
        return False

    def _in_a_fight(self, rows: Sequence[MenuRow]) -> None:
        """One early fight is thrown, so that a defeat is played too."""
        thrown = self.played.won == 1 and not self.played.lost and self._menus < LOST_IN_MENUS
        if self._menus == FAIR_MENUS or self._menus == LOST_IN_MENUS:
            self.pad.ask("weaken", PARTY if thrown else FOES)
        chance = 1 if thrown else self._random.random()  # with all its moves, even a weak party can hold out
        if chance < 0.04:
            self.pad.tap(CANCEL)
        elif self._menus > LOST_IN_MENUS and (moves := [row for row in rows if row.kind == "table"]):
            self._take(rows, rows.index(self._random.choice(moves)) + 1)  # a foe may fall to only one of them
        elif chance < 0.1:
            self._try(rows, ("function", "table", "item"))
        elif chance < 0.5:
            self._try(rows, ("table",))
        elif chance < 0.7:
            self._take(rows, self.pad.cursor)
        else:  # plain attacks come first
            self._take(rows, next((place for place, row in enumerate(rows, 1) if row.kind != "locked"), 1))

    def _try(self, rows: Sequence[MenuRow], kinds: tuple[str, ...] = (), cancelling: float = 0) -> None:
        """A row of one of those kinds, if there is any."""
        usable = {place: row for place, row in enumerate(rows, 1) if row.kind != "locked"}
        usable = {place: row for place, row in usable.items() if row.kind.startswith(kinds)} or usable
        if not usable or self._random.random() < cancelling:
            return self.pad.tap(CANCEL)
        place = min(usable, key=lambda place: self._reluctance(usable[place].label))
        sliding = cancelling and self._random.random() < 0.15
        return self._take(rows, place, self._random.choice((LEFT, RIGHT)) if sliding else CONFIRM)

    def _reluctance(self, label: str) -> tuple[bool, float]:
        return label in self._blamed, self._chosen[label] + self._random.random()

    def _take(self, rows: Sequence[MenuRow], place: int, button: int = CONFIRM) -> None:
        label, kind = rows[place - 1]
        self._chosen[label] += 1
        if kind == "table":
            self._move = label
        self.pad.choose(place, button)
