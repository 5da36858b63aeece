"""Reports in every format that ruleout reads."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ruleout.tables import schemas
from ruleout.tables.cells import as_key, as_text
from ruleout.tables.grids import split_rows
from ruleout.tables.header import MissingColumns
from ruleout.tables.read import read_table, read_text


@dataclass
class Reports:
    reports: pd.DataFrame
    excluded: pd.DataFrame


def read_reports(path: Path | str, columns: dict | None = None) -> Reports:
    try:
        frame = read_table(path, ["report_id", "text"])
    except MissingColumns:
        rows = [row for row in split_rows(read_text(Path(path)), ",") if row]
        if any(len(row) != 1 for row in rows) or not rows or " " not in rows[0][0]:
            raise
        frame = pd.DataFrame({"report_id": range(1, len(rows) + 1), "text": [row[0] for row in rows]})
    frame = pd.DataFrame({"report_id": as_key(frame["report_id"]), "text": as_text(frame["text"]).fillna("")})
    return Reports(frame, schemas.EXCLUDED.empty())
