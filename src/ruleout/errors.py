"""The one exception that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class RuleoutError(Exception):
    """Bad input or settings. The message reaches shareable logs: it names rows, never ids or report text."""


def unknown(what: str, name: str, known: Iterable[str]) -> RuleoutError:
    """An error for a name outside a closed set, with the nearest known name."""
    names = sorted(known)
    nearest = get_close_matches(name, names, n=1)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else f"Known: {', '.join(names)}."
    return RuleoutError(f"Unknown {what} '{name}'. {hint}")
