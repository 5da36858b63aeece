"""From a sentence to tags: the phrases of the data files, and the parts of speech of what lies between them.

Beside the roles of `tags.py` and the names under `particles` and `nouns` in cues.yaml, a tag may be a `noun`,
a `modifier` or a `verb`. A verb is any predicate, with its inflections: `negated`, `conditional`, or `open`
to a noun that it may describe.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ruleout.text.japanese import tokens
from ruleout.text.japanese.morphemes import Morpheme, morphemes
from ruleout.text.lexicon import Data
from ruleout.text.lines import without_line_ends
from ruleout.text.phrases import PhraseMatcher
from ruleout.text.tags import ANY_TERM, BREAK, WORD, Tag

_LONGEST_PHRASE = 32  # tokens
_MODIFIERS = ("副詞", "連体詞", "接頭辞", "形状詞", "助動詞", "接続詞", "感動詞")
_AFTER_A_NOUN = ("助詞-格助詞", "助詞-係助詞", "助詞-副助詞", "補助記号-一般")
_KANJI = re.compile("[一-鿿]")
_NOTHING = Tag(frozenset())


class Tagger:
    def __init__(self, matcher: PhraseMatcher[Tag], data: Data) -> None:
        self._matcher = matcher
        self._particles = {
            tuple(tokens.words(text)): role for role, texts in data["particles"].items() for text in texts
        }
        self._particle_lengths = sorted(set(map(len, self._particles)), reverse=True)
        self._endings = {
            role: re.compile(f"(?:{'|'.join(ends)})$").search for role, ends in data["nouns"].items()
        }

    def tag(self, words: list[str], term: tuple[int, int] | None) -> tuple[list[Tag], list[int]]:
        """The tags and the token at which each starts. The tokens of `term` become ANY_TERM and a noun."""
        words, line_starts = without_line_ends(words)
        parts = morphemes(words)
        first, last = term or (len(words), len(words))
        tagged = list(self._stretch(words, parts, 0, first))
        if term:
            noun = self._noun(_NOTHING, "".join(words[first:last]), "finding")
            tagged += [(ANY_TERM, first), (noun, last), *self._stretch(words, parts, last, len(words))]
        tagged = _with_breaks(tagged, set(line_starts), parts)
        return [tag for tag, _ in tagged], [start for _, start in tagged]

    def _stretch(
        self, words: list[str], parts: list[Morpheme], start: int, stop: int
    ) -> Iterator[tuple[Tag, int]]:
        position, follows_verb = start, False
        while position < stop:
            tag, end = self._next(words, parts, position, stop)
            if follows_verb and "comma" in tag.roles:
                tag = BREAK
            yield tag, position
            position, follows_verb = end, "verb" in tag.roles and "open" not in tag.roles

    def _next(self, words: list[str], parts: list[Morpheme], start: int, stop: int) -> tuple[Tag, int]:
        tag, end = self._phrase(words, start, stop)
        # 含 is the stem of 含む, but only the start of 含気.
        is_part_of_word = end < min(parts[end - 1].end, stop) and _KANJI.match(words[end])
        if tag is WORD or (is_part_of_word and ("seen" in tag.roles or "cue" in tag.roles)):
            tag, end = _NOTHING, start
        if (particle := self._particle(words, parts, start, stop)) and particle[1] > end:
            return particle
        if "before" in tag.roles and tag.back is None:
            return _with(tag, "modifier"), end
        if "cue" in tag.roles or "seen" in tag.roles:
            return self._verb(tag, words, parts, start, end, stop)
        if tag is not _NOTHING:
            return self._noun(tag, "".join(words[start:end])), end
        return self._unlisted(words, parts, start, stop)

    def _unlisted(self, words: list[str], parts: list[Morpheme], start: int, stop: int) -> tuple[Tag, int]:
        part, end = parts[start], min(parts[start].end, stop)
        following = parts[end].kind if part.form.startswith("連用形") and end < stop else "助動詞"
        is_adverb = not following.startswith(("助", "補助"))
        if part.kind == "動詞-一般" and following.startswith(_AFTER_A_NOUN):
            return self._noun(_NOTHING, part.text), end  # ひきつれや
        if (
            part.kind.startswith("動詞")
            or part.lemma == "です"
            or (part.kind.startswith("形容詞") and not is_adverb)
        ):
            tag = _with(_NOTHING, "light") if part.lemma == "為る" else _NOTHING
            return self._verb(tag, words, parts, start, end, stop)
        if part.kind.startswith(("助詞", "補助記号")):
            return _with(_NOTHING, "stop" if part.kind == "助詞-接続助詞" else "modifier"), end
        if part.kind.startswith(("形容詞", *_MODIFIERS)):
            return _with(_NOTHING, "modifier"), end
        # A term may start inside what the analyser took for one word: 側胸 水.
        end = next((p for p in range(start + 1, end) if self._is_term_beyond(words, p, end, stop)), end)
        roles = ["circumstance"] if part.kind.endswith("副詞可能") else []
        return self._noun(_NOTHING, "".join(words[part.start : end]), *roles), end

    def _is_term_beyond(self, words: list[str], start: int, limit: int, stop: int) -> bool:
        tag, end = self._phrase(words, start, stop)
        return bool(tag.senses) and end > limit

    def _phrase(self, words: list[str], start: int, stop: int) -> tuple[Tag, int]:
        stop = min(stop, start + _LONGEST_PHRASE)
        tags, starts = self._matcher.match(words[start:stop])
        return tags[0], start + starts[1] if len(starts) > 1 else stop

    def _particle(
        self, words: list[str], parts: list[Morpheme], start: int, stop: int
    ) -> tuple[Tag, int] | None:
        for end in (start + length for length in self._particle_lengths if start + length <= stop):
            role = self._particles.get(tuple(words[start:end]))
            if role and parts[end - 1].end == end:
                # が marks a subject, and also means "but".
                return _with(_NOTHING, "stop" if parts[start].kind == "助詞-接続助詞" else role), end
        return None

    def _verb(
        self, tag: Tag, words: list[str], parts: list[Morpheme], start: int, end: int, stop: int
    ) -> tuple[Tag, int]:
        """A cue is a stem, or any longer form. Only the inflections after it can negate it."""
        end, is_negated = min(parts[end - 1].end, stop), False
        while (
            end < stop and parts[end].carries_on(parts[end - 1]) and not self._starts_modal(words, end, stop)
        ):
            is_negated ^= parts[end].is_negation
            end = min(parts[end].end, stop)
        last = parts[end - 1]
        is_bare = last.kind.startswith("名詞") and "seen" in tag.roles and "cue" not in tag.roles
        if is_bare and end < stop and not parts[end].kind.startswith("補助記号"):
            return self._noun(_NOTHING, "".join(words[start:end]), "proxy"), end  # 転移の存在が
        forms = {"negated": is_negated, "conditional": last.is_conditional, "open": last.can_modify_noun}
        return _with(tag, "verb", *(role for role, holds in forms.items() if holds)), end

    def _starts_modal(self, words: list[str], start: int, stop: int) -> bool:
        """A hedge such as でしょう is made of inflections too."""
        return self._phrase(words, start, stop)[0].back in ("likely", "may_represent", "unlikely")

    def _noun(self, tag: Tag, text: str, *roles: str) -> Tag:
        return _with(tag, "noun", *roles, *(role for role, ends in self._endings.items() if ends(text)))


@cache
def _with(tag: Tag, *roles: str) -> Tag:
    """Equal tags are one object, so that the reader decides each sequence of them once."""
    return replace(tag, roles=tag.roles.union(roles))


def _with_breaks(
    tagged: list[tuple[Tag, int]], line_starts: set[int], parts: list[Morpheme]
) -> list[tuple[Tag, int]]:
    """A line end closes a statement after a final predicate, or between a finding and a noun of its own."""
    result = tagged[:1]
    for place, (tag, start) in enumerate(tagged[1:], start=1):
        before, is_empty = tagged[place - 1][0].roles, tagged[place - 1][0] is ANY_TERM
        starts_anew = tag is ANY_TERM or not tag.roles.isdisjoint(("noun", "modifier"))
        if start in line_starts and not is_empty and parts[start].start == start and starts_anew:
            is_final = "verb" in before and ("open" not in before or parts[start - 1].is_negation)
            is_listed = "finding" in before and tag.roles.isdisjoint(("proxy", "aspect"))
            if is_final or is_listed:
                result.append((BREAK, start))
        result.append((tag, start))
    return result
