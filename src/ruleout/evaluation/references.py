"""What scores are held against: which cases count as present, and which as absent."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ruleout.evaluation.outcomes import Cases
from ruleout.tables.grades import AFFIRMED, NEGATED, NO_MENTION
from ruleout.vocabulary import State, View

GOLD, TRUTH_OF_SILENCE = "against gold", "no mention, against the truth"
_AGE_BANDS = {"under 40": 0, "40 to 64": 40, "65 and over": 65}


@dataclass(frozen=True)
class Reference:
    """Masks [image, finding]. A case that is in neither is not scored."""

    present: np.ndarray
    absent: np.ndarray

    def within(self, mask: np.ndarray) -> "Reference":
        mask = mask.reshape(len(mask), -1)
        return Reference(self.present & mask, self.absent & mask)


def unambiguous(cases: Cases) -> Reference:
    return Reference(cases.grades == AFFIRMED, cases.grades == NEGATED)


def other_references(
    cases: Cases, findings: list[str], gold: pd.DataFrame, truth: pd.DataFrame
) -> dict[str, Reference]:
    """Subgroups of the unambiguous cases; and gold and the simulation's truth, where there are any."""
    images = cases.images
    groups = {
        "view": images["view"].where(images["view"] != View.FRONTAL),
        "sex": images["sex"],
        "age": pd.cut(images["age"], [*_AGE_BANDS.values(), np.inf], right=False, labels=list(_AGE_BANDS)),
    }
    references = {
        f"{name}: {value}": unambiguous(cases).within((values == value).to_numpy())
        for name, values in groups.items()
        for value in values.dropna().sort_values().unique()
    }
    if len(gold):
        decided = gold[gold["state"] != State.UNCERTAIN]
        references[GOLD] = _from_table(
            decided.assign(present=decided["state"] == State.AFFIRMED), cases, findings
        )
    if len(truth):
        references[TRUTH_OF_SILENCE] = _from_table(truth, cases, findings).within(cases.grades == NO_MENTION)
    return references


def _from_table(table: pd.DataFrame, cases: Cases, findings: list[str]) -> Reference:
    wide = table[table["finding"].isin(findings)].pivot(
        index="report_id", columns="finding", values="present"
    )
    values = wide.astype(float).reindex(index=cases.images["report_id"], columns=findings).to_numpy()
    return Reference(values == 1, values == 0)
