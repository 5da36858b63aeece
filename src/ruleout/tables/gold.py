"""Gold tables: wide or long, present and absent or CheXpert's four codes."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.tables import chexpert
from ruleout.tables.cells import as_key, name_key, refuse_rows
from ruleout.tables.header import PATIENT_ID_NAMES, REPORT_ID_NAMES
from ruleout.tables.ids import as_ids
from ruleout.tables.read import naming, read_table
from ruleout.vocabulary import State

_ALIASES = {"report_id": REPORT_ID_NAMES, "state": ("state", "present", "label", "value", "gold", "code")}
_PRESENCE = {1.0: State.AFFIRMED.value, 0.0: State.NO_MENTION.value}
_NOT_FINDINGS = {name_key(name) for name in (*REPORT_ID_NAMES, *PATIENT_ID_NAMES, chexpert.NO_FINDING)}


@dataclass(frozen=True)
class Gold:
    labels: pd.DataFrame  # LABELS; a pair of report and finding that nobody judged has no row
    coded: bool  # all four states; otherwise affirmed is "present" and no_mention is "absent"


def is_coded(labels: pd.DataFrame) -> bool:
    """Whether stored gold labels tell denials and hedges from silence."""
    return bool(labels["state"].isin([State.NEGATED.value, State.UNCERTAIN.value]).any())


def read_gold(path: Path | str, coded: bool | None = None, id_column: str | None = None) -> Gold:
    """Without `coded`, a table has CheXpert's codes if it has a -1, or if most of its cells are empty."""
    aliases = _ALIASES | ({"report_id": (id_column,)} if id_column else {})
    table = read_table(path, ["report_id"], ["finding", "state"], aliases=aliases, numbered=True)
    with naming(Path(path)):
        table["report_id"] = as_ids(table["report_id"])
        refuse_rows(table["report_id"].isna(), "There is no report id")
        gold = _long(table, coded) if {"finding", "state"} <= set(table) else _wide(table, coded)
        labels = gold.labels.drop_duplicates(["report_id", "finding", "state"])
        twice = labels.duplicated(["report_id", "finding"])
        conflicting = table["report_id"].isin(labels["report_id"][twice].head(100))
        refuse_rows(conflicting, "One report has two different labels for a finding")
    return Gold(labels.reset_index(drop=True), gold.coded)


def _finding_name(name: str) -> str:
    return chexpert.finding_of(name) or re.sub(r"[\W_]+", "_", name).strip("_").lower()


def _wide(table: pd.DataFrame, coded: bool | None) -> Gold:
    columns = [name for name in table if name_key(name) not in _NOT_FINDINGS and _holds_codes(table[name])]
    codes = pd.DataFrame({_finding_name(name): chexpert.as_codes(table[name]) for name in columns})
    if len(codes.columns) < len(columns):
        raise RuleoutError("Two columns name the same finding. Keep one.")
    if codes.isna().all(axis=None):
        raise RuleoutError(
            "There are no labels. Give a column of 1 and 0 for each finding, or 'finding' and 'state'."
        )
    coded = _has_four_codes(codes, coded)
    states = {finding: _states(codes[finding], coded) for finding in codes}
    return Gold(chexpert.stack_states(table["report_id"], states), coded)


def _long(table: pd.DataFrame, coded: bool | None) -> Gold:
    findings = as_key(table["finding"])
    refuse_rows(findings.isna(), "There is no finding")
    states = as_key(table["state"]).str.lower().str.replace(r"[ -]", "_", regex=True)
    named = states.isin([state.value for state in State])
    if named.any():
        refuse_rows(states.notna() & ~named, f"The state is none of {', '.join(State)}")
        coded = is_coded(states.to_frame("state")) if coded is None else coded
    else:
        codes = chexpert.as_codes(table["state"])
        coded = _has_four_codes(codes.to_frame(), coded)
        states = _states(codes, coded)
    findings = findings.map({name: _finding_name(name) for name in findings.unique()})
    labels = pd.DataFrame({"report_id": table["report_id"], "finding": findings, "state": states})
    return Gold(chexpert.as_labels(labels.dropna(subset="state")), coded)


def _holds_codes(cells: pd.Series) -> bool:
    """False for a column of something else, such as text or ages. A mistyped code is refused later."""
    filled = as_key(cells).dropna()
    if filled.empty or chexpert.finding_of(str(cells.name)):
        return chexpert.finding_of(str(cells.name)) is not None
    counts = filled.value_counts()
    return 2 * counts[[chexpert.parse_code(cell) is not None for cell in counts.index]].sum() >= len(filled)


def _has_four_codes(codes: pd.DataFrame, declared: bool | None) -> bool:
    hedged = codes.eq(-1).any(axis=1)
    if declared is None:
        return bool(hedged.any() or codes.isna().mean(axis=None) > 0.5)
    if not declared:
        refuse_rows(hedged, "A table of present and absent has a -1")
    return declared


def _states(codes: pd.Series, coded: bool) -> pd.Series:
    return chexpert.code_states(codes) if coded else codes.map(_PRESENCE)
