"""Telling a line end that closes a statement from a hard wrap, by the words on either side of it.

Letter case and line length play no part, so labels depend on neither.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from ruleout.text.language import Language
from ruleout.text.segments import has_any
from ruleout.text.tags import BREAK, JOINTS, Tag

_LEAVES_OPEN = JOINTS | {"preposition", "the", "shield", "link", "adjacent"}
_CARRIES_ON = JOINTS - {"stop"} | {
    "preposition",
    "verb",
    "seen",
    "link",
    "after",
    "shield",
    "answer",
    "comparison",
}
_NEAR = 12  # tags looked at on either side
_OPENS_STATEMENT = frozenset({"finding", "site", "asserts", "describes", "side", "before"})


def without_line_ends(words: list[str]) -> tuple[list[str], list[int]]:
    """The words, and the index of the first word of each further line."""
    kept: list[str] = []
    line_starts = []
    position = 0
    for _ in range(words.count("\n")):
        end = words.index("\n", position)
        kept += words[position:end]
        line_starts.append(len(kept))
        position = end + 1
    return kept + words[position:], line_starts


def insert_breaks(
    language: Language,
    words: list[str],
    line_starts: set[int],
    tagged: tuple[list[Tag], list[int]],
    is_punctuated: bool,
) -> None:
    """Put a break among the tags wherever a line ends a statement."""
    tags, starts = tagged
    for first in sorted(line_starts, reverse=True):
        place = bisect_left(starts, first)
        if not 0 < place < len(tags) or starts[place] != first:
            continue  # a phrase runs over the line end
        if (is_punctuated and not _parts_statements(tags, place)) or _is_in_list(tagged, place, line_starts):
            continue
        if _is_complete(language, words[first - 1], tags, place) and not _carries_on(tags, place):
            tags.insert(place, BREAK)
            starts.insert(place, first)


def _parts_statements(tags: list[Tag], place: int) -> bool:
    """Text that ends in a full stop is taken for wrapped, unless it could hardly be one sentence."""
    last, following = tags[place - 1].roles, tags[place].roles
    ends_statement = "finding" in last or (
        "seen" in last and place > 1 and "finding" in tags[place - 2].roles
    )
    if not ends_statement or following.isdisjoint(_OPENS_STATEMENT):
        return False
    before, after = _segment_roles(reversed(tags[max(place - _NEAR, 0) : place])), tags[place : place + _NEAR]
    if "cue" not in before:
        return not before.isdisjoint(("asserts", "side")) and "finding" in _segment_roles(after)
    rest = [tag.roles for tag in takewhile(lambda tag: tag is not BREAK, after)]
    return not any(
        has_any(roles, "and", "or") or ("seen" in roles and "predicate" not in roles) for roles in rest
    )


def _segment_roles(tags: Iterable[Tag]) -> set[str]:
    return {role for tag in takewhile(lambda tag: tag.roles.isdisjoint(JOINTS), tags) for role in tag.roles}


def _is_in_list(tagged: tuple[list[Tag], list[int]], place: int, line_starts: set[int]) -> bool:
    """Whether findings stand side by side within one of the two lines, as in a list without commas."""
    tags, starts = tagged
    return "finding" in tags[place - 1].roles and any(
        "finding" in tags[other - 1].roles & tags[other].roles and starts[other] not in line_starts
        for other in range(max(place - 2, 1), min(place + 3, len(tags)))
    )


def _is_complete(language: Language, word: str, tags: list[Tag], place: int) -> bool:
    roles = tags[place - 1].roles
    earlier = tags[place - 2].roles if place > 1 else BREAK.roles
    if not roles.isdisjoint(_LEAVES_OPEN):
        return False
    if "colon" in earlier and "site" not in roles and tags[place - 1].ahead is None:
        return True
    if "before" in roles:
        return "colon" in earlier and any("colon" in tag.roles for tag in tags[place + 1 : place + 4])
    if not roles.isdisjoint(("after", "either", "predicate", "seen")):
        return not earlier.isdisjoint(("verb", "term", "site", "filler", "word", "colon"))
    if "finding" not in roles and not roles.isdisjoint(("asserts", "describes", "side")):
        is_place = "the" in earlier and "inside" not in tags[place - 3].roles  # "on the left"
        return is_place or not earlier.isdisjoint(("comma", "term"))
    return not language.is_unfinished(word)


def _carries_on(tags: list[Tag], place: int) -> bool:
    roles = tags[place].roles
    if "either" in roles or "predicate" in roles:
        return not any("term" in tag.roles or "site" in tag.roles for tag in tags[place + 1 : place + 4])
    return not roles.isdisjoint(_CARRIES_ON) and "stop" not in roles
