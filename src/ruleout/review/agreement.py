"""Precision, recall and F1 of labels against gold."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.review.labels import KEY
from ruleout.tables.gold import is_coded
from ruleout.tables.ids import REMEDY, among, damaged
from ruleout.vocabulary import Certainty, State

MICRO = "micro_average"
_DRAWS = 4000
_OUTCOMES = ["tp", "fp", "fn"]
_STATES_OF_TASK = {
    "mention": [State.AFFIRMED, State.UNCERTAIN, State.NEGATED],
    "negation": [State.NEGATED],
    "uncertainty": [State.UNCERTAIN],
}


@dataclass(frozen=True)
class Agreement:
    scores: pd.DataFrame  # a row for each task and finding; counts only, so it can be shared
    disagreements: pd.DataFrame  # a row for each report and finding; holds ids
    notes: list[str]  # what did not join, in counts


def agreement(labels: pd.DataFrame, gold: pd.DataFrame, coded: bool | None = None) -> Agreement:
    """Compare two LABELS tables on the pairs of report and finding that both have.

    Gold that is `coded` tells denials and hedges from silence, and is scored for those too.
    """
    coded = is_coded(gold) if coded is None else coded
    columns = [*KEY, "state", "certainty"]
    ours = labels.loc[labels["finding"].isin(gold["finding"].unique()), columns]
    pairs = gold[columns].rename(columns={"state": "gold_state", "certainty": "gold_certainty"})
    pairs = pairs.merge(ours, on=KEY)
    notes = _unjoined(labels, gold)
    if pairs.empty:
        raise RuleoutError(" ".join(["The labels and the gold have nothing in common.", *notes]))

    outcomes = {"present": _presence(pairs)}
    for task, states in _STATES_OF_TASK.items() if coded else ():
        outcomes[task] = _outcomes(pairs, pairs["state"].isin(states), pairs["gold_state"].isin(states))
    scores = [
        {"task": task, "finding": finding, **_score(rows)}
        for task, table in outcomes.items()
        for finding, rows in [*table.groupby("finding"), (MICRO, table)]
    ]
    return Agreement(pd.DataFrame(scores), _disagreements(pairs, outcomes), notes)


def summary(scores: pd.DataFrame) -> str:
    """The scores as a Markdown table, with their 95% intervals."""
    table = scores[["task", "finding", "n", *_OUTCOMES]].copy()
    for name in ("precision", "recall", "f1"):
        table[name] = [
            "" if np.isnan(value) else f"{value:.3f} ({low:.3f}-{high:.3f})"
            for value, low, high in scores[[name, f"{name}_low", f"{name}_high"]].to_numpy()
        ]
    return str(table.to_markdown(index=False))


def _presence(pairs: pd.DataFrame) -> pd.DataFrame:
    """Present is definite or likely. A gold hedge of unknown strength could be either, and is left out."""
    pairs = pairs[(pairs["gold_state"] != State.UNCERTAIN) | pairs["gold_certainty"].notna()]
    said, true = (
        (pairs[f"{side}state"] == State.AFFIRMED) | (pairs[f"{side}certainty"] == Certainty.LIKELY)
        for side in ("", "gold_")
    )
    return _outcomes(pairs, said, true)


def _outcomes(pairs: pd.DataFrame, said: pd.Series, true: pd.Series) -> pd.DataFrame:
    return pairs[KEY].assign(tp=said & true, fp=said & ~true, fn=~said & true)


def _score(outcomes: pd.DataFrame) -> dict[str, float]:
    telling = outcomes[outcomes[_OUTCOMES].any(axis=1)]
    by_report = telling.groupby("report_id")[_OUTCOMES].sum().to_numpy(dtype=int)
    counts = by_report.sum(0)
    score = {"n": len(outcomes), **dict(zip(_OUTCOMES, counts, strict=True))}
    draws = _measures(*_resampled(by_report).T)
    for name, value in _measures(*counts).items():
        low, high = np.quantile(draws[name], [0.025, 0.975])
        score |= {name: value, f"{name}_low": np.minimum(low, value), f"{name}_high": np.maximum(high, value)}
    return score


def _resampled(by_report: np.ndarray) -> np.ndarray:
    """[draws, 3]: a Bayesian bootstrap over reports, in which those with equal counts share one weight.

    Half a report of each outcome is added, so that a few cases without an error do not give an interval of
    no width. For one finding, precision and recall then get the Jeffreys interval.
    """
    kinds, reports = np.unique(by_report, axis=0, return_counts=True)
    kinds, reports = np.vstack([kinds, np.eye(3)]), np.append(reports, [0.5] * 3)
    return np.random.default_rng(0).gamma(reports, size=(_DRAWS, len(reports))) @ kinds


def _measures(tp: np.ndarray, fp: np.ndarray, fn: np.ndarray) -> dict[str, np.ndarray]:
    with np.errstate(invalid="ignore"):
        return {"precision": tp / (tp + fp), "recall": tp / (tp + fn), "f1": 2 * tp / (2 * tp + fp + fn)}


def _disagreements(pairs: pd.DataFrame, outcomes: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """One row for a pair, under the first task that it fails."""
    errors = pd.concat(
        pd.DataFrame({"task": task, "error": error}, index=table.index[table[outcome]])
        for task, table in outcomes.items()
        for outcome, error in (("fp", "false_positive"), ("fn", "false_negative"))
    )
    rows = errors[~errors.index.duplicated()].join(pairs)
    columns = [*KEY, "task", "error", "state", "certainty", "gold_state"]
    return rows[columns].sort_values(["finding", "task", "error", "report_id"], ignore_index=True)


def _unjoined(labels: pd.DataFrame, gold: pd.DataFrame) -> list[str]:
    ours, theirs = labels["report_id"].drop_duplicates(), gold["report_id"].drop_duplicates()
    unlabelled, unjudged = theirs[~among(theirs, ours)], ours[~among(ours, theirs)]
    notes = []
    if len(unlabelled):
        notes.append(f"{len(unlabelled):,} of the gold's {len(theirs):,} reports have no labels.")
    if len(unjudged):
        notes.append(f"{len(unjudged):,} of the {len(ours):,} labelled reports have no gold.")
    if count := damaged(unlabelled, unjudged).sum():
        notes.append(f"{count:,} ids would join but for zeros or digits that a spreadsheet dropped. {REMEDY}")
    if findings := sorted(set(gold["finding"].unique()) - set(labels["finding"].unique())):
        notes.append(f"The labels lack these findings of the gold: {', '.join(findings)}.")
    return notes
