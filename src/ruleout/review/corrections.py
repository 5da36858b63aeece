"""The table of corrected labels, which the review page saves and the study takes as overrides."""

from pathlib import Path

import numpy as np
import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.review.labels import KEY, tidied
from ruleout.tables.cells import as_key, refuse_rows
from ruleout.tables.ids import REMEDY, among, as_a_spreadsheet_keeps, as_ids, damaged
from ruleout.tables.read import naming, read_table
from ruleout.tables.schemas import LABELS
from ruleout.vocabulary import PLAINEST_CERTAINTY

FORMAT_VERSION = 1
ID_PREFIX = "id:"  # a spreadsheet leaves "id:007" alone, so the column `exact_id` can restore `report_id`

_EXPONENT_OR_DATE = r"(?i)[\d.,]+E[+-]\d+|\d+[-/.]\d+[-/.]\d+( [\d:]+)?|\d+[-. ]+[a-z]{3}|[a-z]{3}[- ]\d\d"


def read_corrections(path: Path | str) -> pd.DataFrame:
    """LABELS from a table with report_id, finding, and a state or a certainty."""
    table = read_table(path, KEY, ["state", "certainty", "exact_id", "format_version"], numbered=True)
    with naming(Path(path)):
        _check_version(table)
        rows = tidied(table.assign(report_id=_restored_ids(table)))
        refuse_rows(rows["state"].isna(), "There is neither a state nor a certainty")
        rows["certainty"] = rows["certainty"].fillna(rows["state"].map(PLAINEST_CERTAINTY).astype("str"))
        rows = rows.drop_duplicates([*KEY, "state", "certainty"])
        refuse_rows(rows.duplicated(KEY, keep=False), "One label has different corrections", "Keep one.")
    return LABELS.conform(rows.assign(conflict=False, implied=False)).to_pandas()


def apply_corrections(labels: pd.DataFrame, corrections: pd.DataFrame) -> pd.DataFrame:
    """`labels` with the corrected rows replaced. `unmatched` gives the corrections that have no effect."""
    strangers = corrections["report_id"][~among(corrections["report_id"], labels["report_id"])]
    if len(strangers) and (count := damaged(strangers, labels["report_id"].drop_duplicates()).sum()):
        raise RuleoutError(f"A spreadsheet has damaged the report ids of {count:,} corrections. {REMEDY}")
    places = _places(labels, corrections)
    corrected = labels.copy()
    for column in ("state", "certainty", "conflict", "implied"):
        values = corrections[column].array[places >= 0]
        corrected.iloc[places[places >= 0], corrected.columns.get_loc(column)] = values
    return corrected


def unmatched(labels: pd.DataFrame, corrections: pd.DataFrame) -> pd.DataFrame:
    """The corrections of a report or finding that `labels` lacks."""
    return corrections[_places(labels, corrections) < 0]


def _places(labels: pd.DataFrame, corrections: pd.DataFrame) -> np.ndarray:
    """The row of `labels` for each correction, or -1."""
    near = labels[KEY].assign(place=np.arange(len(labels)))[
        among(labels["report_id"], corrections["report_id"])
    ]
    return corrections[KEY].merge(near, how="left")["place"].fillna(-1).to_numpy(dtype=int)


def _check_version(table: pd.DataFrame) -> None:
    if "format_version" in table and (_as_number(as_key(table["format_version"])) > FORMAT_VERSION).any():
        raise RuleoutError("These corrections are of a later format: upgrade ruleout to read them.")


def _restored_ids(table: pd.DataFrame) -> pd.Series:
    if "exact_id" not in table:
        return as_ids(table["report_id"])
    shown, exact = as_key(table["report_id"]), as_key(table["exact_id"]).str.removeprefix(ID_PREFIX)
    is_same = (
        (shown.str.removeprefix("'") == exact.str.removeprefix("'"))
        | (as_a_spreadsheet_keeps(shown) == as_a_spreadsheet_keeps(exact))
        | (_as_number(shown) == _as_number(exact))
        | shown.str.fullmatch(_EXPONENT_OR_DATE, na=False)
    )
    refuse_rows(
        exact.notna() & ~is_same, "report_id and exact_id differ", "Empty exact_id in rows that you add."
    )
    return exact.fillna(as_ids(shown[exact.isna()]))


def _as_number(cells: pd.Series) -> pd.Series:
    return pd.to_numeric(cells.str.replace(",", "."), errors="coerce")
