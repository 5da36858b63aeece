"""A tagged sentence, cut at commas, conjunctions and the like. Scope is decided joint by joint."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from ruleout.text.tags import JOINTS, Tag

NO_ROLES: frozenset[str] = frozenset()
_SENTENCE_START = frozenset({"stop"})
_MISSING_COMMA = frozenset({"comma", "unwritten"})
_CONTENT = frozenset({"word", "term", "site", "the"})
_VERBAL = frozenset({"verb", "seen", "cue", "predicate"})


class Segment(NamedTuple):
    joint: frozenset[str]  # the roles of what joins it to the segment before
    start: int
    end: int
    roles: frozenset[str]  # of all its tags

    @property
    def places(self) -> range:
        return range(self.start, self.end)


def has_any(present: Set[str], *roles: str) -> bool:
    return not present.isdisjoint(roles)


class Sentence:
    def __init__(self, tags: Sequence[Tag]):
        self.tags = tags
        self.roles = [tag.roles for tag in tags]
        self.segments: list[Segment] = []
        self.segment_of: list[int] = []  # for a joint, the segment that follows it
        joint, start = _SENTENCE_START, 0
        for place, roles in enumerate(self.roles):
            if not roles.isdisjoint(JOINTS):
                if place > start:
                    self._close(joint, start, place)
                    joint = NO_ROLES
                joint, start = joint | roles, place + 1
            elif place > start and "finding" in self.roles[place - 1] and self._starts_statement(place):
                self._close(joint, start, place)
                joint, start = _MISSING_COMMA, place
            self.segment_of.append(len(self.segments))
        self._close(joint, start, len(tags))

    def _close(self, joint: frozenset[str], start: int, end: int) -> None:
        self.segments.append(Segment(joint, start, end, NO_ROLES.union(*self.roles[start:end])))

    def _starts_statement(self, place: int) -> bool:
        """As "moderate" does in "no effusion moderate edema"."""
        if not self.is_any(place, "asserts", "side"):
            return False
        for roles in self.roles[place + 1 : place + 5]:
            if "finding" in roles or ("site" in roles and "predicate" in self.roles[place]):
                return True
            if not roles.isdisjoint(JOINTS) or "preposition" in roles or "cue" in roles or "verb" in roles:
                break
        return False

    def at(self, place: int) -> frozenset[str]:
        """The roles at `place`; none outside the sentence."""
        return self.roles[place] if 0 <= place < len(self.roles) else NO_ROLES

    def is_any(self, place: int, *roles: str) -> bool:
        return not self.at(place).isdisjoint(roles)

    def segment(self, place: int) -> Segment:
        return self.segments[self.segment_of[place]]

    def has(self, role: str, start: int, end: int) -> bool:
        return any(role in roles for roles in self.roles[start:end])

    def lacks_subject(self, segment: Segment) -> bool:
        """Whether the segment speaks of something before it: "... and has now resolved"."""
        if "relative" in segment.joint:
            return True
        for roles in self.roles[segment.start : segment.end]:
            if not roles.isdisjoint(_VERBAL):
                return True
            if not roles.isdisjoint(_CONTENT):
                return False
        return True

    def list_closes_with(self, role: str, index: int) -> bool:
        """Whether segment `index` is an item of a list whose last joint is `role`: "a, b, or c"."""
        for segment in self.segments[index:]:
            if not segment.joint.isdisjoint(("stop", "colon", "relative")):
                return False
            if role in segment.joint:
                return True
            if not segment.roles.isdisjoint(("verb", "before", "after", "either")):
                return False
        return False
