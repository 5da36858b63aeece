"""Stage one: the terms of a sentence, tagged token by token."""

from collections.abc import Iterator, Sequence

from ruleout.certainty.corpus import Report
from ruleout.certainty.model.encoder import Encoder, Tokens
from ruleout.certainty.model.fitting import Example, History, Schedule, fit
from ruleout.certainty.model.passages import Cutter, Passage
from ruleout.certainty.scale import TermType
from ruleout.certainty.scoring import TOTAL, extraction_scores

OUTSIDE = "O"
LABELS = [OUTSIDE, *(f"{position}-{kind}" for kind in TermType for position in "BI")]

Found = tuple[int, int, str]


class Extractor:
    def __init__(self, encoder: Encoder, language: str) -> None:
        self.encoder = encoder
        self._cutter = Cutter(language)

    def extract(self, texts: Sequence[str]) -> list[list[Found]]:
        """The start, end and type of each text's terms. Each distinct sentence is computed once."""
        passages = [list(self._cutter.sentences(text)) for text in texts]
        distinct = list(dict.fromkeys(passage.text for own in passages for passage in own))
        tokens = self.encoder.tokenize(distinct)
        found = dict(zip(distinct, map(_terms, distinct, tokens, self._tags(tokens)), strict=True))
        return [
            [
                (*passage.outward(start, end), kind)
                for passage in own
                for start, end, kind in found[passage.text]
            ]
            for own in passages
        ]

    def train(self, training: Sequence[Report], validation: Sequence[Report], schedule: Schedule) -> History:
        examples = [example for report in training for example in self._examples(report)]

        def validate() -> float:
            scores = extraction_scores(validation, self.extract([report.text for report in validation]))
            return float(scores.set_index("type").loc[TOTAL, "f1"])

        return fit(self.encoder, lambda _: examples, validate, schedule)

    def _tags(self, sentences: Sequence[Tokens]) -> list[list[str]]:
        tags = [[OUTSIDE] * len(tokens.ids) for tokens in sentences]
        windows = [(n, *window) for n, tokens in enumerate(sentences) for window in self._windows(tokens)]
        inputs = [sentences[number].ids[read] for number, read, _ in windows]
        for index, probabilities in self.encoder.probabilities(inputs):
            number, read, trusted = windows[index]
            best = probabilities.argmax(-1).tolist()[trusted.start - read.start : trusted.stop - read.start]
            tags[number][trusted] = [LABELS[label] for label in best]
        return tags

    def _windows(self, tokens: Tokens) -> Iterator[tuple[slice, slice]]:
        """The tokens that each window reads, and those it is trusted for: all but its overlapping ends."""
        count, width = len(tokens.ids), self.encoder.width
        margin = width // 4 if count > width else 0
        for start in range(0, count, width - 2 * margin):
            stop = min(count, start + width - 2 * margin)
            yield slice(max(0, start - margin), stop + margin), slice(start, stop)

    def _examples(self, report: Report) -> Iterator[Example]:
        passages = list(self._cutter.sentences(report.text))
        for passage, tokens in zip(passages, self.encoder.tokenize([p.text for p in passages]), strict=True):
            labels = [(LABELS.index(tag),) for tag in _gold_tags(report, passage, tokens)]
            for read, _ in self._windows(tokens):
                yield Example(tokens.ids[read], dict(enumerate(labels[read])))


def _gold_tags(report: Report, passage: Passage, tokens: Tokens) -> list[str]:
    """Of terms that overlap, the longest is taught."""
    tags = [OUTSIDE] * len(tokens.ids)
    for term in sorted(report.terms, key=lambda term: term.start - term.end):
        start, end = passage.inward(term.start, term.end)
        own = tokens.within(start, end)
        if start < end and all(tags[token] == OUTSIDE for token in own):
            for token in own:
                tags[token] = f"{'B' if token == own.start else 'I'}-{term.type}"
    return tags


def _terms(text: str, tokens: Tokens, tags: list[str]) -> list[Found]:
    """A term has the type of its first token, and neither starts nor ends inside a word of Latin letters."""
    terms: list[Found] = []
    is_open, previous_end = False, 0
    for (start, end), tag in zip(tokens.offsets, tags, strict=True):
        start += text[start : start + 1] == " "  # some tokenizers count the space before a word
        if start >= end:
            continue
        joint = text[max(0, start - 1) : start + 1]
        in_word = start < previous_end or (start > 0 and joint.isascii() and joint.isalpha())
        if is_open and (in_word or tag.startswith("I")):
            terms[-1] = terms[-1][0], end, terms[-1][2]
        elif is_open := tag != OUTSIDE and not in_word:
            terms.append((start, end, tag[2:]))
        previous_end = end
    return terms
