"""From the selected images to the cohort's tables."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ruleout.cohort.selection import Selection
from ruleout.cohort.splits import kept_positions, rarest_label, splits_at
from ruleout.errors import RuleoutError
from ruleout.tables.grades import AFFIRMED, NEGATED, NO_MENTION, grade_matrix
from ruleout.vocabulary import Split

IDENTICAL = "identical to an image in another split"


def patient_splits(
    images: pd.DataFrame, grades: np.ndarray, folder: Path, seed: int, folds: int
) -> pd.DataFrame:
    """Each image's split, in a column for each fold."""
    positions = kept_positions(rarest_label(images["patient_id"], grades), folder, seed)
    at = images["patient_id"].map(positions).to_numpy()
    return pd.DataFrame({fold: splits_at(at, fold, folds) for fold in range(folds)}, images.index)


def official_splits(images: pd.DataFrame) -> pd.DataFrame:
    if missing := images["official_split"].isna().sum():
        raise RuleoutError(f"cohort.split is 'official', but the data set gives {missing} images no split.")
    if divided := (images.groupby("patient_id")["official_split"].nunique() > 1).sum():
        raise RuleoutError(f"The official split puts {divided} patients in more than one split.")
    return images["official_split"].to_frame(0)


def drop_leaking_images(selection: Selection, splits: pd.DataFrame) -> int:
    """Exclude all copies of an image that stands in two splits, and count them."""
    hashes = selection.images["pixel_hash"]
    leaking = (splits.groupby(hashes).transform("nunique") > 1).any(axis=1)
    selection.drop(leaking, IDENTICAL, detail=hashes)
    return int(leaking.sum())


def by_fold(images: pd.DataFrame, splits: pd.DataFrame) -> pd.DataFrame:
    """The COHORT table."""
    return pd.concat([images.assign(fold=fold, split=splits[fold]) for fold in splits], ignore_index=True)


def count_labels(cohort: pd.DataFrame, labels: pd.DataFrame, findings: Sequence[str]) -> pd.DataFrame:
    """For each fold, split and finding, the images in each state."""
    rows = []
    for fold, in_fold in cohort.groupby("fold"):
        for split in Split:
            images = in_fold[in_fold["split"] == split]
            size = {
                "fold": fold,
                "split": split.value,
                "patients": images["patient_id"].nunique(),
                "images": len(images),
            }
            for finding, grades in zip(
                findings, grade_matrix(labels, images["report_id"], findings).T, strict=True
            ):
                states = {"affirmed": AFFIRMED, "negated": NEGATED, "no_mention": NO_MENTION}
                counts = {state: int((grades == grade).sum()) for state, grade in states.items()}
                rows.append(
                    {**size, "finding": finding, **counts, "uncertain": len(images) - sum(counts.values())}
                )
    return pd.DataFrame(rows)
