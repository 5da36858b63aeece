"""Images listed in a table."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from ruleout.datasets.assembly import Sieve, as_splits, as_views
from ruleout.errors import RuleoutError
from ruleout.tables.cells import as_key, refuse_rows
from ruleout.tables.header import ACCESSION_NAMES, PATIENT_ID_NAMES, STUDY_UID_NAMES
from ruleout.tables.ids import as_ids
from ruleout.tables.read import naming, read_named

# The names under which each column is looked for, best first.
NAMES: dict[str, Sequence[str]] = {
    "path": ("path", "image_path", "file_path", "file", "file_name", "image_file", "image"),
    "image_id": ("image_id", "dicom_id", "sop_instance_uid"),
    "report_id": ("report_id", "study_id", "exam_id"),
    "accession": ACCESSION_NAMES,
    "study_uid": STUDY_UID_NAMES,
    "patient_id": PATIENT_ID_NAMES,
    "view": ("view", "view_position", "projection"),
    "sex": ("sex", "patient_sex", "gender"),
    "age": ("age", "patient_age"),
    "split": ("split",),
}
_JOIN_KEYS = ("report_id", "accession", "study_uid")
_YEARS_IN = {"Y": 1.0, "M": 1 / 12, "W": 7 / 365.25, "D": 1 / 365.25}


def read_image_table(path: Path, columns: Mapping[str, str | None], root: Path) -> Sieve:
    table = read_named(path, NAMES, ["path"], columns)
    with naming(path):
        if table.empty:
            raise RuleoutError("The table has a header, but no images.")
        if not any(key in table for key in _JOIN_KEYS):
            raise RuleoutError(
                "There is no column 'report_id', 'accession' or 'study_uid' to find reports by."
            )
        images = _images(table.reindex(columns=list(NAMES)), root).drop_duplicates()
        for column, what in ("image_id", "image id"), ("path", "file"):
            twice = images[column].duplicated(keep=False) & images[column].notna()
            refuse_rows(twice, f"One {what} is listed twice, with different values,")
    sieve = Sieve(images.fillna({"image_id": "row " + images.index.to_series().astype("str")}))
    sieve.drop(sieve.images["path"].isna(), "image has no path", fault=True)
    sieve.images = sieve.images.assign(
        exists=sieve.images["path"].map(os.path.isfile).astype(bool), foreign=None
    )
    return sieve


def _images(table: pd.DataFrame, root: Path) -> pd.DataFrame:
    images = pd.DataFrame({key: as_ids(table[key]) for key in ("image_id", "patient_id", *_JOIN_KEYS)})
    given = as_key(table["path"]).str.replace("\\", "/")
    return images.assign(
        image_id=images["image_id"].fillna(given),
        path=given.map(lambda path: str(root / Path(path).expanduser()), na_action="ignore"),
        view=as_views(as_key(table["view"])),
        sex=as_sexes(table["sex"]),
        age=as_ages(table["age"]),
        official_split=as_splits(as_key(table["split"])),
    )


def as_sexes(cells: pd.Series) -> pd.Series:
    words = dict.fromkeys(["f", "female", "woman"], "female") | dict.fromkeys(["m", "male", "man"], "male")
    return as_key(cells).str.lower().map(words).astype("str")


def as_ages(cells: pd.Series) -> pd.Series:
    """Years, from a number or from DICOM's 047Y. "90+" and ">89" keep their number; the rest is missing."""
    parts = as_key(cells).str.upper().str.extract(r"^>? ?(\d{1,3}(?:[.,]\d+)?) ?(?:([YMWD])[A-Z]*|\+)?$")
    return parts[0].str.replace(",", ".").astype(float) * parts[1].fillna("Y").map(_YEARS_IN).astype(float)
