"""What turns a run's score for a finding into a probability and a decision. Kept in the run's folder."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy.special import bdtrc, expit, logit

from ruleout.files import write_text


@dataclass(frozen=True)
class OperatingPoint:
    slope: float  # of Platt's calibration
    intercept: float
    threshold: float | None  # a score below it rules the finding out
    why_empty: str | None
    validation_present: int
    sensitivity: float
    confidence: float

    @classmethod
    def fit(
        cls, scores: np.ndarray, present: np.ndarray, sensitivity: float, confidence: float
    ) -> "OperatingPoint":
        """From validation exams of distinct patients."""
        threshold = safe_threshold(scores[present], sensitivity, confidence)
        needed = int(np.ceil(np.log(1 - confidence) / np.log(sensitivity)))
        too_few = f"{present.sum()} positives in validation, and {needed} are needed"
        why_empty = too_few if threshold is None else None
        return cls(
            *_platt(scores, present), threshold, why_empty, int(present.sum()), sensitivity, confidence
        )

    def probability(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.slope * log_odds(scores) + self.intercept)

    def rules_out(self, scores: np.ndarray) -> np.ndarray:
        return scores < (-np.inf if self.threshold is None else self.threshold)

    def decide(self, scores: np.ndarray) -> dict[str, np.ndarray]:
        return {"score": scores, "probability": self.probability(scores), "ruled_out": self.rules_out(scores)}


def safe_threshold(present_scores: np.ndarray, sensitivity: float, confidence: float) -> float | None:
    """The highest of the scores that keeps the true sensitivity at its level, with this confidence.

    The k-th lowest score does so whenever at least k of the n exams fall in the lowest (1 − sensitivity) of
    all exams with the finding. That is a binomial tail, whatever the scores' distribution.
    """
    count = len(present_scores)
    k = int((bdtrc(np.arange(count), count, 1 - sensitivity) >= confidence).sum())
    return float(np.sort(present_scores)[k - 1]) if k else None


def save_operating_points(points: dict[str, OperatingPoint], folder: Path) -> None:
    write_text(folder / "rule_out.json", json.dumps({f: asdict(p) for f, p in points.items()}, indent=1))


def load_operating_points(folder: Path) -> dict[str, OperatingPoint]:
    """Empty until the study's `rule_out` rule has run."""
    path = folder / "rule_out.json"
    return {f: OperatingPoint(**p) for f, p in json.loads(path.read_bytes()).items()} if path.exists() else {}


def log_odds(scores: np.ndarray) -> np.ndarray:
    return logit(scores.clip(1e-15, 1 - 1e-15))


def _platt(scores: np.ndarray, present: np.ndarray) -> tuple[float, float]:
    """Platt's softened targets keep the fit finite when the classes are separable, or one is missing."""
    from sklearn.linear_model import LogisticRegression  # `ruleout predict` need not wait for this import

    target = np.where(present, (present.sum() + 1) / (present.sum() + 2), 1 / ((~present).sum() + 2))
    both_ways = np.tile(log_odds(scores), 2)[:, None], np.repeat([1, 0], len(scores))
    model = LogisticRegression(C=1e4).fit(*both_ways, sample_weight=np.concatenate([target, 1 - target]))
    return float(model.coef_[0, 0]), float(model.intercept_[0])
