"""The starter corpus, which is model-written and model-labelled.

A language is a folder with patterns.txt, one sentence pattern a line, and words.yaml. In a pattern:

    (a|b|)      one of the choices
    {name}      one of the fillers of that name
    [-O]        a term from the list O. Its class: + definite, > likely, ? may represent, < unlikely, - denial
    [-O or]     several such terms, joined as the list style "or" says
    [-O=words]  these very words, as a term of O's type

All the sentences of one pattern lie in one split. Terms and fillers are common to the splits.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml

from ruleout.certainty.corpus import SHARES, Report, Source, Term, draw_splits
from ruleout.certainty.scale import CLASSES
from ruleout.errors import unknown
from ruleout.vocabulary import Split

_FOLDER = Path(__file__).parent
_CLASS_OF = dict(zip("+>?<-", CLASSES, strict=True))
_FILLER = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"(?<!\\)\(((?:[^()\\]|\\.)*)\)")
_SLOT = re.compile(r"\[([-+>?<])([A-Z])(?: (\w+)|=([^]]+))?\]")
_LIST_LENGTHS = (2, 2, 2, 2, 3, 3, 3, 4, 5, 7)
_SENTENCES_IN_A_REPORT = 8
_JOINED_SHARE = 0.25  # of sentences, which are made of two patterns


@dataclass(frozen=True)
class _Piece:
    text: str
    type: str | None = None  # set for a term
    certainty: str | None = None


def starter_reports(language: str, sentences: int, seed: int) -> list[Report]:
    writer = _Writer(language, Random(seed))
    return [
        writer.report(f"starter-{split}-{number}", patterns, split)
        for split, patterns in split_patterns(language, seed).items()
        for number in range(max(1, round(sentences * SHARES[split] / _SENTENCES_IN_A_REPORT)))
    ]


def split_patterns(language: str, seed: int) -> dict[Split, list[str]]:
    known = [path.parent.name for path in _FOLDER.glob("*/patterns.txt")]
    if language not in known:
        raise unknown("language of the starter corpus", language, known)
    lines = (_FOLDER / language / "patterns.txt").read_text(encoding="utf-8").splitlines()
    splits = draw_splits((line for line in lines if line and not line.startswith("#")), seed)
    return {split: [pattern for pattern in splits if splits[pattern] == split] for split in SHARES}


class _Writer:
    def __init__(self, language: str, random: Random) -> None:
        self._words = yaml.safe_load((_FOLDER / language / "words.yaml").read_bytes())
        self._random = random

    def report(self, report_id: str, patterns: Sequence[str], split: Split) -> Report:
        text, terms = "", []
        for _ in range(_SENTENCES_IN_A_REPORT):
            for piece in self._sentence(patterns):
                words = re.sub(" +", " ", piece.text).replace(" ,", ",")
                words = words.lstrip() if text[-1:] in " \n" else words
                if text[-1:] in "\n":
                    words = words[:1].upper() + words[1:]
                if piece.type:
                    terms.append(
                        Term(len(text), len(text) + len(words.rstrip()), piece.type, piece.certainty)
                    )
                text += words
            text = text.rstrip() + self._filled(self._pick(self._words["endings"])) + "\n\n"
        return Report(report_id, text.rstrip(), tuple(terms), Source.STARTER, split)

    def _sentence(self, patterns: Sequence[str]) -> Iterator[_Piece]:
        pattern = self._random.choice(patterns)
        if self._random.random() < _JOINED_SHARE:
            pattern += self._pick(self._words["joints"]) + self._random.choice(patterns)
        pattern = self._filled(self._pick(self._words["openings"]) + pattern)
        position = 0
        for slot in _SLOT.finditer(pattern):
            yield _Piece(pattern[position : slot.start()])
            yield from self._slot(*slot.groups())
            position = slot.end()
        yield _Piece(pattern[position:])

    def _slot(self, mark: str, kind: str, style: str | None, words: str | None) -> Iterator[_Piece]:
        length = self._random.choice(_LIST_LENGTHS) if style else 1
        between, last = self._random.choice(self._words["lists"][style]) if style else ("", "")
        for left in reversed(range(length)):
            terms = self._words["terms"][self._random.choice(self._words["mixtures"].get(kind, kind))]
            yield _Piece(
                words or self._filled(self._pick(terms["words"])), terms["type"], _CLASS_OF[mark].value
            )
            if left:
                yield _Piece(last if left == 1 else between)

    def _filled(self, pattern: str) -> str:
        while _FILLER.search(pattern):
            pattern = _FILLER.sub(lambda filler: self._pick(self._words["fillers"][filler[1]]), pattern)
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda choice: self._random.choice(choice[1].split("|")), pattern)
        return pattern.replace("\\", "")

    def _pick(self, choices: str) -> str:
        """From a list of words.yaml, whose folding puts a space after the bar that ends a line."""
        return self._random.choice(choices.replace("| ", "|").split("|"))
