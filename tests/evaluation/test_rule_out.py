import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from ruleout.evaluation.operating_point import OperatingPoint, safe_threshold
from ruleout.evaluation.outcomes import Cases
from ruleout.evaluation.rule_out import is_present, one_for_each_patient, performance


def test_a_threshold_needs_59_positives():
    scores = np.linspace(0.2, 0.9, 159)
    enough, short = (OperatingPoint.fit(scores, np.arange(159) >= first, 0.95, 0.95) for first in (100, 101))
    assert enough.threshold == scores[100] and enough.rules_out(scores).sum() == 100
    assert short.threshold is None and not short.rules_out(scores).any()
    assert "58" in short.why_empty and "59" in short.why_empty


@pytest.mark.parametrize("positives", [59, 200, 1000])
def test_the_stated_confidence_holds(positives):
    """Uniform scores make a threshold's true sensitivity 1 − threshold."""
    samples = np.random.default_rng(0).random((1500, positives))
    kept = np.mean([1 - safe_threshold(sample, 0.95, 0.95) >= 0.95 for sample in samples])
    assert 0.94 <= kept <= 0.985


def test_calibration_undoes_a_class_weight():
    random = np.random.default_rng(0)
    log_odds = random.normal(-2, 1.5, 20_000)
    point = OperatingPoint.fit(expit(2 * log_odds + 3), random.random(20_000) < expit(log_odds), 0.95, 0.95)
    assert point.probability(expit(2 * log_odds + 3)) == pytest.approx(expit(log_odds), abs=0.03)


def test_performance_by_hand():
    point = OperatingPoint(1, 0, 0.3, None, 60, 0.95, 0.95)
    row = performance(point, np.array([0.1, 0.2, 0.25, 0.3, 0.9]), np.array([False, False, True, True, True]))
    assert (row["sensitivity"], row["npv"], row["share_ruled_out"]) == pytest.approx((2 / 3, 2 / 3, 0.6))


def test_exams_that_count():
    assert is_present(np.arange(6)).tolist() == [False, True, True, True, False, False]
    images = pd.DataFrame({"image_id": list("abcde"), "patient_id": list("ppqrr")}, index=range(5, 10))
    assert list(images["patient_id"].iloc[one_for_each_patient(Cases(images, np.zeros((5, 1))))]) == list(
        "pqr"
    )
