"""The tokenizer for languages that put spaces between words.

A language names its tokenizer: a module with these two functions. A line end is the word "\\n". Hyphens
within words and full stops are dropped, so "ground-glass" is "ground glass".
"""

import re
from unicodedata import normalize

_MARKS = r"\d+|[,;:()?/&=+]|\n(?<!-\n)|-(?<!\S-)-*(?!\S)"
_ASCII_TOKEN = re.compile(rf"[a-z]+|{_MARKS}")
_TOKEN = re.compile(rf"[^\W\d_]+|{_MARKS}|[—±]|(?<!\S)–")


def words(text: str) -> list[str]:
    """The tokens, in the form in which they are looked up."""
    if text.isascii():
        return _ASCII_TOKEN.findall(text.lower())
    return [normalize("NFKC", token).lower() for token in _TOKEN.findall(text)]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each of `words(text)` stands in `text`."""
    return [match.span() for match in _TOKEN.finditer(text)]
