"""The rule engine: from one sentence to its mentions."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleout.text.grammar import MAX_TAGS, Grammar
from ruleout.text.language import Language
from ruleout.text.lexicon import Data
from ruleout.text.lines import insert_breaks, without_line_ends
from ruleout.text.scope import ASIDES, PLAIN, Scopes, Verdict
from ruleout.text.segments import Sentence
from ruleout.text.sites import senses_of, sites_of
from ruleout.text.tags import ANY_TERM, WORD, Tag, build_matcher
from ruleout.vocabulary import Certainty

# A term's class, its class if it is a word such as "normal", its tag, and the tags of its sites.
Claim = tuple[str, str, Tag, *tuple[Tag, ...]]


_STATEMENT = Tag(ANY_TERM.roles | {"asserts"})


class Named(NamedTuple):
    """One finding that a claim is about."""

    finding: str
    certainty: str
    implied: bool
    by_normal: bool
    site: int | None  # which of the claim's sites the finding needs


class Mention(NamedTuple):
    """Offsets count characters of the sentence."""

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
        self._grammar = Grammar(self.scopes, self.sites, with_attributes=True)
        self._bare_grammar = Grammar(self.scopes, self.sites, with_attributes=False)
        self.named = lru_cache(100_000)(self._named)

    def tags(self, text: str) -> list[Tag]:
        return self._tag(text, self.language.words(text))[0]

    def claims(self, text: str) -> list[Claim]:
        """The quick reading, without offsets, sides or changes."""
        tags = self._tag(text, self.language.words(text))[0]
        tag_at = tags.__getitem__
        return [
            (verdict[0], as_normal[0], tags[named_at], *map(tag_at, sites))
            for _, named_at, sites, verdict, as_normal, _, _ in self._bare_grammar.terms(tags)
        ]

    def _named(self, claim: Claim) -> list[Named]:
        outcome, as_normal, term, *sites = claim
        found = []
        for sense, site in senses_of(term, sites):
            certainty = as_normal if sense.denies else outcome
            if sense.finding not in self._implied:
                found.append(Named(sense.finding, certainty, False, sense.denies, site))
            elif certainty == Certainty.DENIAL:
                found += [
                    Named(name, certainty, True, sense.denies, site) for name in self._implied[sense.finding]
                ]
        return found

    def mentions(self, text: str) -> list[Mention]:
        tags, starts = self._tag(text, words := self.language.words(text))
        terms = self._grammar.terms(tags)
        spans = self._word_spans(text, words) if terms else []
        mentions = []
        for place, named_at, sites, verdict, as_normal, side, change in terms:
            claim = (verdict.outcome, as_normal.outcome, tags[named_at], *(tags[site] for site in sites))
            for finding, certainty, implied, by_normal, site in self.named(claim):
                other = place - 1 if place - 1 in sites else place
                if site is not None and place == named_at:
                    other = sites[site]
                start, end = _characters(min(place, other), max(place, other), starts, spans)
                cue = (as_normal if by_normal else verdict).cue
                cue_start, cue_end = (None, None) if cue is None else _characters(cue, cue, starts, spans)
                details = (None, None) if by_normal else (side, change)
                mentions.append(
                    Mention(
                        finding,
                        start,
                        end,
                        certainty,
                        cue_start,
                        cue_end,
                        *details,
                        implied,
                        by_normal or implied,
                    )
                )
        return mentions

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
        offset = max(0, term - MAX_TAGS // 2)
        scopes = self.scopes(Sentence(tags[offset : offset + MAX_TAGS]))
        verdict, aside = scopes.verdicts.get(term - offset), scopes.asides.get(term - offset)
        if aside and (verdict is None or verdict.outcome == Certainty.DEFINITE):
            verdict = Verdict(ASIDES[aside.outcome], aside.cue)
        outcome, cue = verdict or PLAIN
        mention = Mention(None, start, end, outcome, aside=aside.outcome if aside else None)
        if cue is None:
            return mention
        cue_start, cue_end = _characters(offset + cue, offset + cue, starts, spans)
        return mention._replace(cue_start=cue_start, cue_end=cue_end)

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
            insert_breaks(self.language, words, set(line_starts), tagged, is_punctuated)
        return tagged


def _standing_for(inner: Sequence[Tag]) -> Tag:
    """One tag for a marked term. It asserts itself if it is a statement: "no rubs, regular rhythm"."""
    if len(inner) > 1 and ("predicate" in inner[-1].roles or any("verb" in tag.roles for tag in inner)):
        return _STATEMENT
    return _STATEMENT if inner and "asserts" in inner[0].roles else ANY_TERM


def _characters(first: int, last: int, starts: list[int], spans: list[tuple[int, int]]) -> tuple[int, int]:
    """The offsets of the tags from `first` to `last`."""
    last_word = (starts[last + 1] if last + 1 < len(starts) else len(spans)) - 1
    return spans[starts[first]][0], spans[last_word][1]
