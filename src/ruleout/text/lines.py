"""Telling a line end that closes a statement from a hard wrap, by the words on either side of it.

Letter case and line length play no part, so labels depend on neither.
"""

from bisect import bisect_left

from ruleout.text.language import Language
from ruleout.text.tags import BREAK, JOINTS, Tag

_LEAVES_OPEN = JOINTS | {"preposition", "the", "shield", "link", "adjacent"}
_CARRIES_ON = JOINTS - {"stop"} | {"preposition", "verb", "seen", "link", "after", "shield", "answer"}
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
    line_starts: list[int],
    tagged: tuple[list[Tag], list[int]],
    is_punctuated: bool,
) -> None:
    """Put a break among the tags wherever a line ends a statement."""
    tags, starts = tagged
    for first in reversed(line_starts):
        place = bisect_left(starts, first)
        if not 0 < place < len(tags) or starts[place] != first:
            continue  # a phrase runs over the line end
        last, following = tags[place - 1], tags[place]
        if is_punctuated and ("finding" not in last.roles or following.roles.isdisjoint(_OPENS_STATEMENT)):
            continue
        if _is_complete(language, words[first - 1], tags, place) and not _carries_on(tags, place):
            tags.insert(place, BREAK)
            starts.insert(place, first)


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
        return not earlier.isdisjoint(("comma", "the", "term"))
    return not language.is_unfinished(word)


def _carries_on(tags: list[Tag], place: int) -> bool:
    roles = tags[place].roles
    if "finding" in roles and "finding" in tags[place - 1].roles:  # a list without commas, closed by "or"
        if any("or" in tag.roles for tag in tags[place : place + 4]):
            return True
    if "either" in roles or "predicate" in roles:
        return not any("term" in tag.roles or "site" in tag.roles for tag in tags[place + 1 : place + 4])
    return not roles.isdisjoint(_CARRIES_ON) and "stop" not in roles
