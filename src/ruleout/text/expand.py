"""Concept expansion: the phrases of a corpus that the lexicon misses, ranked for each finding.

A phrase is suggested if it is spelt almost like a term, shares a term's stem, or stands among the same words
as the finding's mentions do (the cosine of their contexts' positive pointwise mutual information).
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from ruleout.text.labeller import Labeller
from ruleout.text.reader import Reader
from ruleout.text.tags import WORD, term_phrases

MISSPELLING, VARIANT, NEIGHBOUR = "misspelling", "variant", "neighbour"
MAX_SENTENCES = 100_000  # distinct ones; a larger corpus is sampled
_LONGEST_PHRASE = 3  # words
_WINDOW = 4  # words on either side
_STEM = 7  # letters
_LEAST_ALIKE = 0.6  # in spelling
_LEAST_SIMILARITY = 0.05  # of contexts
_EXAMPLE = 60  # characters on either side


class Suggestion(NamedTuple):
    finding: str
    phrase: str
    kind: str
    score: float
    occurrences: int
    example: str


def result_sentences(labeller: Labeller, texts: Iterable[str]) -> Counter[str]:
    """How often each sentence of the reports' result sections occurs."""
    counts: Counter[str] = Counter()
    for text in texts:
        parts = labeller.split(text)
        if not isinstance(parts, str):
            counts.update(sentence.strip() for _, sentences in parts for sentence in sentences)
    sample = sorted(counts, key=lambda sentence: crc32(sentence.encode(errors="replace")))[:MAX_SENTENCES]
    return Counter({sentence: counts[sentence] for sentence in sample})


class _Corpus:
    """Counts of the unknown phrases, and the contexts of both phrases and findings."""

    def __init__(self, reader: Reader, sentences: Counter[str]):
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, str] = {}
        self.phrase_contexts: dict[str, Counter[str]] = defaultdict(Counter)
        self.finding_contexts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence, count in sentences.items():
            self._add(reader, sentence, count)

    def _add(self, reader: Reader, sentence: str, count: int) -> None:
        tagged = reader.tagged_words(sentence)
        words = [word for word, _, _ in tagged]
        is_free = [word.isalpha() and tag.roles <= {"word", "site"} for word, _, tag in tagged]
        for mention in reader.mentions(sentence):
            inside = [i for i, (_, span, _) in enumerate(tagged) if mention.start <= span[0] < mention.end]
            is_free[inside[0] : inside[-1] + 1] = [False] * len(inside)
            if mention.finding and not mention.by_normal:
                self.finding_contexts[mention.finding].update(_context(words, inside[0], inside[-1] + 1))
        for first in range(len(words)):
            for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
                if not is_free[last]:
                    break
                if tagged[last][2] is WORD:
                    start, end = tagged[first][1][0], tagged[last][1][1]
                    phrase = " ".join(sentence[start:end].lower().replace("-", " ").split())
                    self.counts[phrase] += count
                    self.phrase_contexts[phrase].update(_context(words, first, last + 1))
                    self.examples.setdefault(phrase, sentence[max(start - _EXAMPLE, 0) : end + _EXAMPLE])


def _context(words: list[str], start: int, end: int) -> list[str]:
    before, after = ["^", *words[max(start - _WINDOW, 0) : start]], [*words[end : end + _WINDOW], "$"]
    touching = [f"{before[-1]}<", f">{after[0]}", f"{before[-1]}<>{after[0]}"]
    return [*touching, " ".join(before[-2:]) + "<<", ">>" + " ".join(after[:2]), *before[1:], *after[:-1]]


def suggest(reader: Reader, sentences: Counter[str], top: int = 10, min_count: int = 3) -> list[Suggestion]:
    """For each finding: its misspellings and variants, then its `top` neighbours."""
    corpus = _Corpus(reader, sentences)
    terms = {
        " ".join(words): finding for words, finding in term_phrases(reader.language, reader.data).items()
    }
    found = list(_by_spelling(corpus.counts, terms))
    taken = {(finding, phrase) for finding, phrase, _, _ in found}
    found += [row for row in _by_context(corpus, top, min_count) if row[:2] not in taken]
    return [Suggestion(*row, corpus.counts[row[1]], corpus.examples[row[1]]) for row in found]


def _by_spelling(counts: Counter[str], terms: dict[str, str]) -> Iterator[tuple[str, str, str, float]]:
    by_initial = defaultdict(list)
    for term in terms:
        by_initial[term[0]].append(term)
    stems = {term[:_STEM]: term for term in terms if len(term) > _STEM and " " not in term}
    for phrase, _ in counts.most_common():
        allowed = (len(phrase) >= 6) + (len(phrase) >= 10)
        nearest = extractOne(phrase, by_initial[phrase[0]], scorer=OSA.distance, score_cutoff=allowed)
        term = nearest[0] if nearest else stems.get(phrase[:_STEM] if " " not in phrase else "", "")
        similarity = OSA.normalized_similarity(phrase, term)
        if _LEAST_ALIKE <= similarity < 1:
            yield terms[term], phrase, MISSPELLING if _is_slip(phrase, term) else VARIANT, similarity


def _is_slip(phrase: str, term: str) -> bool:
    """Short words and other endings are often words of their own: "injection", "infiltrating"."""
    slips = 1 if " " in phrase else 2
    return len(phrase) > 10 and phrase[-2:] == term[-2:] and OSA.distance(phrase, term) <= slips


def _by_context(corpus: _Corpus, top: int, min_count: int) -> Iterator[tuple[str, str, str, float]]:
    phrases = [phrase for phrase, count in corpus.counts.items() if count >= min_count]
    findings = list(corpus.finding_contexts)
    if not phrases or not findings:
        return
    rows = [*corpus.finding_contexts.values(), *(corpus.phrase_contexts[phrase] for phrase in phrases)]
    counts = DictVectorizer().fit_transform(rows).tocoo()
    row_sums, column_sums = (np.asarray(counts.sum(axis)).ravel() for axis in (1, 0))
    chance = column_sums**0.75 / (column_sums**0.75).sum()  # smoothed, or rare contexts would dominate
    information = np.log(counts.data / row_sums[counts.row] / chance[counts.col]).clip(min=0)
    counts.data = information * np.log1p(counts.data)
    vectors = normalize(counts.tocsr())
    for row, finding in enumerate(findings):
        similarity = (vectors[len(findings) :] @ vectors[[row]].T).toarray().ravel()
        for column in np.argsort(-similarity, kind="stable")[:top]:
            if similarity[column] >= _LEAST_SIMILARITY:
                yield finding, phrases[column], NEIGHBOUR, float(similarity[column])


def as_yaml(suggestions: Sequence[Suggestion], findings: Sequence[str]) -> str:
    """A lexicon file. Only misspellings are switched on, since most neighbours are no synonyms."""
    lines = [
        "# Phrases that the lexicon misses. Strike a line to refuse it; remove its first # to accept it.",
        "# Then pass this file as --lexicon. The examples are patient data.",
        "version: 1",
        "findings:",
    ]
    for finding in findings:
        own = [suggestion for suggestion in suggestions if suggestion.finding == finding]
        if own:
            lines += [f"  {finding}:", "    terms:"]
        for _, phrase, kind, score, count, example in sorted(own, key=lambda s: s.kind != MISSPELLING):
            shown = " ".join("".join(c if c.isprintable() else " " for c in example).split())
            item = f"- {json.dumps(phrase, ensure_ascii=False)}  # {kind} {score:.2f}, {count:,}×: {shown}"
            lines.append(f"      {item}" if kind == MISSPELLING else f"      #{item}")
    return "\n".join(lines) + "\n"
