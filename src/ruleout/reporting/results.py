"""The result tables of a study, and the words that name their parts."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import pandas as pd

from ruleout.tables import results as declared

METHOD_TITLES = {
    "baseline": "baseline",
    "modifier": "modifier",
    "mask": "mask",
    "smoothing": "label smoothing",
    "asymmetric": "asymmetric loss",
    "three_way": "three-way",
    "complement": "complement",
}
_DATASET_TITLES = {
    "simulated": "SIMULATED DATA",
    "openi": "Open-i",
    "mimic": "MIMIC-CXR",
    "table": "own data",
}


@dataclass(frozen=True)
class Results:
    description: dict[str, Any]
    summary: pd.DataFrame
    comparisons: pd.DataFrame
    breakdown: pd.DataFrame
    learning_curves: pd.DataFrame
    auc: pd.DataFrame
    rule_out: pd.DataFrame
    reliability: pd.DataFrame
    counts: pd.DataFrame
    exclusions: pd.DataFrame
    labeller: pd.DataFrame
    beside: list[pd.DataFrame]  # the breakdowns of studies with other miss rates

    @classmethod
    def read(cls, files: SimpleNamespace, description: dict[str, Any]) -> "Results":
        names = [name for name in cls.__annotations__ if name not in ("description", "beside")]
        tables = {name: getattr(declared, name.upper()).read(getattr(files, name)) for name in names}
        return cls(description, **tables, beside=[declared.BREAKDOWN.read(path) for path in files.beside])

    @property
    def provenance(self) -> str:
        return provenance(self.description)

    @property
    def findings(self) -> list[str]:
        return list(self.counts["finding"].unique())

    @property
    def folds(self) -> int:
        return self.counts["fold"].nunique()

    @property
    def tested(self) -> pd.DataFrame:
        """Each method at its chosen µ, on test."""
        return in_method_order(self.summary[self.summary["selected"] & (self.summary["split"] == "test")])

    def best_runs(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of `table` for the run with the best validation AUC, for each architecture and fold."""
        kept = self.learning_curves[self.learning_curves["kept"]]
        best = kept.sort_values("validation_auc", ascending=False, kind="stable").drop_duplicates(
            ["architecture", "fold"]
        )
        return table.merge(best[["architecture", "method", "mu", "hedges", "seed", "fold"]])

    def model_title(self, row: Any) -> str:
        """The architecture, and the hedge policy if there are several."""
        several = self.summary["hedges"].nunique() > 1
        return f"{row.architecture}, hedges: {row.hedges}" if several else row.architecture


def provenance(description: dict[str, Any]) -> str:
    trained = f", with the models of {description['trained_study']}" if description["trained_study"] else ""
    return f"Study {description['study']} on {_DATASET_TITLES[description['dataset']]}{trained}"


def in_method_order(table: pd.DataFrame) -> pd.DataFrame:
    order = {method: place for place, method in enumerate(METHOD_TITLES)}
    models = table.groupby(["architecture", "hedges"], sort=False).ngroup()
    return table.iloc[(models * len(order) + table["method"].map(order).astype(int)).argsort(kind="stable")]


def method_title(row: Any) -> str:
    if row.method != "modifier":
        return METHOD_TITLES[row.method]
    return "modifier, µ by fold" if pd.isna(row.mu) else f"modifier, µ = {row.mu:g}"


def output_title(finding: str, polarity: str = "affirmed") -> str:
    if finding == "mean":
        return {"affirmed": "Mean, affirmed", "negated": "Mean, negated", "both": "Mean"}[polarity]
    return f"{'no ' * (polarity == 'negated')}{finding}".replace("_", " ").capitalize()


def with_interval(value: float, low: float, high: float, sign: str = "") -> str:
    """Such as "0.812 (0.790 to 0.834)"; a dash for a value that could not be measured."""
    if pd.isna(value):
        return "–"
    return f"{value:{sign}.3f} ({low:{sign}.3f} to {high:{sign}.3f})".replace("-", "−")
