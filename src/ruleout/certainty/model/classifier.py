"""Stage two: the class of a term, read at the marker that stands before it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ruleout.certainty.corpus import Report, Term, classed_terms
from ruleout.certainty.model.encoder import Encoder, Tokens
from ruleout.certainty.model.fitting import Example, History, Schedule, fit
from ruleout.certainty.model.passages import Context, Cutter, Passage
from ruleout.certainty.scale import ALLOWED, CLASSES

LABELS = [certainty.value for certainty in CLASSES]
MARKERS = ("<term>", "</term>")
_NOISE = 0.07  # tokens put in, for each token of a training example

Span = tuple[str, int, int]


@dataclass(frozen=True)
class _Window:
    """The tokens around a term that fit the encoder, with the markers put in."""

    ids: list[int]
    kept: range  # of the passage's tokens
    term: range

    @property
    def marker(self) -> int:
        return self.term.start - self.kept.start

    def place(self, token: int) -> int:
        return token - self.kept.start + (token >= self.term.start) + (token >= self.term.stop)


class Classifier:
    def __init__(self, encoder: Encoder, language: str, context: Context) -> None:
        self.encoder = encoder
        self._context = context
        self._cutter = Cutter(language)
        self._markers = encoder.add_tokens(MARKERS)

    def classify(self, spans: Sequence[Span], context: Context | None = None) -> np.ndarray:
        """[span, class] probabilities. Each distinct passage and span is computed once."""
        asked = []
        for text, start, end in spans:
            passage = self._cutter.around(text, start, end, context or self._context)
            asked.append((passage.text, *passage.inward(start, end)))
        rows = {span: row for row, span in enumerate(dict.fromkeys(asked))}
        texts = list(dict.fromkeys(text for text, _, _ in rows))
        tokens = dict(zip(texts, self.encoder.tokenize(texts), strict=True))
        windows = [self._window(tokens[text], start, end) for text, start, end in rows]
        result = np.empty((len(rows), len(LABELS)))
        for row, probabilities in self.encoder.probabilities([window.ids for window in windows]):
            result[row] = probabilities[windows[row].marker].numpy()
        return result[[rows[span] for span in asked]]

    def train(self, training: Sequence[Report], validation: Sequence[Report], schedule: Schedule) -> History:
        """An epoch reads each sentence once, with the next of its terms marked.

        The unmarked terms are taught too, at their own tokens, which saves a pass for each.
        """
        random = Random(schedule.seed)
        sentences = self._sentences(training, random)
        tokens = self.encoder.tokenize([passage.text for passage, _ in sentences])
        gold = classed_terms(validation)
        spans = list(zip(gold["text"], gold["start"], gold["end"], strict=True))

        def examples(epoch: int) -> list[Example]:
            return [
                self._with_noise(self._example(passage, own, terms, terms[epoch % len(terms)]), random)
                for (passage, terms), own in zip(sentences, tokens, strict=True)
            ]

        def validate() -> float:
            predicted = self.classify(spans).argmax(1)
            return float(
                np.mean([p in ALLOWED[g] for p, g in zip(predicted, gold["certainty"], strict=True)])
            )

        return fit(self.encoder, examples, validate, schedule)

    def _sentences(self, reports: Sequence[Report], random: Random) -> list[tuple[Passage, list[Term]]]:
        """The terms of each sentence in random order, with the passage in which they are read."""
        sentences = []
        for report in reports:
            groups = defaultdict(list)
            for term in report.terms:
                if term.certainty:
                    groups[self._cutter.around(report.text, term.start, term.end, Context.SENTENCE)].append(
                        term
                    )
            for terms in groups.values():
                passage = self._cutter.around(report.text, terms[0].start, terms[0].end, self._context)
                sentences.append((passage, random.sample(terms, len(terms))))
        return sentences

    def _example(self, passage: Passage, tokens: Tokens, terms: list[Term], marked: Term) -> Example:
        window = self._window(tokens, *passage.inward(marked.start, marked.end))
        allowed = {window.marker: ALLOWED[str(marked.certainty)]}
        for term in terms:
            for token in tokens.within(*passage.inward(term.start, term.end))[:1]:
                if token in window.kept:
                    allowed[window.place(token)] = ALLOWED[str(term.certainty)]
        return Example(window.ids, allowed)

    def _with_noise(self, example: Example, random: Random) -> Example:
        """Random tokens here and there teach the network to read past words that training lacks."""
        ids: list[int] = []
        allowed, room = {}, self.encoder.width - len(example.ids)
        for place, token in enumerate(example.ids):
            if random.random() < _NOISE and len(ids) - place < room:
                ids.append(random.randrange(self.encoder.tokenizer.vocab_size))
            if place in example.allowed:
                allowed[len(ids)] = example.allowed[place]
            ids.append(token)
        return Example(ids, allowed)

    def _window(self, tokens: Tokens, start: int, end: int) -> _Window:
        room, ids = self.encoder.width - len(MARKERS), tokens.ids
        term = tokens.within(start, end)[:room]
        first = max(0, min(term.start - (room - len(term)) // 2, len(ids) - room))
        kept = range(first, min(first + room, len(ids)))
        opening, closing = self._markers
        marked = [opening, *ids[term.start : term.stop], closing]
        return _Window([*ids[first : term.start], *marked, *ids[term.stop : kept.stop]], kept, term)
