"""What grammar says of each term of a tagged sentence: its organ, its class, its side and its change.

None of this depends on which finding or organ a tag names. So it is worked out once for each sequence of tag
shapes, and "no effusion in the thorax" is answered from "no edema in the lungs".
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ruleout.text.attributes import change_of, side_of
from ruleout.text.scope import PLAIN, Scopes, Verdict
from ruleout.text.segments import Sentence, has_any
from ruleout.text.tags import ANY_TERM, Tag
from ruleout.vocabulary import Certainty

MAX_TAGS = 200  # a longer run without a full stop is read in parts, which keeps the time linear
_REMEMBERED = 200_000  # shapes
_shape = attrgetter("shape")


class Term(NamedTuple):
    """Places count tags."""

    place: int
    named_at: int  # differs from `place` for a pronoun
    sites: tuple[int, ...]
    verdict: Verdict
    as_normal: Verdict  # where the term is a word such as "normal"
    side: str | None
    change: str | None


class Grammar:
    def __init__(
        self,
        scopes: Callable[[Sentence], Scopes],
        sites: Callable[[Sentence, int], list[int]],
        with_attributes: bool,
    ):
        self._scopes = scopes
        self._sites = sites
        self._with_attributes = with_attributes
        self._known: dict[tuple[int, ...], tuple[Term, ...]] = {}

    def terms(self, tags: Sequence[Tag]) -> tuple[Term, ...]:
        """The terms that are no request, history or hypothesis."""
        shape = tuple(map(_shape, tags))
        terms = self._known.get(shape)
        if terms is None:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            found = [term for start, end in _parts(tags) for term in self._analyse(tags[start:end], start)]
            terms = self._known[shape] = tuple(found)
        return terms

    def _analyse(self, tags: Sequence[Tag], offset: int) -> Iterator[Term]:
        sources = {place: place for place, tag in enumerate(tags) if tag.senses}
        if not sources:
            return
        sentence = Sentence(tags)
        if pronouns := _pronouns(sentence) | _elisions(sentence):
            sources = dict(sorted((sources | pronouns).items()))
            as_terms = {
                place: Tag(ANY_TERM.roles | tags[place].roles, side=tags[place].side) for place in pronouns
            }
            sentence = Sentence([as_terms.get(place, tag) for place, tag in enumerate(tags)])
        scopes = self._scopes(sentence)
        for place, source in sources.items():
            if place in scopes.asides or _is_empty_field(sentence, place):
                continue
            verdict = scopes.verdicts.get(place, PLAIN)
            term = Term(
                place,
                source,
                (place,) if source > place else tuple(self._sites(sentence, source)),
                verdict,
                _as_normal(sentence, place, verdict),
                side_of(sentence, place) if self._with_attributes else None,
                change_of(sentence, place) if self._with_attributes else None,
            )
            yield _shifted(term, offset) if offset else term


def _as_normal(sentence: Sentence, term: int, verdict: Verdict) -> Verdict:
    outcome, cue = verdict
    if cue is not None and cue < term and sentence.segment_of[cue] == sentence.segment_of[term]:
        if outcome == Certainty.DENIAL and "adjacent" in sentence.roles[cue]:
            return Verdict(Certainty.DEFINITE, cue)  # "not normal"
        if outcome in (Certainty.LIKELY, Certainty.MAY_REPRESENT):
            return Verdict(Certainty.UNLIKELY, cue)  # "probably normal"
    return Verdict(Certainty.DENIAL, term)


def _pronouns(sentence: Sentence) -> dict[int, int]:
    """The finding that "one" stands for in "a small right one", or "left" in "the left is unchanged"."""
    found, finding = {}, None
    for place, roles in enumerate(sentence.roles):
        if "finding" in roles:
            finding = place
        elif finding is not None and "pronoun" in roles:
            is_number = sentence.is_any(place + 1, "word", "term", "site", "of")
            is_described = has_any(sentence.segment(place).roles, "asserts", "side")
            if not is_number and (is_described or "verb" in sentence.at(place - 1)):
                found[place] = finding
        elif finding is not None and "side" in roles and "verb" in sentence.at(place + 1):
            segment = sentence.segment(place)
            if place - ("the" in sentence.at(place - 1)) == segment.start and "term" not in segment.roles:
                found[place] = finding
    return found


def _elisions(sentence: Sentence) -> dict[int, int]:
    """The finding that "pleural" stands for in "small pleural but no pericardial effusion"."""
    found = {}
    for segment, following in pairwise(sentence.segments):
        is_contrast = "stop" in following.joint or "cue" in following.roles
        if is_contrast and "elides" in sentence.at(segment.end - 1) and "term" not in segment.roles:
            for place in following.places:
                if "elides" in sentence.roles[place] and "finding" in sentence.at(place + 1):
                    found[segment.end - 1] = place + 1
    return found


def _is_empty_field(sentence: Sentence, term: int) -> bool:
    """A template's heading with nothing filled in: "Pneumothorax:"."""
    return term == len(sentence.tags) - 2 and term <= 1 and "colon" in sentence.roles[-1]


def _parts(tags: Sequence[Tag]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(tags):
        end = start + MAX_TAGS
        if end < len(tags):
            end = next((place for place in range(end, start, -1) if "stop" in tags[place].roles), end)
        yield start, end
        start = end


def _shifted(term: Term, offset: int) -> Term:
    verdicts = (Verdict(outcome, None if cue is None else cue + offset) for outcome, cue in term[3:5])
    sites = tuple(site + offset for site in term.sites)
    return Term(term.place + offset, term.named_at + offset, sites, next(verdicts), next(verdicts), *term[5:])
