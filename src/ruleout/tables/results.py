"""The tables under results/<study>/tables/. They hold no patient data. See docs/results.md."""

from pathlib import Path
from typing import Any

import pandas as pd

from ruleout.tables.schema import Schema
from ruleout.tables.schemas import FLAG, INTEGER, NUMBER, TEXT

_ARM = {"architecture": TEXT, "method": TEXT, "mu": NUMBER, "hedges": TEXT}
_RUN = {**_ARM, "seed": INTEGER, "fold": INTEGER, "selected": FLAG}
_INTERVAL = {"ci_low": NUMBER, "ci_high": NUMBER}
_OUTPUT = {"split": TEXT, "finding": TEXT, "polarity": TEXT, "auc": NUMBER, **_INTERVAL}
_CASES = {"n_pos": INTEGER, "n_neg": INTEGER, "why_empty": TEXT}


def _table(name: str, columns: dict) -> Schema:
    return Schema(name, {**columns, "dataset": TEXT})


def write(schema: Schema, frame: pd.DataFrame, path: Path, description: dict[str, Any]) -> None:
    """Every table names its data set, so that a simulated figure cannot pass for a real one."""
    schema.write(frame.assign(**description), path)


EXCLUSIONS = _table("exclusions", {"kind": TEXT, "reason": TEXT, "fault": FLAG, "count": INTEGER})
COUNTS = _table(
    "counts",
    {"fold": INTEGER, "split": TEXT, "finding": TEXT}
    | dict.fromkeys(["patients", "images", "affirmed", "negated", "uncertain", "no_mention"], INTEGER),
)
AUC = _table("auc", {**_RUN, **_OUTPUT, "auprc": NUMBER, **_CASES})
SUMMARY = _table("summary", {**_ARM, "selected": FLAG, "seeds": INTEGER, **_OUTPUT, **_CASES})
BREAKDOWN = _table("breakdown", {**_ARM, "cases": TEXT, **_OUTPUT, **_CASES, "miss_rate": NUMBER})
COMPARISONS = _table(
    "comparisons",
    {
        **_ARM,
        "control": TEXT,
        "difference": NUMBER,
        **_INTERVAL,
        "p": NUMBER,
        "p_holm": NUMBER,
        "verdict": TEXT,
    },
)
LEARNING_CURVES = _table(
    "learning_curves",
    {**_RUN, "epoch": INTEGER, "loss": NUMBER, "validation_auc": NUMBER, "seconds": NUMBER, "kept": FLAG},
)
RULE_OUT = _table(
    "rule_out",
    {**_RUN, "finding": TEXT, "threshold": NUMBER, "why_empty": TEXT}
    | dict.fromkeys(["validation_present", "exams", "present", "ruled_out", "missed"], INTEGER)
    | dict.fromkeys(["sensitivity", "npv", "share_ruled_out", "brier", "calibration_error"], NUMBER),
)
RELIABILITY = _table(
    "reliability", {**_RUN, "finding": TEXT, "exams": INTEGER, "predicted": NUMBER, "observed": NUMBER}
)
LABELLER = _table(
    "labeller",
    {"task": TEXT, "finding": TEXT}
    | dict.fromkeys(["n", "tp", "fp", "fn"], INTEGER)
    | {
        f"{measure}{end}": NUMBER
        for measure in ("precision", "recall", "f1")
        for end in ("", "_low", "_high")
    },
)
