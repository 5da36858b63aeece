"""The paper's tables for this study. On MIMIC-CXR the published values stand beside them."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import pandas as pd

from ruleout.reporting import published
from ruleout.reporting.export import Table
from ruleout.reporting.results import Results, method_title, output_title

_SPLIT_TITLES = {"train": "Training", "validation": "Validation", "test": "Testing"}
_POLARITIES = ("affirmed", "negated")


def table2(results: Results) -> Table:
    rows = []
    for (fold, split), counts in results.counts.groupby(["fold", "split"], sort=False):
        cells = {
            output_title(row.finding, polarity): str(getattr(row, polarity))
            for row, polarity in product(counts.itertuples(), _POLARITIES)
        }
        sizes = {name.capitalize(): str(counts[name].iloc[0]) for name in ("patients", "images")}
        rows.append(
            {"Split": _SPLIT_TITLES[split] + f", fold {fold}" * (results.folds > 1), **cells, **sizes}
        )
    for split, values in published.TABLE_2.items():
        if cells := _published(results, values, "d"):
            rows.append({"Split": f"{_SPLIT_TITLES[split]}, in the paper", **cells})
    return Table("Table 2. Images for each label.", pd.DataFrame(rows).fillna("–"))


def table3(results: Results) -> Table:
    rows = auc_rows(results, results.tested, lambda row: "–" if pd.isna(row.auc) else f"{row.auc:.3f}")
    for (architecture, method), values in published.TABLE_3.items():
        if cells := _published(results, values, ".2f"):
            rows.append({"Architecture": f"{architecture}, in the paper", "Method": method, **cells})
    caption = "Table 3. Test AUC on unambiguous cases, with µ and the epoch chosen on validation."
    return Table(caption, pd.DataFrame(rows).fillna("–"))


def ambiguity(results: Results) -> Table:
    states = ["no_mention", "uncertain", "affirmed", "negated"]
    counts = results.counts[results.counts["fold"] == 0].groupby("finding", sort=False)[states].sum()
    shares = (100 * counts.div(counts.sum(axis=1), axis=0)).map("{:.1f}".format)
    shares.columns = pd.Index(["No mention, %", "Hedged, %", "Affirmed, %", "Negated, %"])
    if results.description["dataset"] == "mimic":
        shares["No mention in the paper, %"] = [
            str(published.PERCENT_AMBIGUOUS.get(f, "–")) for f in shares.index
        ]
    cells = shares.rename(index=output_title).rename_axis("Finding").reset_index()
    return Table("Ambiguity: what the reports of the cohort's images say of each finding.", cells)


def auc_rows(results: Results, aucs: pd.DataFrame, cell: Callable[[Any], str]) -> list[dict[str, str]]:
    """A row for each architecture and method, with a column for each output."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for row in aucs.itertuples():
        model, method = results.model_title(row), method_title(row)
        cells = rows.setdefault((model, method), {"Architecture": model, "Method": method})
        cells[output_title(row.finding, row.polarity)] = cell(row)
    return list(rows.values())


def _published(results: Results, values: Sequence[float], form: str) -> dict[str, str]:
    if results.description["dataset"] != "mimic":
        return {}
    outputs = zip(product(published.FINDINGS, _POLARITIES), values, strict=True)
    return {
        output_title(*output): format(value, form)
        for output, value in outputs
        if output[0] in results.findings
    }
