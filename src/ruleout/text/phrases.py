"""Phrase patterns, and finding the longest of them at each place in a list of words.

no [definite|clear] (sign|evidence) of      [optional], (alternatives)
not {seen}                                  a named set of alternatives
ratio of 30..50                             any whole number in a range
    \\(                                          a bracket itself
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ruleout.errors import RuleoutError, unknown

# An element is a word, or a tuple of alternative patterns.
Pattern = tuple[Any, ...]
Value = TypeVar("Value")

_SYNTAX = re.compile(r"((?<!\\)[()\[\]|]|\{\w+\}|\b\d{1,4}\.\.\d{1,4}\b)")
_END = "the end of the words"
_CLOSER = {"(": ")", "[": "]"}


class PatternParser:
    def __init__(self, sets: Mapping[str, Sequence[str]], spellings: Callable[[str], list[list[str]]]):
        """`spellings` cuts plain text into words, and gives the accepted forms of each."""
        self._sets = sets
        self._spellings = spellings
        self._parsed: dict[str, Pattern] = {}
        self._open: set[str] = set()

    def parse(self, text: str) -> Pattern:
        try:
            return (self._alternatives(iter(_SYNTAX.split(text)), None),)
        except SyntaxError:
            raise RuleoutError(f"The brackets of the pattern '{text}' do not match.") from None

    def _alternatives(self, pieces: Iterator[str], closer: str | None) -> tuple[Pattern, ...]:
        options: list[Pattern] = [()]
        for piece in pieces:
            if piece == closer:
                return (*options, ()) if closer == "]" else tuple(options)
            if piece == "|":
                options.append(())
            elif piece in _CLOSER:
                options[-1] += (self._alternatives(pieces, _CLOSER[piece]),)
            elif piece in _CLOSER.values():
                raise SyntaxError
            elif not _SYNTAX.fullmatch(piece):
                options[-1] += self._words(piece.replace("\\", ""))
            elif piece.startswith("{"):
                options[-1] += (self._set(piece[1:-1]),)
            else:
                low, high = map(int, piece.split(".."))
                options[-1] += (tuple((str(number),) for number in range(low, high + 1)),)
        if closer:
            raise SyntaxError
        return tuple(options)

    def _words(self, text: str) -> Pattern:
        return tuple(
            forms[0] if len(forms) == 1 else tuple((form,) for form in forms)
            for forms in self._spellings(text)
        )

    def _set(self, name: str) -> tuple[Pattern, ...]:
        if name not in self._sets:
            raise unknown("word set", name, self._sets)
        if name not in self._parsed:
            if name in self._open:
                raise RuleoutError(f"The word set '{name}' contains itself.")
            self._open.add(name)
            self._parsed[name] = tuple(self.parse(text) for text in self._sets[name])
        return self._parsed[name]


def beginnings(pattern: Pattern) -> Iterator[tuple[str | None, Pattern]]:
    """Each word that can come first, with the rest of the pattern. None if the pattern can end here."""
    if not pattern:
        yield None, ()
    elif isinstance(pattern[0], str):
        yield pattern[0], pattern[1:]
    else:
        for option in pattern[0]:
            yield from beginnings(option + pattern[1:])


def phrases_of(pattern: Pattern) -> Iterator[tuple[str, ...]]:
    """Every sequence of words that the pattern matches."""
    for word, rest in beginnings(pattern):
        if word is None:
            yield ()
        else:
            yield from ((word, *words) for words in phrases_of(rest))


class _Node:
    """Its `children` and `value` are worked out when they are first needed."""

    __slots__ = ("children", "pending", "value")

    def __init__(self) -> None:
        self.pending: list[tuple[Pattern, Hashable]] = []
        self.children: dict[str, _Node] | None = None
        self.value: Any = None


class PhraseMatcher(Generic[Value]):
    """A trie of words that grows only where texts walk it, since the patterns spell millions of phrases."""

    def __init__(self, entries: Iterable[tuple[Pattern, Any]], merge: Callable[[tuple], Value], other: Value):
        """`merge` makes one value of all the meanings of a phrase. A run of unknown words has `other`."""
        self._merge = merge
        self._other = other
        root = _Node()
        root.pending = list(entries)
        self._first = self._grow(root)

    def read_as(self, word: str, others: Iterable[str]) -> None:
        """Let each of `others` start the phrases that `word` starts, unless it starts some of its own."""
        self._first = dict.fromkeys(others, self._first[word]) | self._first

    def _grow(self, node: _Node) -> dict[str, _Node]:
        children: dict[str, _Node] = {}
        meanings = []
        for pattern, meaning in node.pending:
            for word, rest in beginnings(pattern):
                if word is None:
                    meanings.append(meaning)
                else:
                    if word not in children:
                        children[word] = _Node()
                    children[word].pending.append((rest, meaning))
        node.value = self._merge(tuple(dict.fromkeys(meanings))) if meanings else None
        node.children = children
        return children

    def match(self, words: Sequence[str]) -> tuple[list[Value], list[int]]:
        """The values from left to right, and the word at which each starts. Together they cover all words."""
        values: list[Value] = []
        starts: list[int] = []
        other, padded = self._other, [*words, _END]
        previous = None
        position = 0
        first = self._first.get
        while (word := padded[position]) is not _END:
            start, value = position, other
            ahead = position = start + 1
            node = first(word)
            while node is not None:
                children = node.children
                if children is None:
                    children = self._grow(node)
                if node.value is not None:
                    value, position = node.value, ahead
                node = children.get(padded[ahead])
                ahead += 1
            if value is not previous or value is not other:
                values.append(value)
                starts.append(start)
                previous = value
        return values, starts
