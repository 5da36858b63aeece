"""The paper's tables."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ruleout.certainty.corpus import Report, classed_terms
from ruleout.certainty.scale import ALLOWED, CLASSES, SUSPICIOUS, TermType
from ruleout.vocabulary import Certainty

TOTAL, ANY_HEDGE, THREE_CLASSES = "total", "any hedge", "total, three classes"
_DENIAL = CLASSES.index(Certainty.DENIAL)


def class_counts(reports: Sequence[Report]) -> pd.DataFrame:
    """Table 1, for each source and split."""
    terms = classed_terms(reports)
    counts = pd.crosstab([terms["source"], terms["split"]], terms["certainty"])
    counts = counts.reindex(columns=[c for c in ALLOWED if c != SUSPICIOUS or c in counts], fill_value=0)
    counts[TOTAL] = counts.sum(axis="columns")
    counts.insert(0, "reports", terms.groupby(["source", "split"])["report_id"].nunique())
    return counts.rename_axis(columns=None).reset_index()


def class_scores(gold: Iterable[str], predicted: Iterable[str]) -> pd.DataFrame:
    """Table 2. A coarse gold label counts as the class of its set that is nearest to the prediction."""
    guess = np.array([ALLOWED[label][0] for label in predicted], int)
    allowed = np.array([(ALLOWED[label][0], ALLOWED[label][-1]) for label in gold], int).reshape(-1, 2)
    truth = guess.clip(allowed[:, 0], allowed[:, 1])
    forgiven = (abs(truth - guess) == 1) & (truth != _DENIAL) & (guess != _DENIAL)
    table = _f1_of_classes(truth, guess).rename(columns={"f1": "strict_f1"})
    table["strict_error"] = 1 - table["strict_f1"]
    table["relaxed_f1"] = _f1_of_classes(truth, np.where(forgiven, truth, guess))["f1"]
    table["relaxed_error"] = 1 - table["relaxed_f1"]
    return table


def confusion(gold: Iterable[str], predicted: Iterable[str]) -> pd.DataFrame:
    """Figure 2: a row for each gold label, a column for each predicted class."""
    counts = pd.crosstab(pd.Series(list(gold), name="gold"), pd.Series(list(predicted)))
    rows = [label for label in ALLOWED if label != SUSPICIOUS or label in counts.index]
    counts = counts.reindex(index=rows, columns=[c.value for c in CLASSES], fill_value=0)
    return counts.rename_axis(columns=None).reset_index()


def is_right(gold: str, predicted: str) -> bool:
    return ALLOWED[predicted][0] in ALLOWED[gold]


def extraction_scores(
    reports: Sequence[Report], found: Sequence[Sequence[tuple[int, int, str]]]
) -> pd.DataFrame:
    """A term is found if its offsets and its type are exactly right."""
    gold = {(n, term.start, term.end, term.type) for n, report in enumerate(reports) for term in report.terms}
    predicted = {(n, *term) for n, terms in enumerate(found) for term in terms}
    rows = []
    for name, kinds in {**{kind.value: [kind] for kind in TermType}, TOTAL: list(TermType)}.items():
        marked, guessed = ({term for term in terms if term[-1] in kinds} for terms in (gold, predicted))
        hits = len(marked & guessed)
        scores = _ratio(hits, len(guessed)), _ratio(hits, len(marked)), _f1(hits, len(marked), len(guessed))
        rows.append((name, len(marked), *scores))
    return pd.DataFrame(rows, columns=["type", "terms", "precision", "recall", "f1"])


def _f1_of_classes(truth: np.ndarray, guess: np.ndarray) -> pd.DataFrame:
    hedged, guessed_hedged = np.isin(truth, ALLOWED[SUSPICIOUS]), np.isin(guess, ALLOWED[SUSPICIOUS])

    def of_class(name: str, marked: np.ndarray, guessed: np.ndarray) -> tuple[str, int, float]:
        return name, marked.sum(), _f1((marked & guessed).sum(), marked.sum(), guessed.sum())

    # With one class for each term, micro-averaged F1 is the share that is right.
    rows = [
        *(of_class(c.value, truth == place, guess == place) for place, c in enumerate(CLASSES)),
        (TOTAL, len(truth), _ratio((truth == guess).sum(), len(truth))),
        of_class(ANY_HEDGE, hedged, guessed_hedged),
        (THREE_CLASSES, len(truth), _ratio(((truth == guess) | (hedged & guessed_hedged)).sum(), len(truth))),
    ]
    return pd.DataFrame(rows, columns=["class", "terms", "f1"])


def _f1(hits: int, marked: int, guessed: int) -> float:
    return _ratio(2 * hits, marked + guessed)


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
