"""Splitting by patient.

Each patient is given a position in [0, 1), once. The test split is [0, 0.2), validation [0.2, 0.3), and
training the rest. In cross-validation, fold f of k tests on [f/k, (f+1)/k) and validates on the next tenth.
"""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd

from ruleout.tables.grades import AFFIRMED, NEGATED
from ruleout.tables.schemas import POSITIONS
from ruleout.vocabulary import Split

TEST_SHARE, VALIDATION_SHARE = 0.2, 0.1
_GOLDEN_STEP = (5**0.5 - 1) / 2
_FIRST_POSITIONS = np.array([0.65, 0.1, 0.25])  # training, test, validation: three cases reach every split


def rarest_label(patient_ids: pd.Series, grades: np.ndarray) -> pd.Series:
    """For each patient, the number of the rarest affirmed or negated label among their reports."""
    has = (
        pd.DataFrame(np.hstack([grades == AFFIRMED, grades == NEGATED])).groupby(patient_ids.to_numpy()).any()
    )
    rarest_first = has[has.sum().sort_values(kind="stable").index]
    return rarest_first.idxmax(axis=1).where(has.any(axis=1), -1)


def place_patients(strata: pd.Series, known: pd.Series, seed: int) -> pd.Series:
    """Positions for the patients in `strata` who are not `known`.

    Within a stratum they follow the golden-ratio sequence, of which every beginning is spread evenly. So the
    shares hold for rare labels, and go on holding as patients are added.
    """
    is_known = known.index.get_indexer(strata.index) >= 0
    new = strata[~is_known]
    new = new.sort_index(
        key=lambda ids: ids.map(lambda id_: hashlib.sha256(f"{seed}:{id_}".encode()).hexdigest())
    )
    already = strata[is_known].value_counts()
    turn = (new.groupby(new).cumcount() + new.map(already).fillna(0)).to_numpy(int)
    positions = turn * _GOLDEN_STEP % 1
    early = turn < len(_FIRST_POSITIONS)
    positions[early] = _FIRST_POSITIONS[turn[early]]
    return pd.Series(positions, new.index)


def kept_positions(strata: pd.Series, folder: Path, seed: int) -> pd.Series:
    """The position of every patient that this study has ever had under this seed."""
    path = folder / f"seed{seed}.parquet"
    known = (POSITIONS.read(path) if path.exists() else POSITIONS.empty()).set_index("patient_id")["position"]
    positions = pd.concat([known, place_patients(strata, known, seed)])
    if len(positions) > len(known):
        POSITIONS.write(positions.rename_axis("patient_id").reset_index(name="position"), path)
    return positions


def splits_at(positions: np.ndarray, fold: int, folds: int) -> np.ndarray:
    test_share = TEST_SHARE if folds == 1 else 1 / folds
    tested = (positions / test_share).astype(int) == fold
    validated = (positions - (fold + 1) * test_share) % 1 < VALIDATION_SHARE
    return np.select([tested, validated], [Split.TEST.value, Split.VALIDATION.value], Split.TRAIN.value)
