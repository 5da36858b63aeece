"""Which cue decides which term."""

from itertools import takewhile
from typing import NamedTuple

from ruleout.text.reach_ahead import reach_ahead
from ruleout.text.reach_back import reach_back
from ruleout.text.segments import Sentence, has_any
from ruleout.vocabulary import Certainty

# Cues that make a term no finding of this report, and the class of such a term when one must be given.
ASIDES = {
    "request": Certainty.MAY_REPRESENT,
    "hypothesis": Certainty.MAY_REPRESENT,
    "history": Certainty.DEFINITE,
}
_RANK: dict[str, int] = {certainty: rank for rank, certainty in enumerate(Certainty)}
_HEDGED_DENIAL: dict[str | None, str] = {
    Certainty.LIKELY: Certainty.UNLIKELY,
    Certainty.MAY_REPRESENT: Certainty.MAY_REPRESENT,
    Certainty.UNLIKELY: Certainty.LIKELY,
}
_AFTER_A_PREDICATE = frozenset({"preposition", "shield", "answer"})


class Verdict(NamedTuple):
    outcome: str
    cue: int | None  # its place among the tags


PLAIN = Verdict(Certainty.DEFINITE, None)


class Scopes:
    """The verdicts and asides of one sentence, by the place of the term."""

    def __init__(self, sentence: Sentence):
        self._sentence = sentence
        self.verdicts: dict[int, Verdict] = {}
        self.asides: dict[int, Verdict] = {}
        cues = [place for place, roles in enumerate(sentence.roles) if "cue" in roles]
        directions = [(cue, *self._directions(cue)) for cue in cues]
        for cue, ahead, _ in directions:
            if ahead:
                self._apply_ahead(cue, ahead)
        for cue, _, back in directions:
            if back:
                self._apply_back(cue, back)
        for place, tag in enumerate(sentence.tags):
            if tag.between:
                self._apply_between(place, tag.between)

    def _stands(self, term: int, cue: int) -> bool:
        """Whether an aside holds: "prior pneumonia" is history, "the prior pneumonia has improved" is not."""
        sentence, segment = self._sentence, self._sentence.segment(term)
        remarks = takewhile(sentence.lacks_subject, sentence.segments[sentence.segment_of[term] + 1 :])
        if sentence.tags[cue].ahead == "history" and any("change" in remark.roles for remark in remarks):
            return False  # "history of edema, which has recurred"
        if "adjacent" not in sentence.roles[cue]:
            return True
        is_other_noun = "word" in sentence.at(cue + 1) and cue + 2 < term
        if "diagnosis" not in sentence.roles[term] or "change" in segment.roles or is_other_noun:
            return False
        return all(not has_any(roles, "verb", "cue") for roles in sentence.roles[term : segment.end])

    def _directions(self, cue: int) -> tuple[str | None, str | None]:
        """The class that the cue gives to terms after it, and to terms before it."""
        sentence, tag = self._sentence, self._sentence.tags[cue]
        if "comparison" in tag.roles and not self._compares(cue):
            return None, None
        segment = sentence.segment(cue)
        if "adjacent" in tag.roles and "verb" in sentence.at(cue - 1) and cue + 1 == segment.end:
            is_presence = "term" in segment.roles and not sentence.has("change", 0, cue)
            return None, (tag.ahead if is_presence else None)  # "effusion is seen, edema is not"
        if self._is_field_value(cue):
            return (tag.ahead if self._has_own_term(cue) else None), tag.back or tag.ahead
        return self._either_way(cue) if "either" in tag.roles else (tag.ahead, tag.back)

    def _either_way(self, cue: int) -> tuple[str | None, str | None]:
        """Such a cue looks back if it ends its phrase: "edema is likely", but "likely edema"."""
        sentence, tag, segment = self._sentence, self._sentence.tags[cue], self._sentence.segment(cue)
        rest = [roles for roles in sentence.roles[cue + 1 : segment.end] if "filler" not in roles]
        is_inserted = "comma" in sentence.at(cue + 1) and has_any(segment.joint, "or", "and")
        if not rest and cue == segment.start and (is_inserted or sentence.is_any(cue + 1, "colon", "with")):
            return tag.ahead, None  # "or, less likely, edema"
        if not rest or (not rest[0].isdisjoint(_AFTER_A_PREDICATE) and "cue" not in rest[0]):
            qualifies_place = rest and tag.back != Certainty.DENIAL and "inside" in rest[0]
            if qualifies_place and not sentence.has("verb", segment.start, cue):
                return None, None  # "a nodule, probably in the lingula"
            return None, tag.back
        if tag.back == Certainty.DENIAL and not any("term" in roles for roles in rest):
            return None, tag.back
        return tag.ahead, None

    def _compares(self, cue: int) -> bool:
        """True in "favour edema over infection", but not in "probable edema over the bases"."""
        sentence = self._sentence
        if "preposition" in sentence.roles[cue] and "term" not in sentence.at(cue - 1) & sentence.at(cue + 1):
            return False
        return any(tag.ahead == Certainty.LIKELY for tag in sentence.tags[:cue])

    def _is_field_value(self, cue: int) -> bool:
        """As in "Effusion: no", or "Effusion: there is no effusion"."""
        sentence, segment = self._sentence, self._sentence.segment(cue)
        if "colon" not in segment.joint or not all(
            "verb" in roles or "filler" in roles for roles in sentence.roles[segment.start : cue]
        ):
            return False
        if not has_any(segment.roles, "term", "word", "change", "aspect"):
            return True
        heading = sentence.segments[sentence.segment_of[cue] - 1].roles
        is_heading = "dash" not in segment.joint and not has_any(
            heading, "asserts", "describes", "side", "verb"
        )
        return is_heading and sentence.tags[cue].ahead == Certainty.DENIAL and "aspect" not in segment.roles

    def _has_own_term(self, cue: int) -> bool:
        """False where the next field follows on the same line: "Effusion: no Pneumothorax: yes"."""
        sentence, segment = self._sentence, self._sentence.segment(cue)
        terms = sum("term" in roles for roles in sentence.roles[cue : segment.end])
        return terms > 1 or "colon" not in sentence.at(segment.end)

    def _verdict(self, cue: int, outcome: str) -> Verdict:
        """A cue's own class, as weakened by a cue that governs it: "may be consistent with"."""
        outer = self.verdicts.get(cue)
        if outer and _RANK[outer.outcome] > _RANK[outcome]:
            return outer
        if outcome == Certainty.DENIAL:
            before = cue - 1
            while self._sentence.is_any(before, "verb", "filler") and not self._is_cue(before):
                before -= 1
            if self._is_cue(before) and (hedge := _HEDGED_DENIAL.get(self._sentence.tags[before].ahead)):
                return Verdict(hedge, before)  # "has probably resolved"
        return Verdict(outcome, cue)

    def _is_cue(self, place: int) -> bool:
        return "cue" in self._sentence.at(place)

    def _apply_ahead(self, cue: int, outcome: str) -> None:
        if outcome in ASIDES:
            reached = reach_ahead(self._sentence, cue, outcome)
            self.asides |= {place: Verdict(outcome, cue) for place in reached if self._stands(place, cue)}
            return
        verdict = self._verdict(cue, outcome)
        for place in reach_ahead(self._sentence, cue, verdict.outcome):
            self.verdicts[place] = verdict

    def _apply_back(self, cue: int, outcome: str) -> None:
        reached = reach_back(self._sentence, cue, outcome)
        if outcome in ASIDES:
            self.asides.update(dict.fromkeys(reached, Verdict(outcome, cue)))
            return
        verdict = self._verdict(cue, outcome)
        for place in reached:
            earlier, earlier_cue = self.verdicts.get(place, PLAIN)
            is_back = self._sentence.tags[cue].change == "new" and (earlier_cue or 0) > place
            if is_back or _RANK[earlier] < max(_RANK[Certainty.UNLIKELY], _RANK[outcome]):
                self.verdicts[place] = verdict  # but "no effusion is suspected" stays denied

    def _apply_between(self, joint: int, outcome: str) -> None:
        """Alternatives are uncertain. A plain "or" leaves a hedge as it is; "versus" replaces it."""
        sentence = self._sentence
        following = sentence.segment(joint)
        is_plain = "comparison" not in sentence.roles[joint]
        left, right = self._terms_before(joint, is_plain), self._first_terms(following.start, following.end)
        if "and" in sentence.roles[joint] and not (left and right):
            return  # a slash
        if is_plain and not left and not ("word" in sentence.at(joint - 1) and right == [joint + 1]):
            return
        if "cue" in sentence.at(following.start):  # "atelectasis or, less likely, pneumonia"
            right, is_plain = [], True
        if any("diagnosis" in sentence.roles[place] for place in left + right):
            outcome = max(outcome, Certainty.MAY_REPRESENT, key=_RANK.__getitem__)
        elif is_plain and left and self.verdicts.get(left[0], PLAIN).cue is not None:
            outcome = Certainty.LIKELY  # "consistent with scarring or atelectasis": one class below its cue
        replaced = (Certainty.DEFINITE,) if is_plain else (Certainty.DEFINITE, Certainty.LIKELY)
        for place in left + right:
            if self.verdicts.get(place, PLAIN).outcome in replaced:
                self.verdicts[place] = Verdict(outcome, joint)

    def _first_terms(self, start: int, end: int) -> list[int]:
        for place in range(start, end):
            if "term" in self._sentence.roles[place]:
                return [place]
            if self._sentence.is_any(place, "preposition", "verb", "shield"):
                break
        return []

    def _terms_before(self, joint: int, must_touch: bool) -> list[int]:
        """The last term before `joint`, and the earlier items if it ends a list after a linking cue."""
        sentence = self._sentence
        index = sentence.segment_of[joint] - 1
        if index < 0:
            return []
        last = sentence.segments[index]
        terms = [place for place in last.places if "term" in sentence.roles[place]][-1:]
        if not terms or sentence.has("cue", terms[0], last.end):
            return []
        if must_touch and sentence.has("aspect", last.start, terms[0]):
            return []  # "no change in edema or effusion"
        if must_touch and sentence.has("preposition", terms[0], last.end):
            return self._first_terms(sentence.segment(joint).start, sentence.segment(joint).end) and terms
        link = self.verdicts.get(terms[0], PLAIN).cue
        if link is not None and link < terms[0]:
            return [
                place for place in range(link + 1, last.end) if self.verdicts.get(place, PLAIN).cue == link
            ]
        return terms
