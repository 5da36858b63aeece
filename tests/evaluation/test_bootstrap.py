import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from benchmarks.coverage import interval_coverage
from ruleout.evaluation.auc import Estimate
from ruleout.evaluation.bootstrap import Bootstrap, holm
from ruleout.evaluation.comparison import compare
from ruleout.evaluation.outcomes import Arm


@given(seed=st.integers(0, 10_000), prevalence=st.sampled_from([0.1, 0.5, 0.9]))
def test_each_draw_is_scikit_learns_weighted_auc(seed, prevalence):
    random = np.random.default_rng(seed)
    patients, scores = random.permutation(np.arange(60) // 2), random.integers(8, size=60)
    positive, scored = random.random(60) < prevalence, random.random(60) < 0.8
    bootstrap = Bootstrap(pd.Series(patients), 5, 0.95, seed)
    draws = bootstrap.auc(scores, positive & scored, ~positive & scored)
    assert (bootstrap.times_drawn.sum(0) == 30).all()
    for draw, weights in zip(draws, bootstrap.times_drawn[patients].T * scored, strict=True):
        if weights[positive].any() and weights[~positive].any():
            assert draw == pytest.approx(roc_auc_score(positive, scores, sample_weight=weights), abs=1e-6)
        else:
            assert np.isnan(draw)


@pytest.mark.parametrize(("seeds", "seed_noise"), [(1, 0.0), (3, 0.3)])
def test_intervals_cover_the_truth(seeds, seed_noise):
    for coverage in interval_coverage(seeds, seed_noise, studies=200, draws=300):
        assert coverage >= 0.9
        assert seeds > 1 or coverage <= 0.985


def test_holm():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_verdicts_rest_on_paired_differences():
    random = np.random.default_rng(0)
    shared = random.normal(0.8, 0.05, 2000)  # far wider than the differences
    shifts = {"complement": 0, "modifier": 0.01, "baseline": -0.01, "three_way": 0.0005}
    means = {
        Arm("net", "ignore", method, (None,)): Estimate(
            0.8 + shift, shared + random.normal(shift, 0.001, 2000)
        )
        for method, shift in shifts.items()
    }
    table = compare(means, Bootstrap(pd.Series(["p"]), 1, 0.95)).query("control == 'complement'")
    verdicts = dict(zip(table["method"], table["verdict"], strict=True))
    assert verdicts == {"modifier": "better", "baseline": "worse", "three_way": "no clear difference"}
