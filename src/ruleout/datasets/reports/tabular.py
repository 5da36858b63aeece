"""Reports in a table, or in the CheXpert labeller's one column without a header."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from ruleout.datasets.reports.version import Status, join_sections, parse_status
from ruleout.errors import RuleoutError
from ruleout.tables.cells import as_key, as_text, name_key, refuse_rows
from ruleout.tables.grids import DELIMITERS, first_rows, split_rows
from ruleout.tables.header import (
    ACCESSION_NAMES,
    PATIENT_ID_NAMES,
    REPORT_ID_NAMES,
    STUDY_UID_NAMES,
    MissingColumns,
)
from ruleout.tables.ids import as_ids
from ruleout.tables.read import read_named, read_text, suffix_of

# The names under which each column is looked for, best first.
NAMES: dict[str, Sequence[str]] = {
    "report_id": REPORT_ID_NAMES,
    "text": ("text", "report_text", "report", "reports", "report_body", "result_text", "narrative"),
    "addendum": ("addendum", "addendum_text"),
    "patient_id": PATIENT_ID_NAMES,
    "accession": ACCESSION_NAMES,
    "study_uid": STUDY_UID_NAMES,
    "status": ("report_status", "result_status", "status"),
    "version": ("version", "report_version"),
    "time": (
        "report_time",
        "report_datetime",
        "signed_at",
        "issued",
        "timestamp",
        "time",
        "report_date",
        "date",
    ),
}
_SECTIONS = ("findings", "impression")
_NAME = re.compile(r"[\w#()/-]+( [\w#()/-]+){0,2}")
_KEYS = ("report_id", "patient_id", "accession", "study_uid")

Columns = Mapping[str, str | Sequence[str] | None]


def read_report_table(path: Path, columns: Columns) -> pd.DataFrame:
    """Versions, indexed by row number. `columns` names those that are not found by their usual names."""
    try:
        table = _read_columns(path, columns)
    except MissingColumns:
        table = _single_column(path) if suffix_of(path) in (".csv", ".tsv", "") and not columns else None
        if table is None:
            raise
    versions = pd.DataFrame({key: as_ids(table[key]) for key in _KEYS if key in table})
    versions["text"] = as_text(table["text"]).fillna("")
    if "addendum" in table and not columns.get("text"):
        addenda = "\n\nADDENDUM: " + as_key(table["addendum"])
        versions["text"] += addenda.fillna("")
    if "status" in table:
        versions["status"] = _statuses(as_key(table["status"]), named="status" in columns)
    if "time" in table and ("status" in table or "time" in columns):  # otherwise it may date another exam
        versions["time"] = as_key(table["time"])
    if "version" in table:
        versions["sequence"] = as_key(table["version"])
    return versions


def _read_columns(path: Path, columns: Columns) -> pd.DataFrame:
    text = columns.get("text")
    if text and not isinstance(text, str):
        return _read_sections(path, columns, text)
    try:
        return read_named(path, NAMES, ["report_id", "text"], columns)
    except MissingColumns as error:
        if text:
            raise
        try:
            return _read_sections(path, columns, _SECTIONS)
        except MissingColumns:
            raise error from None


def _read_sections(path: Path, columns: Columns, sections: Sequence[str]) -> pd.DataFrame:
    table = read_named(path, NAMES, ["report_id", *sections], {**columns, "text": None})
    rows = zip(*(as_text(table[name]).fillna("") for name in sections), strict=True)
    return table.assign(text=[join_sections(zip(sections, row, strict=True)) for row in rows])


def _statuses(words: pd.Series, named: bool) -> pd.Series:
    statuses = words.map({word: parse_status(word) for word in words.dropna().unique()})
    if named or statuses.notna().any():  # otherwise it is the status of something else, such as the patient
        refuse_rows(words.notna() & statuses.isna(), f"The status is none of {', '.join(Status)}")
    return statuses.fillna(Status.FINAL).astype("str")


def is_delimited(text: str) -> bool:
    """Whether the text starts like a table of several columns: a row of short names, and one as long."""
    for mark in DELIMITERS:
        rows = [row for row in first_rows(text, mark) if any(row)]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1 and all(map(_NAME.fullmatch, rows[0])):
            return True
    return False


def _single_column(path: Path) -> pd.DataFrame | None:
    """Reports numbered from 1, if the file has one column. An empty line is no report, but "" is one."""
    text = read_text(path)
    if is_delimited(text) or any(any(row[1:]) for row in first_rows(text, ",")):
        return None
    rows = pd.Series(dict(enumerate(split_rows(text, ","), 1)), dtype=object)
    refuse_rows(rows.map(lambda row: any(row[1:])).astype(bool), "A comma is not in quotes")
    texts = [row[0] for row in rows if row and not row[0].isspace()]
    if texts and name_key(texts[0]) in map(name_key, (*NAMES["text"], *_SECTIONS, "report_impression")):
        del texts[0]
    elif texts and _may_be_a_name(texts[0]):
        raise RuleoutError(
            "Row 1 may be a header or a report. Make it 'text', or end the report with a full stop."
        )
    numbers = range(1, len(texts) + 1)
    return pd.DataFrame({"report_id": numbers, "text": texts}, index=numbers) if texts else None


def _may_be_a_name(cell: str) -> bool:
    words = cell.lower().split()
    if not words or len(words) > 3 or re.search(r"[.:。]", cell):
        return False
    return len(words) == 1 or any(word.startswith(("report", "text", "note")) for word in words)
