"""AUC tables. Estimates are scikit-learn's; the bootstrap gives only their intervals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn import metrics

from ruleout.evaluation.bootstrap import Bootstrap
from ruleout.evaluation.outcomes import Arm, Outcomes
from ruleout.evaluation.references import Reference, unambiguous
from ruleout.vocabulary import Split

POLARITIES = ("affirmed", "negated")
MEAN, BOTH = "mean", "both"  # stand in the columns `finding` and `polarity`


@dataclass(frozen=True)
class Estimate:
    auc: float
    draws: np.ndarray


@dataclass(frozen=True)
class Output:
    """One output of a network, with the cases on which it should be high and low."""

    finding: str
    polarity: str
    index: tuple[int, int]
    positive: np.ndarray
    negative: np.ndarray

    @property
    def columns(self) -> dict[str, Any]:
        counts = {"n_pos": int(self.positive.sum()), "n_neg": int(self.negative.sum())}
        return {"finding": self.finding, "polarity": self.polarity, **counts, "why_empty": self.why_empty}

    @property
    def why_empty(self) -> str | None:
        present, absent = (self.positive, self.negative)[:: 1 if self.polarity == "affirmed" else -1]
        lacking = [name for name, mask in (("present", present), ("absent", absent)) if not mask.any()]
        return f"no case in which the finding is {' or '.join(lacking)}" if lacking else None

    def of(self, scores: np.ndarray) -> np.ndarray:
        return scores[:, *self.index]

    def measure(self, metric: Any, scores: np.ndarray) -> float:
        scored = self.positive | self.negative
        with sklearn.config_context(skip_parameter_validation=True):
            return metric(self.positive[scored], self.of(scores)[scored])

    def estimate(self, scores: np.ndarray, bootstrap: Bootstrap) -> Estimate:
        """The mean over seeds, of scores [seed, image, polarity, finding]."""
        aucs = np.array([self.measure(metrics.roc_auc_score, seed) for seed in scores])
        draws = np.stack([bootstrap.auc(self.of(seed), self.positive, self.negative) for seed in scores])
        return Estimate(aucs.mean(), bootstrap.over_seeds(aucs, draws))


def outputs(findings: list[str], reference: Reference) -> Iterator[Output]:
    for column, finding in enumerate(findings):
        masks = reference.present[:, column], reference.absent[:, column]
        yield Output(finding, POLARITIES[0], (0, column), *masks)
        yield Output(finding, POLARITIES[1], (1, column), *masks[::-1])


def run_aucs(outcomes: Outcomes, draws: int, confidence: float) -> pd.DataFrame:
    """One row for each run, split and output."""
    rows = []
    for (fold, split), cases in outcomes.cases.items():
        bootstrap = Bootstrap(cases.images["patient_id"], draws, confidence)
        for run in (run for run in outcomes.runs if run.fold == fold):
            scores = outcomes.scores[run, split]
            for output in outputs(outcomes.findings, unambiguous(cases)):
                row = {**outcomes.columns(run), "split": split.value, **output.columns}
                if not output.why_empty:
                    estimate = output.estimate(scores[None], bootstrap)
                    auprc = output.measure(metrics.average_precision_score, scores)
                    row |= {"auc": estimate.auc, **bootstrap.interval(estimate.draws), "auprc": auprc}
                rows.append(row)
    return pd.DataFrame(rows)


class PooledScorer:
    """Scores arms on one split: pooled over folds, and averaged over seeds."""

    def __init__(self, outcomes: Outcomes, split: Split, draws: int, confidence: float) -> None:
        self.outcomes, self.split = outcomes, split
        self.cases = outcomes.pooled_cases(split)
        self.bootstrap = Bootstrap(self.cases.images["patient_id"], draws, confidence)

    def score(self, arm: Arm, reference: Reference) -> tuple[pd.DataFrame, Estimate | None]:
        """Rows for each output and for their means, and the mean over all outputs that can be scored."""
        scores = self.outcomes.pooled_scores(arm, self.split)
        every = list(outputs(self.outcomes.findings, reference))
        estimates = {o.index: o.estimate(scores, self.bootstrap) for o in every if not o.why_empty}
        rows = [output.columns | self._columns(estimates.get(output.index)) for output in every]
        for name, polarities in {POLARITIES[0]: (0,), POLARITIES[1]: (1,), BOTH: (0, 1)}.items():
            mean = _mean(
                [estimate for (polarity, _), estimate in estimates.items() if polarity in polarities]
            )
            why_empty = None if mean else "no finding has both classes"
            rows.append({"finding": MEAN, "polarity": name, "why_empty": why_empty, **self._columns(mean)})
        return pd.DataFrame(rows).assign(**arm.columns, split=self.split.value), mean

    def _columns(self, estimate: Estimate | None) -> dict[str, float]:
        return {"auc": estimate.auc, **self.bootstrap.interval(estimate.draws)} if estimate else {}


def _mean(estimates: list[Estimate]) -> Estimate | None:
    if not estimates:
        return None
    return Estimate(float(np.mean([e.auc for e in estimates])), np.mean([e.draws for e in estimates], axis=0))
