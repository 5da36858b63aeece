"""Writing the long table of labels straight from the matrix.

With every finding, 200,000 reports make 19 million rows, which a data frame would make the slowest step.
"""

import csv
import io
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from ruleout.files import atomic
from ruleout.tables.cells import guard_formulas
from ruleout.tables.read import PARQUET
from ruleout.tables.schemas import LABELS
from ruleout.text.labeller import Labelling
from ruleout.text.labels import long_table

_REPORTS_A_GROUP = 10_000


def write_labels(labelling: Labelling, path: Path) -> None:
    """The same file as `write_table(labelling.labels, path, LABELS)` gives."""
    with atomic(path) as scratch:
        if path.suffix.lower() in PARQUET:
            _write_parquet(labelling, scratch)
        else:
            _write_delimited(labelling, scratch, "\t" if path.suffix.lower() == ".tsv" else ",")


def _write_parquet(labelling: Labelling, path: Path) -> None:
    schema = long_table([], labelling.findings, labelling.matrix[:0]).schema
    # Without Arrow's own schema in the file, its dictionary columns are read back as plain strings.
    with pq.ParquetWriter(path, schema, store_schema=False, write_statistics=False) as writer:
        writer.add_key_value_metadata(LABELS.arrow.metadata)
        for start in range(0, len(labelling.report_ids), _REPORTS_A_GROUP):
            rows = slice(start, start + _REPORTS_A_GROUP)
            writer.write_table(
                long_table(labelling.report_ids[rows], labelling.findings, labelling.matrix[rows])
            )


def _write_delimited(labelling: Labelling, path: Path, delimiter: str) -> None:
    def line(cells: Iterable[object]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter).writerow(cells)
        return buffer.getvalue().removesuffix("\r\n")

    @lru_cache(None)
    def ending(finding: str, byte: int) -> bytes:
        row = long_table([""], [finding], np.array([[byte]], np.uint8)).to_pylist()[0]
        return f"{line(row.values())}\n".encode()

    @lru_cache(10_000)
    def endings(row: bytes) -> list[bytes]:
        return [b"", *map(ending, labelling.findings, row)]

    ids = guard_formulas(pd.Series(labelling.report_ids, dtype="str")).tolist()
    with path.open("wb") as file:
        file.write(f"{line(LABELS.columns)}\n".encode())
        for report_id, row in zip(ids, labelling.matrix, strict=True):
            file.write(line([report_id]).encode().join(endings(row.tobytes())))
