"""How far a cue reaches that stands before its terms: "no edema or effusion"."""

from itertools import pairwise

from ruleout.text.segments import Segment, Sentence, has_any
from ruleout.vocabulary import Certainty

_CLASSES = frozenset(Certainty)
_NEW_STATEMENT = frozenset({"before", "after", "either", "adjacent"})
_NOUN_PHRASE = ("term", "site", "word", "side", "describes")
_HEAD = frozenset({"term", "preposition", "cue", "verb"})
_TRANSPARENT = frozenset({"verb", "filler", "asserts", "describes", "seen"})


def reach_ahead(sentence: Sentence, cue: int, outcome: str) -> list[int]:
    """The terms after `cue` that it governs, and the linking cues through which it passes."""
    if "affix" in sentence.roles[cue]:
        return [cue + 1] if "term" in sentence.at(cue + 1) else []
    if "adjacent" in sentence.roles[cue]:
        return _adjacent(sentence, cue)
    return _Walk(sentence, cue, outcome).run()


def _adjacent(sentence: Sentence, cue: int) -> list[int]:
    """A bare "not" denies the next thing said, and its alternatives."""
    reached: list[int] = []
    passed_word = False
    for place in range(cue + 1, len(sentence.tags)):
        roles = sentence.roles[place]
        if "link" in roles:
            return reached if passed_word or reached else [place]
        if "term" in roles:
            reached.append(place)
        elif "or" in roles:
            passed_word = False
        elif "word" in roles or "site" in roles:
            passed_word = "word" in roles
        elif passed_word or reached or roles.isdisjoint(_TRANSPARENT) or "the" in roles:
            break
    return reached


