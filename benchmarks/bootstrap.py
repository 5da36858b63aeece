"""2,000 bootstrap draws at the size of the paper's test split, beside a loop over `roc_auc_score`."""

from itertools import product

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.evaluation.bootstrap import Bootstrap
from ruleout.reporting.published import TABLE_2

DRAWS, PEER_DRAWS = 2000, 20  # the peer's time is scaled up from its draws, which all cost the same
IMAGES, PATIENTS, TABLE_3_ROWS = 40_800, 13_000, 4


def main():
    random = np.random.default_rng(0)
    patients = random.integers(PATIENTS, size=IMAGES)
    outputs = []
    for _, finding in product(range(TABLE_3_ROWS), range(3)):
        affirmed, negated = TABLE_2["test"][2 * finding : 2 * finding + 2]
        place = random.permutation(IMAGES)
        present, absent = place < affirmed, place >= IMAGES - negated
        for positive, negative in (present, absent), (absent, present):
            outputs.append((random.normal(size=IMAGES) + positive, positive, negative))

    def ours():
        bootstrap = Bootstrap(pd.Series(patients), DRAWS, 0.95)
        return [bootstrap.interval(bootstrap.auc(*output)) for output in outputs]

    def peer():
        for _ in range(PEER_DRAWS):
            weights = np.bincount(random.integers(PATIENTS, size=PATIENTS), minlength=PATIENTS)[patients]
            for scores, positive, negative in outputs:
                scored = (positive | negative) & (weights > 0)
                roc_auc_score(positive[scored], scores[scored], sample_weight=weights[scored])

    work = f"{DRAWS:,} draws of Table 3's {len(outputs)} AUCs"
    print_ratios(
        [Comparison(work, "roc_auc_score loop", cpu_seconds(peer) * DRAWS / PEER_DRAWS, cpu_seconds(ours))]
    )


if __name__ == "__main__":
    main()
