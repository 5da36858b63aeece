"""The rule engine: from one sentence to its mentions."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleout.text.attributes import change_of, side_of
from ruleout.text.language import Language
from ruleout.text.lexicon import Data
from ruleout.text.lines import insert_breaks, without_line_ends
from ruleout.text.scope import ASIDES, PLAIN, Scopes, Verdict
from ruleout.text.segments import Sentence
from ruleout.text.sites import senses_of, sites_of
from ruleout.text.tags import ANY_TERM, WORD, Sense, Tag, build_matcher
from ruleout.vocabulary import Certainty

_MAX_TAGS = 200  # a longer run without a full stop is read in parts, which keeps the time linear
_REMEMBERED = 200_000  # tag sequences


class Mention(NamedTuple):
    """Offsets count characters of the sentence; before `Reader` has located them, they count tags."""

    finding: str | None
    start: int
    end: int
    certainty: str
    cue_start: int | None = None
    cue_end: int | None = None
    side: str | None = None
    change: str | None = None
    implied: bool = False
    by_normal: bool = False  # denied by the lexicon ("heart size is normal"), so no engine is asked
    aside: str | None = None
    probabilities: tuple[float, ...] = ()


class Reader:
    """A language whose grammar needs it names a subclass, with other `scopes` and `sites`."""

    scopes: Callable[[Sentence], Scopes] = Scopes
    sites = staticmethod(sites_of)

    def __init__(self, language: Language, data: Data, implied_denials: bool = False):
        self.language = language
        self.data = data
        self.matcher = build_matcher(language, data)
        self._implied = {
            name: statement["denies"] if implied_denials else ()
            for name, statement in data.get("general_statements", {}).items()
        }
        self._decide_with_attributes = lru_cache(_REMEMBERED)(lambda tags: self.decide(tags, attributes=True))

    def tags(self, text: str) -> tuple[Tag, ...]:
        return tuple(self._tag(text, self.language.words(text))[0])

    def mentions(self, text: str) -> list[Mention]:
        tags, starts = self._tag(text, words := self.language.words(text))
        found = self._decide_with_attributes(tuple(tags))
        if not found:
            return []
        spans = self._word_spans(text, words)
        return [_located(mention, starts, spans) for mention in found]

    def tagged_words(self, text: str) -> list[tuple[str, tuple[int, int], Tag]]:
        """Each word, with its place in `text` and the tag of the phrase that it belongs to."""
        tags, starts = self._tag(text, words := self.language.words(text))
        spans = self._word_spans(text, words)
        of_word = [
            tag
            for tag, a, b in zip(tags, starts, [*starts[1:], len(spans)], strict=False)
            for _ in range(a, b)
        ]
        return list(zip([word for word in words if word != "\n"], spans, of_word, strict=True))

    def judge(self, text: str, start: int, end: int) -> Mention:
        """The class of any term, whether the lexicon has it or not."""
        words = self.language.words(text)
        spans = self._word_spans(text, words)
        first = sum(stop <= start for _, stop in spans)
        last = max(first, sum(begin < end for begin, _ in spans))
        tags, starts = self._tag(text, words, (first, last))
        term = tags.index(ANY_TERM)
        inner = self.tags(text[start:end])
        tags[term] = _standing_for(inner)
        if not any(tag.senses for tag in inner):
            tags = [WORD if "removal" in tag.roles else tag for tag in tags]
        offset = max(0, term - _MAX_TAGS // 2)
        scopes = self.scopes(Sentence(tags[offset : offset + _MAX_TAGS]))
        verdict, aside = scopes.verdicts.get(term - offset), scopes.asides.get(term - offset)
        if aside and (verdict is None or verdict.outcome == Certainty.DEFINITE):
            verdict = Verdict(ASIDES[aside.outcome], aside.cue)
        outcome, cue = verdict or PLAIN
        cue_span = (None, None) if cue is None else _characters(offset + cue, offset + cue + 1, starts, spans)
        return Mention(None, start, end, outcome, *cue_span, aside=aside.outcome if aside else None)

    def _word_spans(self, text: str, words: list[str]) -> list[tuple[int, int]]:
        return [span for word, span in zip(words, self.language.spans(text), strict=True) if word != "\n"]

    def _tag(
        self, text: str, words: list[str], term: tuple[int, int] | None = None
    ) -> tuple[list[Tag], list[int]]:
        """The tags and the word at which each starts. The words of `term` become one tag."""
        line_starts = None
        if "\n" in text:
            words, line_starts = without_line_ends(words)
        if term is None:
            tagged = self.matcher.match(words)
        else:
            before, starts = self.matcher.match(words[: term[0]])
            after, later = self.matcher.match(words[term[1] :])
            tagged = [*before, ANY_TERM, *after], [*starts, term[0], *(term[1] + start for start in later)]
        if line_starts:
            is_punctuated = text.rstrip()[-1:] in self.language.marks
            insert_breaks(self.language, words, line_starts, tagged, is_punctuated)
        return tagged

    def decide(self, tags: Sequence[Tag], attributes: bool = False) -> tuple[Mention, ...]:
        """The mentions of a tag sequence, with offsets that count tags."""
        if len(tags) > _MAX_TAGS:
            return tuple(
                shifted(mention, start)
                for start, end in _parts(tags)
                for mention in self.decide(tags[start:end], attributes)
            )
        if not any(tag.senses for tag in tags):
            return ()
        sentence = Sentence(_with_pronouns_resolved(tags))
        terms = [place for place, tag in enumerate(sentence.tags) if tag.senses]
        named = [(term, *found) for term in terms for found in senses_of(sentence, term, self.sites)]
        if not named:
            return ()
        scopes = self.scopes(sentence)
        mentions: list[Mention] = []
        for term, sense, site in named:
            if term in scopes.asides or _is_empty_field(sentence, term):
                continue
            mention = _mention(sentence, scopes.verdicts.get(term, PLAIN), term, sense, site)
            if attributes and not sense.denies:
                mention = mention._replace(side=side_of(sentence, term), change=change_of(sentence, term))
            if sense.finding not in self._implied:
                mentions.append(mention)
            elif mention.certainty == Certainty.DENIAL:
                implied = mention._replace(implied=True, by_normal=True)
                mentions += [implied._replace(finding=name) for name in self._implied[sense.finding]]
        return tuple(mentions)


def _mention(sentence: Sentence, verdict: Verdict, term: int, sense: Sense, site: int | None) -> Mention:
    outcome, cue = verdict
    if sense.denies:
        is_near = cue is not None and sentence.segment_of[cue] == sentence.segment_of[term] and cue < term
        if is_near and outcome == Certainty.DENIAL and "adjacent" in sentence.roles[cue or 0]:
            outcome = Certainty.DEFINITE  # "not normal"
        elif is_near and outcome in (Certainty.LIKELY, Certainty.MAY_REPRESENT):
            outcome = Certainty.UNLIKELY  # "probably normal"
        else:
            outcome, cue = Certainty.DENIAL, term
    start, end = (term, term + 1) if site is None else (min(term, site), max(term, site) + 1)
    cue_end = None if cue is None else cue + 1
    return Mention(sense.finding, start, end, outcome, cue, cue_end, by_normal=sense.denies)


def _standing_for(inner: Sequence[Tag]) -> Tag:
    """One tag for a marked term. It asserts itself if it is a statement: "no rubs, regular rhythm"."""
    is_statement = any("verb" in tag.roles for tag in inner) or any("asserts" in t.roles for t in inner[:1])
    return Tag(ANY_TERM.roles | {"asserts"}) if is_statement else ANY_TERM


def _with_pronouns_resolved(tags: Sequence[Tag]) -> Sequence[Tag]:
    """Reads "a small right one" as the finding last named, unless that was said of an organ."""
    for place, tag in enumerate(tags):
        if (
            "pronoun" in tag.roles
            and place
            and not tags[place - 1].roles.isdisjoint(("asserts", "side", "verb"))
        ):
            following = tags[place + 1].roles if place + 1 < len(tags) else frozenset()
            earlier = [i for i in range(place) if "finding" in tags[i].roles]
            if earlier and following.isdisjoint(("word", "term", "site", "of")):
                is_elsewhere = any(tags[earlier[-1] - 1].sites & s.not_in for s in tags[earlier[-1]].senses)
                return tags if is_elsewhere else [*tags[:place], tags[earlier[-1]], *tags[place + 1 :]]
    return tags


def _is_empty_field(sentence: Sentence, term: int) -> bool:
    """A template's heading with nothing filled in: "Pneumothorax:"."""
    return term == len(sentence.tags) - 2 and term <= 1 and "colon" in sentence.roles[-1]


def _parts(tags: Sequence[Tag]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(tags):
        end = start + _MAX_TAGS
        if end < len(tags):
            stops = (place for place in range(end, start, -1) if "stop" in tags[place].roles)
            end = next(stops, end)
        yield start, end
        start = end


def shifted(mention: Mention, offset: int) -> Mention:
    moved = mention._replace(start=mention.start + offset, end=mention.end + offset)
    if mention.cue_start is None or mention.cue_end is None:
        return moved
    return moved._replace(cue_start=mention.cue_start + offset, cue_end=mention.cue_end + offset)


def _characters(start: int, end: int, starts: list[int], spans: list[tuple[int, int]]) -> tuple[int, int]:
    last_word = (starts[end] if end < len(starts) else len(spans)) - 1
    return spans[starts[start]][0], spans[last_word][1]


def _located(mention: Mention, starts: list[int], spans: list[tuple[int, int]]) -> Mention:
    finding, start, end, certainty, cue_start, cue_end, *rest = mention
    if cue_start is not None and cue_end is not None:
        cue_start, cue_end = _characters(cue_start, cue_end, starts, spans)
    return Mention._make(
        [finding, *_characters(start, end, starts, spans), certainty, cue_start, cue_end, *rest]
    )