class _Walk:
    """Follows one cue from segment to segment until a joint stops it."""

    def __init__(self, sentence: Sentence, cue: int, outcome: str):
        self.sentence = sentence
        self.cue = cue
        self.outcome = outcome
        self.denies = outcome == Certainty.DENIAL
        self.hedges = outcome in _CLASSES and not self.denies
        self.links = "link" in sentence.roles[cue]
        self.reached: list[int] = []
        self.has_term = False
        self.passed_verb = False
        self.spent = False  # on something other than a term: "no change in the effusion"

    def run(self) -> list[int]:
        segments, index = self.sentence.segments, self.sentence.segment_of[self.cue]
        self._take(self.cue + 1, segments[index].end)
        for following in range(index + 1, len(segments)):
            if not self._crosses(following):
                break
            self._take(segments[following].start, segments[following].end)
        return [] if self.denies and self._denies_change() else self.reached

    def _denies_change(self) -> bool:
        """As in "neither the effusion nor the edema has changed"."""
        sentence = self.sentence
        if not self.reached or sentence.segment(self.cue).start < self.cue:
            return False
        rest = sentence.tags[self.reached[-1] + 1 : sentence.segment(self.reached[-1]).end]
        return any(
            "verb" in verb.roles and (said.change in ("worse", "better") or "aspect" in said.roles)
            for verb, said in pairwise(tag for tag in rest if "filler" not in tag.roles)
        )

    def _take(self, start: int, end: int) -> None:
        shielded = start == self.cue + 1 and "aspect" in self.sentence.roles[self.cue]
        for place in range(start, end):
            roles = self.sentence.roles[place]
            if "link" in roles:
                shielded = not self._passes_through(place, shielded)
                if not shielded:
                    self.reached.append(place)
            elif "term" in roles and not ("aspect" in roles and self._shields(place)):
                if not shielded or self._describes_subject(place):
                    self.reached.append(place)
                    self.has_term = True
                elif "finding" in roles and not self.has_term:
                    self.spent = True
            elif "of" in roles and "seen" in self.sentence.at(place - 1) and not self.has_term:
                shielded = self.sentence.has("aspect", start, place)  # "no sign is seen of edema"
            elif self._shields(place):
                shielded = True
            if "verb" in roles and (self.has_term or not self.hedges):
                self.passed_verb = True

    def _describes_subject(self, term: int) -> bool:
        """As "pathological" does in "no node is seen of pathological size"."""
        sentence = self.sentence
        neighbours = sentence.at(term - 1) | sentence.at(term + 1)
        is_adjective = "finding" not in sentence.roles[term] and "site" not in neighbours
        return (
            is_adjective
            and "preposition" in sentence.at(term - 1)
            and not sentence.has("aspect", self.cue, term)
        )

    def _passes_through(self, link: int, shielded: bool) -> bool:
        """True in "no opacity suggestive of pneumonia"; false in "no air from the fracture"."""
        sentence, roles = self.sentence, self.sentence.roles[link]
        if self.spent or (shielded and sentence.has("aspect", self.cue, link)):
            return False
        if "cause" in roles and self.has_term:
            return self.denies and not sentence.is_any(link + 1, "asserts", "describes", "side")
        if self.denies and "verb" in roles and "relative" not in sentence.segment(link).joint:
            start = sentence.segment(self.cue).start
            return not (self.has_term or sentence.has("term", start, self.cue))
        return True

    def _shields(self, place: int) -> bool:
        """Whether what follows `place` is taken for granted, whatever the cue says."""
        sentence, roles = self.sentence, self.sentence.roles[place]
        if "aspect" in roles and self.outcome in _CLASSES:
            following = sentence.at(place + 1)
            if "term" in roles:  # "no enlargement of the nodule", but not "of the heart"
                return "of" in following and sentence.has("finding", place + 1, sentence.segment(place).end)
            return "term" not in following
        if "the" in roles:
            if self.denies:
                return place - 1 != self.cue and sentence.is_any(place - 1, "preposition", "word")
            return sentence.is_any(place + 1, "term", "asserts", "describes", "side", "site")
        if "verb" in roles:
            return self.has_term or (not self.hedges and place > self.cue + 1)
        if "describes" in roles and not sentence.is_any(place - 1, "term", "seen"):
            return False  # "no surrounding edema"
        return "shield" in roles

    def _crosses(self, index: int) -> bool:
        sentence, segment = self.sentence, self.sentence.segments[index]
        joint = segment.joint
        touches_cue = sentence.segments[index - 1].end == self.cue + 1
        if "stop" in joint and not {"bracket", "or"} <= joint:
            return False
        if "colon" in joint or (touches_cue and has_any(joint, "comma", "with")):
            return touches_cue and not (self.denies and "comma" in joint and "asserts" in segment.roles)
        if "relative" in joint:
            return "comma" not in joint and "link" in segment.roles and not self.spent
        if "or" in joint:
            is_new = any(tag.change == "new" for tag in sentence.tags[segment.start : segment.end])
            return is_new or not self.spent
        if "purpose" in sentence.at(segment.start):
            return True
        if self.spent or self.passed_verb or self._is_clause(segment):
            return False
        if "with" in joint:
            return "term" not in segment.roles
        if "lists" in sentence.roles[self.cue]:
            return self.denies or "change" not in _modifiers(sentence, segment)
        return self._denies_item(index) if self.denies else self._qualifies_item(index)

    def _is_clause(self, segment: Segment) -> bool:
        sentence = self.sentence
        if not segment.roles.isdisjoint(_NEW_STATEMENT) or "link" in sentence.at(segment.start):
            return True
        predicates = (place for place in segment.places[1:] if "predicate" in sentence.roles[place])
        if not all(sentence.is_any(place + 1, *_NOUN_PHRASE) for place in predicates):
            return True  # "..., effusion unchanged"
        if "verb" not in segment.roles:
            return False
        # "No mass, effusion is seen" is one clause; with a verb before the cue there would be two.
        first = sentence.segment(self.cue)
        has_own_verb = "verb" in first.joint or sentence.has("verb", first.start, self.cue + 1)
        is_subject = self.denies and not sentence.has("term", first.start, self.cue)
        return (
            has_own_verb or not is_subject or "seen" not in segment.roles or sentence.lacks_subject(segment)
        )

    def _is_remark(self) -> bool:
        """Whether the denial is itself an item in a list of findings: "edema, no effusion, cardiomegaly"."""
        sentence, index = self.sentence, self.sentence.segment_of[self.cue]
        earlier = sentence.segments[index - 1].roles
        follows_finding = index > 0 and "finding" in earlier and "cue" not in earlier
        return follows_finding and "comma" in sentence.segments[index].joint

    def _denies_item(self, index: int) -> bool:
        """A denial goes on through a list, up to an item that describes what it has seen."""
        sentence, segment = self.sentence, self.sentence.segments[index]
        modifiers, has_term = _modifiers(sentence, segment), "term" in segment.roles
        if not sentence.list_closes_with("or", index):
            if not self.has_term and sentence.has("aspect", self.cue, segment.start):
                return False
            if "and" in segment.joint and "change" in sentence.roles[self.cue]:  # "removal of a and b"
                return not has_any(modifiers, "change", "describes") and (
                    "the" in modifiers or "asserts" not in modifiers
                )
            if self._is_remark() and not sentence.list_closes_with("and", index):
                return False
            return "asserts" not in modifiers and not (has_term and has_any(modifiers, "describes", "side"))
        has_serial_comma = any({"comma", "or"} <= later.joint for later in sentence.segments[index:])
        return "asserts" not in modifiers or not has_term or has_serial_comma or "unwritten" in segment.joint

    def _qualifies_item(self, index: int) -> bool:
        """A hedge or an aside needs more sign of a list than a denial does."""
        sentence, segment = self.sentence, self.sentence.segments[index]
        modifiers = _modifiers(sentence, segment)
        is_bare = not has_any(modifiers, "asserts", "describes", "side")
        closes_with_or = sentence.list_closes_with("or", index)
        if self.links and (closes_with_or or is_bare):
            return True
        if "and" in segment.joint:
            if self.links:
                return "change" not in modifiers
            return "asserts" not in modifiers and (self.has_term or not self.hedges)
        is_list = closes_with_or or sentence.list_closes_with("and", index)
        if self.outcome == "history":
            return is_bare and (is_list or "finding" in sentence.at(segment.start))
        return is_list and "asserts" not in modifiers


def _modifiers(sentence: Sentence, segment: Segment) -> set[str]:
    """The roles of the words that lead up to the segment's first term."""
    found: set[str] = set()
    for roles in sentence.roles[segment.start : segment.end]:
        if "preposition" in roles:
            break
        found |= roles
        if not roles.isdisjoint(_HEAD):
            break
    return found
