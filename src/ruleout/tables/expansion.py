"""The limit on what a compressed file may expand to."""

from ruleout.errors import RuleoutError

MAX_RATIO = 200  # report text packs about 10 to 1
ALWAYS_ALLOWED = 256 * 2**20


def check_expansion(packed_bytes: int, expanded_bytes: int) -> None:
    if expanded_bytes > max(ALWAYS_ALLOWED, MAX_RATIO * packed_bytes):
        raise RuleoutError(
            f"The file expands to more than {MAX_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it yourself."
        )
