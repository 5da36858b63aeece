"""report.html: the whole study, in counts and figures that can be shared."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from ruleout import __version__
from ruleout.evaluation.references import GOLD, TRUTH_OF_SILENCE
from ruleout.reporting import paper_tables
from ruleout.reporting.answer import answers
from ruleout.reporting.html import embedded, render
from ruleout.reporting.results import Results, in_method_order, method_title, output_title, with_interval
from ruleout.training.run import Run


def render_report(results: Results, pictures: list[Path], config: dict[str, Any]) -> str:
    figures: dict[str, list[str]] = {}
    for path in pictures:
        figures.setdefault(path.stem.split("-")[0], []).append(embedded(path.read_bytes()))
    breakdown = in_method_order(results.breakdown)
    return render(
        "report.html",
        results=results,
        config=config,
        config_text=yaml.safe_dump(config, allow_unicode=True, default_flow_style=None),
        version=__version__,
        answers=answers(results),
        figures=figures,
        table2=paper_tables.table2(results),
        table3=paper_tables.table3(results),
        ambiguity=paper_tables.ambiguity(results),
        comparisons=_comparisons(results),
        intervals=_aucs(results, results.tested),
        cases=_cases(results.tested),
        auprc=_auprc(results),
        gold=_aucs(results, breakdown[(breakdown["cases"] == GOLD) & (breakdown["polarity"] == "affirmed")]),
        gold_cases=_cases(breakdown[breakdown["cases"] == GOLD]),
        truth=_truth(results),
        subgroups=_subgroups(results, breakdown),
        rule_out=_rule_out(results),
        exclusions=_exclusions(results),
        labeller=_labeller(results),
    )


def _auc(row: Any) -> str:
    return with_interval(row.auc, row.ci_low, row.ci_high)


def _aucs(results: Results, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(paper_tables.auc_rows(results, rows, _auc))


def _arm(results: Results, row: Any) -> dict[str, str]:
    return {"Architecture": results.model_title(row), "Method": method_title(row)}


def _comparisons(results: Results) -> pd.DataFrame:
    return pd.DataFrame(
        {
            **_arm(results, row),
            "Control": row.control,
            "Difference in mean AUC": with_interval(row.difference, row.ci_low, row.ci_high, "+"),
            "p, after Holm": f"{row.p_holm:.3f}",
            "Verdict": row.verdict,
        }
        for row in in_method_order(results.comparisons).itertuples()
    )


def _cases(aucs: pd.DataFrame) -> pd.DataFrame:
    rows = aucs[(aucs["polarity"] == "affirmed") & (aucs["finding"] != "mean")].drop_duplicates("finding")
    return pd.DataFrame(
        {
            "Finding": output_title(row.finding),
            "Present": int(row.n_pos),
            "Absent": int(row.n_neg),
            "Why there is no AUC": row.why_empty,
        }
        for row in rows.itertuples()
    ).dropna(axis=1, how="all")


def _auprc(results: Results) -> pd.DataFrame:
    runs = in_method_order(results.auc[results.auc["selected"] & (results.auc["split"] == "test")])
    by_output = runs.groupby(["architecture", "hedges", "method", "finding", "polarity"], sort=False)
    means = by_output.agg(auprc=("auprc", "mean"), mu=("mu", "min"), highest=("mu", "max")).reset_index()
    means["mu"] = means["mu"].where(means["mu"] == means["highest"])
    return pd.DataFrame(paper_tables.auc_rows(results, means, lambda row: _number(row.auprc)))


def _means_by(results: Results, breakdown: pd.DataFrame, columns: pd.Series) -> pd.DataFrame:
    """The mean AUC of each method, in a column for each value of `columns`."""
    rows: dict[tuple, dict[str, str]] = {}
    means = breakdown.assign(column=columns).query("finding == 'mean' and polarity == 'both'")
    for row in means.itertuples():
        names = {"Architecture": results.model_title(row), "Method": row.method.replace("_", "-")}
        rows.setdefault(tuple(names.values()), names)[row.column] = _auc(row)
    return pd.DataFrame(rows.values())


def _truth(results: Results) -> pd.DataFrame:
    studies = pd.concat([results.breakdown, *results.beside], ignore_index=True).sort_values(
        "miss_rate", kind="stable"
    )
    silent = in_method_order(studies[studies["cases"] == TRUTH_OF_SILENCE])
    return _means_by(results, silent, silent["miss_rate"].map("Miss rate {:.0%}".format))


def _subgroups(results: Results, breakdown: pd.DataFrame) -> pd.DataFrame:
    groups = breakdown[~breakdown["cases"].isin([GOLD, TRUTH_OF_SILENCE])]
    return _means_by(results, groups, groups["cases"])


def _run(row: Any) -> Run:
    return Run(
        row.architecture, row.method, None if pd.isna(row.mu) else row.mu, row.seed, row.fold, row.hedges
    )


def _rule_out(results: Results) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "Run": _run(row).name,
            "Finding": output_title(row.finding),
            "Present": f"{row.present} of {row.exams}",
            "Sensitivity": _number(row.sensitivity),
            "NPV": _number(row.npv),
            "Share ruled out": _number(row.share_ruled_out),
            "Brier score": _number(row.brier),
            "Calibration error": _number(row.calibration_error),
            "Why there is no threshold": row.why_empty,
        }
        for row in results.best_runs(results.rule_out).itertuples()
    )
    return table.dropna(axis=1, how="all")


def _exclusions(results: Results) -> pd.DataFrame:
    table = results.exclusions[["kind", "reason", "fault", "count"]]
    return table.assign(fault=table["fault"].map({True: "yes", False: "no"})).rename(columns=str.capitalize)


def _labeller(results: Results) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Task": row["task"],
            "Finding": output_title(row["finding"]),
            "In gold": row["tp"] + row["fn"],
            **{
                measure.capitalize(): with_interval(
                    row[measure], row[f"{measure}_low"], row[f"{measure}_high"]
                )
                for measure in ("precision", "recall", "f1")
            },
        }
        for row in results.labeller.to_dict("records")
    )


def _number(value: float) -> str:
    return "–" if pd.isna(value) else f"{value:.3f}"
