"""Tries every outcome of something that makes choices, by running it again for each."""

MOST_PATHS = 4096


class Forks:
    """Counts through every sequence of choices, as an odometer does."""

    def __init__(self) -> None:
        self._wheels: list[list[int]] = []
        self.made: list[int] = []

    def choose(self, options: int) -> int:
        """From 0."""
        if len(self.made) == len(self._wheels):
            self._wheels.append([0, options])
        self.made.append(self._wheels[len(self.made)][0])
        return self.made[-1]

    def turn(self) -> bool:
        """On to the next sequence, if there is one."""
        self.made = []
        while self._wheels and self._wheels[-1][0] + 1 == self._wheels[-1][1]:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1][0] += 1
        return bool(self._wheels)
