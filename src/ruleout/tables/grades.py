"""Labels as a matrix of small integers, one for each certainty class."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ruleout.vocabulary import PLAINEST_CERTAINTY, Certainty

NO_MENTION = 0
GRADES = {certainty: grade for grade, certainty in enumerate(Certainty, start=1)}
AFFIRMED, NEGATED = GRADES[Certainty.DEFINITE], GRADES[Certainty.DENIAL]


def grade_matrix(labels: pd.DataFrame, report_ids: pd.Series, findings: Sequence[str]) -> np.ndarray:
    """Grades of shape [report, finding], from a LABELS table. A report may be asked for several times."""
    grades = np.zeros((len(report_ids), len(findings)), np.int8)
    for column, finding in enumerate(findings):
        rows = labels[labels["finding"] == finding].set_index("report_id")
        certainty = rows["certainty"].fillna(rows["state"].map(PLAINEST_CERTAINTY).astype("str"))
        grades[:, column] = certainty.map(GRADES).reindex(report_ids).fillna(NO_MENTION)
    return grades
