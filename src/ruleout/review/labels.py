"""Label and mention tables that a user hands back to ruleout."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ruleout.tables.cells import as_key, refuse_rows
from ruleout.tables.gold import read_gold
from ruleout.tables.header import MissingColumns
from ruleout.tables.ids import as_ids
from ruleout.tables.read import naming, read_table
from ruleout.tables.schema import Schema
from ruleout.tables.schemas import LABELS, MENTIONS
from ruleout.vocabulary import STATE_OF, Certainty, State

KEY = ["report_id", "finding"]


def read_labels(path: Path) -> pd.DataFrame:
    """LABELS from either format that `ruleout label` writes."""
    if _is_as_written(path, LABELS):
        return LABELS.read(path)
    try:
        table = read_table(path, [*KEY, "state"], schema=LABELS, numbered=True)
    except MissingColumns:
        return read_gold(path, coded=True).labels
    with naming(path):
        labels = tidied(table.assign(report_id=as_ids(table["report_id"])))
        refuse_rows(labels["state"].isna(), "There is no state")
        refuse_rows(labels.duplicated(KEY), "A report and finding are repeated")
    return LABELS.conform(labels).to_pandas()


def read_mentions(path: Path) -> pd.DataFrame:
    if _is_as_written(path, MENTIONS):
        return MENTIONS.read(path)
    required = [*KEY, "start", "end", "text", "certainty"]
    table = read_table(path, required, schema=MENTIONS, numbered=True)
    with naming(path):
        refuse_rows(table[required].isna().any(axis=1), "A mention is incomplete")
        return table.assign(report_id=as_ids(table["report_id"]))


def tidied(table: pd.DataFrame) -> pd.DataFrame:
    """Finding, state and certainty in snake_case, however they were typed. Refuses what is no label."""
    words = table.reindex(columns=["finding", "state", "certainty"]).apply(_snake_case)
    state, certainty = words["state"], words["certainty"]
    refuse_rows(table["report_id"].isna(), "There is no report id")
    refuse_rows(words["finding"].isna(), "There is no finding")
    refuse_rows(state.notna() & ~state.isin(list(State)), f"The state is none of {', '.join(State)}")
    refuse_rows(
        certainty.notna() & ~certainty.isin(list(Certainty)),
        f"The certainty is none of {', '.join(Certainty)}",
    )
    implied = certainty.map({grade.value: state.value for grade, state in STATE_OF.items()}).astype("str")
    refuse_rows(
        state.notna() & implied.notna() & (state != implied),
        "The state and the certainty disagree",
        "Change both, or empty one.",
    )
    return table.assign(finding=words["finding"], state=state.fillna(implied), certainty=certainty)


def _is_as_written(path: Path, schema: Schema) -> bool:
    """Whether this is ruleout's own parquet, whose millions of rows need no tidying."""
    try:
        found = pq.read_schema(path)
    except (OSError, pa.ArrowException):
        return False
    return found.equals(schema.arrow) and found.metadata == schema.arrow.metadata


def _snake_case(cells: pd.Series) -> pd.Series:
    codes, values = cells.factorize()
    words = as_key(pd.Series(values)).str.lower().str.replace(r"[\s-]+", "_", regex=True)
    return pd.Series(words.array.take(codes, allow_fill=True), index=cells.index)
