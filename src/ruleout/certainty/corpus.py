"""Reports with their marked terms, and the split into training, validation and test."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path

import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.folders import digest
from ruleout.tables.schemas import CERTAINTY_CORPUS
from ruleout.vocabulary import Split

SHARES = {Split.TRAIN: 0.7, Split.VALIDATION: 0.1, Split.TEST: 0.2}


class Source(StrEnum):
    ANNOTATIONS = "annotations"
    STARTER = "starter"  # model-written and model-labelled
    RULES = "rules"  # weak supervision


@dataclass(frozen=True)
class Term:
    start: int
    end: int
    type: str
    certainty: str | None  # a key of scale.ALLOWED; a term without one trains the extractor alone


@dataclass(frozen=True)
class Report:
    report_id: str
    text: str
    terms: tuple[Term, ...]
    source: str = Source.ANNOTATIONS
    split: str = Split.TRAIN


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or character width."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def draw_splits(keys: Iterable[str], seed: int) -> dict[str, Split]:
    """A split for each distinct key, so that 70, 10 and 20% of all keys lie in each, as nearly as can be."""
    sizes = Counter(keys)
    room = {split: share * sizes.total() for split, share in SHARES.items()}
    splits = {}
    # Large groups go first, or one of them could fill a small split by itself.
    for key in sorted(sizes, key=lambda key: (-sizes[key], digest([seed, key]))):
        splits[key] = max(SHARES, key=lambda split: round(room[split] / SHARES[split], 6))
        room[splits[key]] -= sizes[key]
    return splits


def split_reports(reports: Sequence[Report], seed: int) -> list[Report]:
    splits = draw_splits((text_key(report.text) for report in reports), seed)
    placed = [replace(report, split=splits[text_key(report.text)]) for report in reports]
    for split in SHARES:
        if not any(term.certainty for report in of_split(placed, split) for term in report.terms):
            raise RuleoutError(
                f"The {len(reports)} annotated reports leave the {split} split without a term that has a "
                "class. Annotate more reports."
            )
    return placed


def of_split(reports: Iterable[Report], split: Split) -> list[Report]:
    return [report for report in reports if report.split == split]


def classed_terms(reports: Iterable[Report]) -> pd.DataFrame:
    """One row for each term that has a class, with the text of its report."""
    rows = [
        (report.report_id, report.source, report.split, report.text, term.start, term.end, term.certainty)
        for report in reports
        for term in report.terms
        if term.certainty
    ]
    return pd.DataFrame(rows, columns=["report_id", "source", "split", "text", "start", "end", "certainty"])


def write_corpus(reports: Iterable[Report], path: Path) -> None:
    CERTAINTY_CORPUS.write(pd.DataFrame(asdict(report) for report in reports), path)


def read_corpus(path: Path) -> list[Report]:
    rows = CERTAINTY_CORPUS.read(path).to_dict("records")
    return [Report(**row | {"terms": tuple(Term(**term) for term in row["terms"])}) for row in rows]
