"""The CheXpert labeller's table: 14 columns of 1 (affirmed), 0 (negated), -1 (uncertain) or nothing."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.tables.cells import as_key, name_key, refuse_rows
from ruleout.tables.ids import among, as_ids
from ruleout.vocabulary import State

NO_FINDING = "No Finding"
FINDING_OF = {
    "Enlarged Cardiomediastinum": "enlarged_cardiomediastinum",
    "Cardiomegaly": "cardiomegaly",
    "Lung Lesion": "lung_lesion",
    "Lung Opacity": "lung_opacity",
    "Edema": "pulmonary_edema",
    "Consolidation": "consolidation",
    "Pneumonia": "pneumonia",
    "Atelectasis": "atelectasis",
    "Pneumothorax": "pneumothorax",
    "Pleural Effusion": "pleural_effusion",
    "Pleural Other": "pleural_other",
    "Fracture": "fracture",
    "Support Devices": "support_devices",
}
FINDINGS = tuple(FINDING_OF.values())
COLUMNS = (NO_FINDING, *FINDING_OF)
CODE_OF = {State.AFFIRMED: 1.0, State.NEGATED: 0.0, State.UNCERTAIN: -1.0}

# The radiologist's table of MIMIC-CXR has its own name for one column.
_FINDING_OF_KEY = {name_key(name): finding for name, finding in FINDING_OF.items()} | {
    name_key("Airspace Opacity"): "lung_opacity"
}


def finding_of(column: str) -> str | None:
    return _FINDING_OF_KEY.get(name_key(column))


def as_codes(cells: pd.Series) -> pd.Series:
    """1.0, 0.0, -1.0 or NaN for each cell, however a spreadsheet has spelled them."""
    text = as_key(cells)
    spelled = {cell: parse_code(cell) for cell in text.dropna().unique()}
    wrong = text.isin([cell for cell, code in spelled.items() if code is None])
    refuse_rows(wrong, f"Column '{cells.name}' is not 1, 0, -1 or empty")
    return text.map(spelled).astype(float)


def parse_code(cell: str) -> float | None:
    words = {"true": "1", "yes": "1", "present": "1", "false": "0", "no": "0", "absent": "0", "na": "nan"}
    try:
        code = float(words.get(cell.lower(), cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return code if code in CODE_OF.values() or np.isnan(code) else None


def stack_states(report_ids: pd.Series, states: Mapping[str, pd.Series]) -> pd.DataFrame:
    """A LABELS frame from a column of states for each finding. A missing state gives no row."""
    labels = pd.DataFrame(
        {
            "report_id": pd.concat([report_ids] * len(states), ignore_index=True),
            "finding": pd.Series(list(states), dtype="str").repeat(len(report_ids)).array,
            "state": pd.concat(states.values(), ignore_index=True).astype("str"),
        }
    )
    return as_labels(labels.dropna(subset="state"))


def as_labels(states: pd.DataFrame) -> pd.DataFrame:
    """Fill in the columns of LABELS that a table of bare states lacks."""
    certainty = pd.Series(None, index=states.index, dtype="str")
    return states.assign(certainty=certainty, conflict=False, implied=False).reset_index(drop=True)


def code_states(codes: pd.Series) -> pd.Series:
    return codes.map({code: state.value for state, code in CODE_OF.items()}).fillna(State.NO_MENTION.value)


def from_chexpert(frame: pd.DataFrame, id_column: str) -> pd.DataFrame:
    """A LABELS frame from those of the 14 columns that `frame` has. "No Finding" follows from the others."""
    states = {finding: code_states(as_codes(frame[name])) for name in frame if (finding := finding_of(name))}
    if not states:
        raise RuleoutError("The table has none of CheXpert's 14 columns.")
    return stack_states(as_ids(frame[id_column]), states)


def to_chexpert(labels: pd.DataFrame, reports: pd.DataFrame) -> pd.DataFrame:
    """`Reports` (the text), the 14 columns in the labeller's order, and `report_id`: a row for each report.

    "No Finding" is 1 where nothing but support devices is affirmed or uncertain. A report without labels,
    such as an empty one, keeps its row, so that rows match the input's, and has nothing in any of the 14.
    """
    known = labels[labels["finding"].isin(FINDINGS)]
    codes = known.assign(
        code=known["state"].astype("str").map({s.value: code for s, code in CODE_OF.items()})
    )
    wide = codes.pivot(index="report_id", columns="finding", values="code")
    wide = wide.reindex(index=reports["report_id"], columns=FINDINGS).astype(float).reset_index(drop=True)
    diseased = wide.drop(columns="support_devices").abs().eq(1).any(axis=1)
    labelled = among(reports["report_id"], known["report_id"]).to_numpy()
    wide.columns = list(FINDING_OF)
    wide.insert(0, NO_FINDING, np.where(labelled & ~diseased, 1.0, np.nan))
    wide.insert(0, "Reports", reports["text"].array)
    return wide.assign(report_id=reports["report_id"].array)
