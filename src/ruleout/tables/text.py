"""Users' files as text, in the encodings that editors and spreadsheets save."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from ruleout.errors import RuleoutError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932"]


def decode(data: bytes) -> str:
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=_doubt, default=None)
    if match is None or str(match).count("\0", 0, 1000) > 10:
        raise RuleoutError("The file is not text in one known encoding. Save it as UTF-8.")
    return str(match)


def _doubt(match: CharsetMatch) -> tuple[bool, bool]:
    """The library's own ranking takes a lone "é" or "°" for Japanese, which is never without kana."""
    return match.encoding != "utf_8", match.encoding == "cp932" and not re.search("[ぁ-ヶ]", str(match))
