"""Flows a script's text over as many pages as it needs."""

import re
from collections.abc import Callable

from cartsmith.engine.content import Box, Text

PAGE, BESIDE_A_MENU = Box(30, 6), Box(15, 6)
LONGEST_SPEECH = 4000
SENTENCE_END = re.compile(r"""(?<=[.!?])["')]*\s+|\n""")


class Pages:
    def __init__(self, fit: Callable[[Text], object]) -> None:
        """`fit` raises ValueError for a text that its box cannot show."""
        self._fit = fit

    def text(self, words: str, box: Box) -> Text:
        self._fit(text := Text(words, box))
        return text

    def fits(self, words: str, box: Box) -> bool:
        try:
            self.text(words, box)
        except ValueError:
            return False
        return True

    def flow(self, words: str) -> list[Text]:
        if len(words) > LONGEST_SPEECH:
            raise ValueError(f"has {len(words):,} characters, and one text can have {LONGEST_SPEECH:,}")
        pages = []
        while not self.fits(words, PAGE):
            end = self._page_end(words)
            pages.append(self.text(words[:end].rstrip(), PAGE))
            words = words[end:].lstrip()
        return [*pages, Text(words, PAGE)] if words or not pages else pages

    def _page_end(self, words: str) -> int:
        """After a sentence, unless that would leave the page half empty."""
        ends = [gap.end() for gap in re.finditer(r"\S+\s*", words)] or [len(words)]
        end = ends[0]
        for later in ends[1:]:
            if not self.fits(words[:later].rstrip(), PAGE):
                break
            end = later
        sentences = [found.end() for found in SENTENCE_END.finditer(words, 0, end)]
        return sentences[-1] if sentences and sentences[-1] > end // 2 else end

    def question(self, words: str) -> list[Text]:
        """Pages, of which the last fits beside the answers if some last sentences do."""
        for start in 0, *(found.end() for found in SENTENCE_END.finditer(words.rstrip()[:LONGEST_SPEECH])):
            if self.fits(words[start:], BESIDE_A_MENU):
                before = self.flow(words[:start].rstrip()) if start else []
                return [*before, Text(words[start:], PAGE)]
        return self.flow(words)
