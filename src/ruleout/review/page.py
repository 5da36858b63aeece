"""The self-contained page on which labels are read and corrected."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader

from ruleout.errors import RuleoutError
from ruleout.files import write_text
from ruleout.folders import digest
from ruleout.review import SAMPLE_SIZE
from ruleout.review.corrections import FORMAT_VERSION, ID_PREFIX
from ruleout.review.highlight import highlight
from ruleout.review.sample import sample
from ruleout.tables.cells import guard_formulas
from ruleout.tables.ids import among
from ruleout.tables.schemas import LABELS
from ruleout.vocabulary import STATE_OF, State


def write_page(
    path: Path,
    reports: pd.DataFrame,
    labels: pd.DataFrame,
    mentions: pd.DataFrame,
    corrections: pd.DataFrame | None = None,
    size: int = SAMPLE_SIZE,
    seed: int = 0,
) -> int:
    """Write the page, and give the number of reports on it. What it saves includes all of `corrections`."""
    ids = pd.Series(labels["report_id"].unique())
    ids = ids[among(ids, reports["report_id"])]
    if ids.empty:
        raise RuleoutError("None of the reports has labels. Do the two tables have the same report ids?")
    mentioned = labels[labels["state"] != State.NO_MENTION]
    mentioned = mentioned[among(mentioned["report_id"], ids)]
    mentioned = mentioned.assign(conflict=mentioned["conflict"].fillna(False).astype(bool))
    if mentioned["certainty"].isna().any():
        raise RuleoutError("The labels have no certainty classes. Write them with --format long.")
    chosen = sample(ids, mentioned, size, seed).to_series()
    texts = reports[among(reports["report_id"], chosen)].set_index("report_id")["text"]
    labels_of, mentions_of = _by_report(mentioned, chosen), _by_report(mentions, chosen)
    cards = [
        {
            "id": report_id,
            "cell": cell,
            "html": highlight(texts[report_id], mentions_of[report_id]),
            "labels": {label["finding"]: label["certainty"] for label in labels_of[report_id]},
            "conflicts": [label["finding"] for label in labels_of[report_id] if label["conflict"]],
        }
        for report_id, cell in zip(chosen, guard_formulas(chosen), strict=True)
    ]
    data = {
        "reports": cards,
        "total": len(ids),
        "findings": sorted(labels["finding"].unique()),
        "states": STATE_OF,
        "earlier": _earlier(LABELS.empty() if corrections is None else corrections),
        "formatVersion": FORMAT_VERSION,
        "idPrefix": ID_PREFIX,
    }
    template = Environment(loader=PackageLoader(__package__, ""), autoescape=True).get_template("page.html")
    write_text(path, template.render(data=data, fingerprint=digest(data)))
    return len(cards)


def _by_report(table: pd.DataFrame, report_ids: pd.Series) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in table[among(table["report_id"], report_ids)].to_dict("records"):
        groups[row["report_id"]].append(row)
    return groups


def _earlier(corrections: pd.DataFrame) -> list[dict[str, str]]:
    ids, label = corrections["report_id"], corrections["certainty"].fillna(State.NO_MENTION.value)
    rows = {"id": ids, "cell": guard_formulas(ids), "finding": corrections["finding"], "label": label}
    return pd.DataFrame(rows).to_dict("records")
