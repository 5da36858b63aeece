"""Images in a tree of DICOM files, known by their headers. No pixel is read."""

import gzip
import os
from pathlib import Path

import pandas as pd
from pydicom import dcmread
from tqdm import tqdm

from ruleout import __version__
from ruleout.datasets.assembly import Sieve
from ruleout.datasets.folders import walk
from ruleout.datasets.reports.documents import is_dicom
from ruleout.datasets.table.image_table import as_ages, as_sexes
from ruleout.errors import RuleoutError
from ruleout.screening import Reason, quiet, read_header
from ruleout.tables.cells import as_key
from ruleout.tables.schema import Schema
from ruleout.tables.schemas import TEXT

_TAGS = {
    "image_id": "SOPInstanceUID",
    "accession": "AccessionNumber",
    "study_uid": "StudyInstanceUID",
    "patient_id": "PatientID",
    "sex": "PatientSex",
    "age": "PatientAge",
}
_HEADERS = Schema(
    "dicom_headers", dict.fromkeys(["path", "stamp", *_TAGS, "view", "foreign", "problem"], TEXT)
)
_NOT_DICOM = "file is not DICOM"
_REPORT = "report"


def read_dicom_tree(folder: Path, cache: Path) -> Sieve:
    images = _headers(folder, cache)
    images = images[images["problem"] != _REPORT]  # a tree may hold the reports too
    if images["problem"].eq(_NOT_DICOM).all():
        raise RuleoutError(
            "dataset.images holds no DICOM image. List PNG or JPEG files in a table, and name that."
        )
    images = images.assign(**{key: as_key(images[key]) for key in _TAGS})
    images = images.assign(
        image_id=images["image_id"].fillna(images["path"].str.removeprefix(f"{folder}{os.sep}")),
        report_id=pd.Series(dtype="str"),
        sex=as_sexes(images["sex"]),
        age=as_ages(images["age"]),
        exists=True,
    )
    sieve = Sieve(images)
    sieve.drop(sieve.images["problem"] == _NOT_DICOM, _NOT_DICOM, fault=False)
    sieve.drop(sieve.images["problem"].notna(), Reason.UNREADABLE.value, fault=True)
    copies = sieve.images.duplicated(["image_id", "accession", "study_uid", "patient_id"])
    sieve.drop(copies, "copy of another file", fault=False)
    if count := sieve.images["image_id"].duplicated().sum():
        raise RuleoutError(
            f"Duplicate image id: {count:,} DICOM files have the SOP Instance UID "
            "of a file of another study or patient."
        )
    return sieve


def _headers(folder: Path, cache: Path) -> pd.DataFrame:
    """A row for each file. Only those that are new or changed since the cache was written are opened."""
    stored = _HEADERS.read(cache) if cache.exists() else _HEADERS.empty()
    known = {(row["path"], row["stamp"]): row for row in stored.to_dict("records")}
    rows = []
    for entry in tqdm(walk(folder), "DICOM headers", unit=" files", disable=None, delay=2):
        if entry.name.upper() != "DICOMDIR":
            stamp = _stamp(entry)
            rows.append(
                known.get((entry.path, stamp)) or {"path": entry.path, "stamp": stamp, **_header(entry)}
            )
    headers = _HEADERS.conform(pd.DataFrame(rows)).to_pandas()
    _HEADERS.write(headers[headers["problem"] != Reason.UNREADABLE.value], cache)
    return headers


def _stamp(entry: os.DirEntry[str]) -> str:
    status = entry.stat(follow_symlinks=entry.is_file())
    return f"{__version__} {status.st_size} {status.st_mtime_ns}"


def _header(entry: os.DirEntry[str]) -> dict[str, str | None]:
    opener = gzip.open if entry.name.endswith(".gz") else open
    try:
        with opener(entry.path, "rb") as file, quiet():
            if not is_dicom(entry.name, file.read(132)):
                return {"problem": _NOT_DICOM}
            file.seek(0)
            tags = dcmread(file, stop_before_pixels=True, force=True)
            if tags.get("Modality") == "SR":
                return {"problem": _REPORT}
            if "Rows" not in tags and not tags.get("Modality"):
                return {"problem": Reason.UNREADABLE.value}
            header = read_header(tags)
            values = {column: str(tags.get(keyword) or "") for column, keyword in _TAGS.items()}
            return {
                **values,
                "view": header.view.value,
                "foreign": header.foreign.reason.value if header.foreign else None,
            }
    except Exception:  # pydicom has no one exception for a damaged file
        return {"problem": Reason.UNREADABLE.value}
