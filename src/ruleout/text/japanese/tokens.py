"""Japanese phrases are matched character by character, so a match never depends on how words were cut.

A run of Latin letters or of digits is one token, and a line end is the token "\\n". So is a full-width space,
which also parts the items of a list.
"""

import re
from functools import lru_cache
from unicodedata import normalize

_TOKEN = re.compile(
    r"[a-zA-Zａ-ｚＡ-Ｚ]+|\d+|[\n\u3000]|[^\s\u200b-\u200d\ufeff][ﾞﾟ\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef]?"
)
_VARIATION_SELECTOR = re.compile(r"[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# What NFKC leaves: radicals that text taken from PDF has in place of kanji, variant kanji, and dashes.
_VARIANTS = str.maketrans("⻑⻄⻘⻩⻭⻲⻤⻝⺠⻫⻯囊頚−‐–—", "長西青黄歯亀鬼食民斉竜嚢頸----")


def words(text: str) -> list[str]:
    """The tokens, in the form in which they are looked up."""
    return [_normalised(token) for token in _TOKEN.findall(text)]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each of `words(text)` stands in `text`."""
    return [match.span() for match in _TOKEN.finditer(text)]


@lru_cache(20_000)
def _normalised(token: str) -> str:
    if token == "\u3000":
        return "\n"
    return normalize("NFKC", _VARIATION_SELECTOR.sub("", token)).lower().translate(_VARIANTS) or token
