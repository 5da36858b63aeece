"""How many exams a run can rule out. A model in use sees every exam, so ambiguous ones count too."""

import zlib

import numpy as np
import pandas as pd

from ruleout.evaluation.operating_point import OperatingPoint
from ruleout.evaluation.outcomes import Cases
from ruleout.tables.grades import GRADES
from ruleout.vocabulary import Certainty

_PRESENT = [GRADES[c] for c in (Certainty.DEFINITE, Certainty.LIKELY, Certainty.MAY_REPRESENT)]
_BINS = 10


def is_present(grades: np.ndarray) -> np.ndarray:
    return np.isin(grades, _PRESENT)


def one_for_each_patient(cases: Cases) -> np.ndarray:
    """Row numbers, chosen by a hash of the image's id: neither label nor score has a say."""
    images = cases.images.reset_index(drop=True)
    shuffled = images.sort_values("image_id", key=lambda ids: ids.map(lambda id_: zlib.crc32(id_.encode())))
    return np.sort(shuffled.drop_duplicates("patient_id").index)


def reliability(probability: np.ndarray, present: np.ndarray) -> pd.DataFrame:
    """Predicted against observed, in ten bins of equal size."""
    bins = np.array_split(np.argsort(probability, kind="stable"), min(_BINS, len(present)))
    return pd.DataFrame(
        [{"exams": len(b), "predicted": probability[b].mean(), "observed": present[b].mean()} for b in bins]
    )


def performance(point: OperatingPoint, scores: np.ndarray, present: np.ndarray) -> dict[str, object]:
    probability, ruled_out = point.probability(scores), point.rules_out(scores)
    bins = reliability(probability, present)
    row = {
        "threshold": point.threshold,
        "why_empty": point.why_empty,
        "validation_present": point.validation_present,
        "exams": len(present),
        "present": present.sum(),
        "brier": np.mean((probability - present) ** 2),
        "calibration_error": np.average(abs(bins["predicted"] - bins["observed"]), weights=bins["exams"]),
    }
    if point.threshold is None:
        return row
    missed = (ruled_out & present).sum()
    return row | {
        "ruled_out": ruled_out.sum(),
        "missed": missed,
        "sensitivity": 1 - missed / present.sum() if present.any() else None,
        "npv": 1 - missed / ruled_out.sum() if ruled_out.any() else None,
        "share_ruled_out": ruled_out.mean(),
    }
