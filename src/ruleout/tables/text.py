"""Users' files as text, in the encodings that editors and spreadsheets save."""

from charset_normalizer import from_bytes

from ruleout.errors import RuleoutError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932"]


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise RuleoutError("The file is not text in one known encoding. Save it as UTF-8.")
    return str(match)
