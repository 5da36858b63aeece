"""The stretch of a report that a network reads."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from ruleout.text.language import load_language

_WORD = re.compile(r"\S+")
_FIRST_UNSPACED = "\u2e80"  # from here on come the scripts that put no spaces between words


class Context(StrEnum):
    SENTENCE = "sentence"
    REPORT = "report"  # the paper's way


@dataclass(frozen=True)
class Passage:
    """Part of a text with its white space made uniform, so that wrapping changes nothing."""

    text: str
    origins: tuple[int, ...]  # each character's offset in the original

    def inward(self, start: int, end: int) -> tuple[int, int]:
        return bisect_left(self.origins, start), bisect_left(self.origins, end)

    def outward(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start], self.origins[end - 1] + 1


def passage(text: str, start: int = 0, end: int | None = None) -> Passage:
    words: list[str] = []
    origins: list[int] = []
    for word in _WORD.finditer(text, start, len(text) if end is None else end):
        if words and max(words[-1][-1], word[0][0]) < _FIRST_UNSPACED:
            words.append(" ")
            origins.append(word.start() - 1)
        words.append(word[0])
        origins += range(*word.span())
    return Passage("".join(words), tuple(origins))


class Cutter:
    def __init__(self, language: str) -> None:
        self._bounds = lru_cache(64)(load_language(language).sentence_bounds)
        self._passage = lru_cache(64)(passage)

    def sentences(self, text: str) -> Iterator[Passage]:
        return (passage(text, start, end) for start, end in pairwise(self._bounds(text)))

    def around(self, text: str, start: int, end: int, context: Context) -> Passage:
        if context == Context.REPORT:
            return self._passage(text)
        bounds = self._bounds(text)
        return self._passage(text, bounds[bisect_right(bounds, start) - 1], bounds[bisect_left(bounds, end)])
