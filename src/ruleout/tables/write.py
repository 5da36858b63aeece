"""Writing a table for the user."""

import csv
from pathlib import Path

import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.files import atomic
from ruleout.tables.cells import guard_formulas
from ruleout.tables.read import PARQUET
from ruleout.tables.schema import Schema

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def check_output(path: Path, *inputs: Path) -> None:
    """Refuse, before any work is done, a table that cannot be written or that would replace an input."""
    if path.suffix.lower() not in (*PARQUET, *_DELIMITERS):
        raise RuleoutError(f"{path.name}: The name of a table must end in .parquet, .csv or .tsv.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise RuleoutError(f"{path.name}: The output would replace an input. Choose another name.")


def write_table(frame: pd.DataFrame, path: Path | str, schema: Schema | None = None) -> None:
    """Parquet, CSV or TSV by the extension. With a `schema`, its columns and no others."""
    path = Path(path)
    check_output(path)
    if path.suffix.lower() in PARQUET and schema:
        schema.write(frame, path)
        return
    with atomic(path) as scratch:
        if path.suffix.lower() in PARQUET:
            frame.to_parquet(scratch, index=False)
        else:
            _write_delimited(frame, scratch, schema)


def _write_delimited(frame: pd.DataFrame, path: Path, schema: Schema | None) -> None:
    if schema:
        frame = schema.conform(frame).to_pandas(integer_object_nulls=True)
    guarded = frame.apply(
        lambda cells: cells if pd.api.types.is_numeric_dtype(cells) else guard_formulas(cells.astype("str"))
    )
    header = guard_formulas(pd.Series(frame.columns, dtype="str")).tolist()
    # Python 3.11's csv module leaves a lone carriage return unquoted, where it would end the row.
    returns = any(guarded[name].str.contains("\r(?:[^\n]|$)").any() for name in guarded.select_dtypes("str"))
    guarded.to_csv(
        path,
        sep=_DELIMITERS[path.suffix.lower()],
        header=header,
        index=False,
        quoting=csv.QUOTE_NONNUMERIC if returns else csv.QUOTE_MINIMAL,
    )
