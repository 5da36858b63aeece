"""How often the 95% intervals hold the truth, in simulated studies whose true AUC is known."""

import numpy as np
import pandas as pd
from scipy.special import ndtr
from scipy.stats import rankdata
from tabulate import tabulate

from ruleout.evaluation.bootstrap import Bootstrap

SEPARATIONS = 1.2, 1.0  # of two methods, in standard deviations


def interval_coverage(seeds, seed_noise, studies, draws, patients=300):
    """Coverage for one method's AUC, and for the paired difference of two.

    A patient has two correlated images. Each seed shifts a method's separation by `seed_noise`.
    """
    random = np.random.default_rng(0)
    truths = [ndtr(separation / np.sqrt(2 + seed_noise**2)) for separation in SEPARATIONS]
    bootstrap = Bootstrap(pd.Series(np.arange(2 * patients) // 2), draws, 0.95)
    hits = []
    for _ in range(studies):
        present = (random.random(patients) < 0.3).repeat(2)
        of_patient = 0.8 * random.normal(size=patients).repeat(2)
        methods = []
        for separation in SEPARATIONS:
            noise = of_patient + 0.6 * random.normal(size=(seeds, 2 * patients))
            scores = noise + present * random.normal(separation, seed_noise, (seeds, 1))
            aucs = (rankdata(scores, axis=1)[:, present].mean(1) - (present.sum() + 1) / 2) / (~present).sum()
            methods.append(
                bootstrap.over_seeds(aucs, np.stack([bootstrap.auc(s, present, ~present) for s in scores]))
            )
        cases = (methods[0], truths[0]), (methods[0] - methods[1], truths[0] - truths[1])
        intervals = [(bootstrap.interval(resampled, -1), truth) for resampled, truth in cases]
        hits.append([bounds["ci_low"] <= truth <= bounds["ci_high"] for bounds, truth in intervals])
    return np.mean(hits, axis=0)


def main():
    settings = [(1, 0.0), (1, 0.3), (2, 0.3), (3, 0.0), (3, 0.3), (5, 0.3)]
    rows = [(*setting, *interval_coverage(*setting, studies=1000, draws=1000)) for setting in settings]
    print(
        tabulate(rows, ["Seeds", "Training noise", "Coverage of an AUC", "Of a paired difference"], "github")
    )


if __name__ == "__main__":
    main()
