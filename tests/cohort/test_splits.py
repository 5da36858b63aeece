import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleout.cohort.build import official_splits, patient_splits
from ruleout.cohort.splits import splits_at
from ruleout.errors import RuleoutError
from ruleout.tables.grades import AFFIRMED, NEGATED


def cohort(patients, seed=0):
    """Two images a patient. The first finding is affirmed in three patients only."""
    images = pd.DataFrame({"patient_id": [f"p{row // 2}" for row in range(2 * patients)]})
    grades = np.random.default_rng(seed).choice([0, AFFIRMED, NEGATED], (2 * patients, 3), p=[0.6, 0.1, 0.3])
    grades[:, 0] = NEGATED
    grades[[0, 10, 20], 0] = AFFIRMED
    return images, grades


def test_shares_and_whole_patients(tmp_path):
    images, grades = cohort(1000)
    split = patient_splits(images, grades, tmp_path, 0, 1)[0]
    shares = split.value_counts(normalize=True).to_dict()
    assert shares == pytest.approx({"train": 0.7, "validation": 0.1, "test": 0.2}, abs=0.01)
    assert (split.groupby(images["patient_id"]).nunique() == 1).all()


@given(seed=st.integers(0, 1000))
def test_three_cases_reach_every_split_in_any_row_order(tmp_path_factory, seed):
    images, grades = cohort(60, seed)
    order = np.random.default_rng(seed).permutation(len(images))
    split = patient_splits(images, grades, tmp_path_factory.mktemp("a"), seed, 1)[0]
    shuffled = patient_splits(images.iloc[order], grades[order], tmp_path_factory.mktemp("b"), seed, 1)[0]
    assert set(split[[0, 10, 20]]) == {"train", "validation", "test"}
    assert shuffled.sort_index().equals(split)


def test_only_a_new_seed_moves_a_patient(tmp_path):
    first = patient_splits(*cohort(200), tmp_path, 0, 1)[0]
    patient_splits(*cohort(50), tmp_path, 0, 1)  # patients who leave for a while
    grown = patient_splits(*cohort(400, seed=1), tmp_path, 0, 1)[0]
    assert grown[:400].equals(first)
    assert (grown == "test").mean() == pytest.approx(0.2, abs=0.03)
    assert not patient_splits(*cohort(200), tmp_path, 1, 1)[0].equals(first)
    assert patient_splits(*cohort(200), tmp_path, 0, 1)[0].equals(first)


@pytest.mark.parametrize("folds", [3, 5, 7, 10])
def test_cross_validation_tests_everyone_once(folds):
    positions = np.arange(1000) / 1000
    splits = np.array([splits_at(positions, fold, folds) for fold in range(folds)])
    assert ((splits == "test").sum(0) == 1).all()
    assert (splits == "validation").mean(1) == pytest.approx(0.1, abs=0.002)


def test_a_patient_in_two_official_splits_is_an_error():
    with pytest.raises(RuleoutError, match="1 patients in more than one split"):
        official_splits(pd.DataFrame({"patient_id": ["a", "a"], "official_split": ["train", "test"]}))
