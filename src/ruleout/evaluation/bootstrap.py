"""A bootstrap of AUC over patients and seeds, with the same draws for everything that is compared."""

import numpy as np
import pandas as pd
from scipy import sparse, special


class Bootstrap:
    def __init__(self, patient_ids: pd.Series, draws: int, confidence: float, seed: int = 0) -> None:
        """`patient_ids` has one id for each case. A patient is drawn with all of their cases."""
        self.confidence = confidence
        self._seed = seed
        self._patient, patients = pd.factorize(patient_ids, sort=True)
        random, count = np.random.default_rng(seed), len(patients)
        self.times_drawn = np.empty((count, draws), np.float32)
        for start in range(0, draws, 64):  # in blocks, which bounds the memory and keeps the writes together
            block = self.times_drawn[:, start : start + 64]
            picks = random.integers(count, size=block.shape[::-1], dtype=np.int32)
            block.T[:] = [np.bincount(draw, minlength=count) for draw in picks]

    def auc(self, scores: np.ndarray, positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
        """The AUC in each draw, of the cases that the two masks pick; NaN where a draw lacks a class.

        The smaller class is sorted once. The other's cases fall into the gaps between its scores, so one
        sparse product and a running sum give, for all draws at once, the weight below each score.
        """
        if positive.sum() > negative.sum():
            return 1 - self.auc(scores, negative, positive)
        order = np.argsort(scores[positive])
        ranked, others = scores[positive][order], scores[negative]
        gaps = np.concatenate([np.searchsorted(ranked, others, side) for side in ("left", "right")])
        halves = np.full(len(gaps), 0.5, np.float32)  # a tie falls half on either side
        shape = len(ranked) + 1, len(self.times_drawn)
        below = (
            sparse.csr_array((halves, (gaps, np.tile(self._patient[negative], 2))), shape) @ self.times_drawn
        )
        for row in range(1, len(below)):  # several times quicker than `cumsum` down the columns
            below[row] += below[row - 1]
        weights = self.times_drawn[self._patient[positive][order]]
        with np.errstate(invalid="ignore"):
            return np.einsum("cd,cd->d", weights, below[:-1]) / (weights.sum(0) * below[-1])

    def over_seeds(self, estimates: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Draws of the mean over seeds, from each seed's estimate [seed] and patient draws [seed, draw].

        Resampling a few seeds understates their noise. So n − 1 are drawn, which makes the variance unbiased,
        and their part is widened by the ratio of Student's quantile to the normal one.
        """
        seeds, count = draws.shape
        if seeds == 1:
            return draws[0]
        picks = np.random.default_rng([self._seed, seeds]).integers(seeds, size=(count, seeds - 1))
        level = (1 + self.confidence) / 2
        widening = special.stdtrit(seeds - 1, level) / special.ndtri(level)
        return draws.mean(0) + widening * (estimates[picks].mean(1) - estimates.mean())

    def interval(self, draws: np.ndarray, lowest: float = 0) -> dict[str, float]:
        """The percentile interval, over the draws that have both classes."""
        draws = draws[~np.isnan(draws)]
        tail = (1 - self.confidence) / 2
        low, high = np.quantile(draws, [tail, 1 - tail]).clip(lowest, 1) if len(draws) else (np.nan, np.nan)
        return {"ci_low": low, "ci_high": high}


def p_value(differences: np.ndarray) -> float:
    """Two-sided, for the hypothesis that the difference is zero."""
    differences = differences[~np.isnan(differences)]
    rarer_side = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * (rarer_side + 1) / (len(differences) + 1))


def holm(p: np.ndarray) -> np.ndarray:
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return adjusted.clip(max=1)
