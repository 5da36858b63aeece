"""The figures. Each says which study and data set it shows."""

from math import ceil
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ruleout.files import atomic
from ruleout.reporting.results import METHOD_TITLES, Results, in_method_order, method_title, output_title

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_BLUE, _RED, _GREEN, _ORANGE, _PURPLE, _SKY, _GREY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#555555",
)
_POLARITY_COLOURS = {"affirmed": _BLUE, "negated": _RED}
_METHOD_COLOURS = dict(
    zip(METHOD_TITLES, ["black", _BLUE, _GREEN, _ORANGE, _PURPLE, _RED, _SKY], strict=True)
)
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#eeeeee",
    "legend.frameon": False,
    "text.parse_math": False,
    "pdf.fonttype": 42,
}


def save_figure(name: str, results: Results, architecture: str, paths: list[Path]) -> None:
    with mpl.rc_context(_STYLE):
        figure = methods(results) if name == "methods" else _BY_ARCHITECTURE[name](results, architecture)
        title = f"{architecture}. {results.provenance}" if architecture else results.provenance
        figure.suptitle(title, x=0.01, ha="left", color=_GREY, fontsize=9)
        for path in paths:
            with atomic(path) as scratch:
                figure.savefig(
                    scratch, dpi=130, metadata={"CreationDate": None} if path.suffix == ".pdf" else None
                )
            figure.set_layout_engine("none")  # laid out once is enough


def methods(results: Results) -> Figure:
    """Each method's mean AUC for both polarities, and its paired difference from the complement."""
    means = results.tested[results.tested["finding"] == "mean"]
    models = means.groupby(["architecture", "hedges"], sort=False)
    height = 0.7 + models.ngroups * (0.9 + 0.32 * means["method"].nunique())
    figure = Figure((9, height), layout="constrained")
    panels = figure.subplots(models.ngroups, 2, squeeze=False, sharey="row")
    for (left, right), ((architecture, hedges), rows) in zip(panels, models, strict=True):
        arms = rows.drop_duplicates("method")
        place = pd.Series(range(len(arms)), arms["method"])
        for offset, (polarity, colour) in zip((-0.14, 0.14), _POLARITY_COLOURS.items(), strict=True):
            shown = rows[rows["polarity"] == polarity]
            _points(left, shown["method"].map(place) + offset, shown, "auc", colour, f"{polarity} outputs")
        paired = _where(results.comparisons, architecture=architecture, hedges=hedges, control="complement")
        right.axvline(0, color=_GREY, linewidth=1)
        _points(right, paired["method"].map(place), paired, "difference", "black")
        left.set_yticks(place, [method_title(arm) for arm in arms.itertuples()])
        left.set(
            title=results.model_title(arms.iloc[0]), xlabel="Mean test AUC", ylim=(len(arms) - 0.5, -0.5)
        )
        right.set(xlabel="Paired difference from the complement, all outputs")
        for axes in left, right:
            axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    _legend(figure, panels[0, 0])
    return figure


def auc_by_mu(results: Results, architecture: str) -> Figure:
    """The paper's Figs. 2 and 3, for the first hedge policy."""
    rows = _where(
        results.summary, architecture=architecture, split="test", hedges=results.summary["hedges"].iloc[0]
    )
    figure, panels = _panels(["mean", *results.findings])
    for finding, axes in panels.items():
        for polarity, colour in _POLARITY_COLOURS.items():
            name = "A" if polarity == "affirmed" else "no A"
            shown = _where(rows, finding=finding, polarity=polarity)
            sweep = shown[shown["mu"].notna()].sort_values("mu")
            axes.plot(sweep["mu"], sweep["auc"], "o-", color=colour, markersize=3, label=f"{name}, modifier")
            axes.fill_between(
                sweep["mu"], sweep["ci_low"], sweep["ci_high"], color=colour, alpha=0.1, linewidth=0
            )
            same = " (and 1 − p(A))" * (polarity == "affirmed")
            for auc in _where(shown, method="baseline")["auc"].dropna():
                axes.axhline(auc, color=colour, linestyle="--", linewidth=1, label=f"{name}, baseline{same}")
        for mu in rows.loc[rows["selected"], "mu"].dropna().unique():
            axes.axvline(mu, color=_GREY, linestyle=":", linewidth=1, label="µ chosen on validation")
        if _where(rows, finding=finding)["auc"].isna().all():
            axes.text(
                0.5, 0.5, "a class is missing\nin the test split", ha="center", transform=axes.transAxes
            )
        axes.set(xlabel="µ", ylabel="Test AUC", xlim=(0, 1))
    _legend(figure, panels["mean"])
    return figure


def learning_curves(results: Results, architecture: str) -> Figure:
    """A line for each run. A dot marks the epoch that was kept."""
    curves = in_method_order(_where(results.learning_curves, architecture=architecture))
    figure = Figure((9, 3.8), layout="constrained")
    loss, auc = figure.subplots(1, 2)
    runs = curves.groupby(["method", "mu", "hedges", "seed", "fold"], dropna=False, sort=False)
    for (method, mu, *_), run in runs:
        colour = mpl.colormaps["Blues"](0.25 + 0.75 * mu) if method == "modifier" else _METHOD_COLOURS[method]
        style = {"color": colour, "linewidth": 1.2 if runs.ngroups < 30 else 0.4}
        label = "modifier (darker: higher µ)" if method == "modifier" else METHOD_TITLES[method]
        loss.plot(run["epoch"], run["loss"], **style, label=label, marker="." if len(run) == 1 else None)
        auc.plot(
            run["epoch"], run["validation_auc"], "o-", **style, markersize=3, markevery=list(run["kept"])
        )
    loss.set(xlabel="Epoch", ylabel="Training loss (each method's own)")
    auc.set(xlabel="Epoch", ylabel="Mean validation AUC")
    for axes in loss, auc:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    _legend(figure, loss)
    return figure


def calibration(results: Results, architecture: str) -> Figure:
    """Of the run that is best on validation; in cross-validation, each tenth is averaged over the folds."""
    bins = _where(results.best_runs(results.reliability), architecture=architecture)
    figure, panels = _panels(results.findings)
    for finding, axes in panels.items():
        own = _where(bins, finding=finding)
        shown = own[["predicted", "observed"]].groupby(own.groupby("fold").cumcount()).mean()
        top = 1.05 * shown.max(axis=None)
        axes.plot([0, top], [0, top], color=_GREY, linestyle="--", linewidth=1)
        axes.plot(shown["predicted"], shown["observed"], "o-", color=_BLUE, markersize=3, linewidth=1)
        axes.set(xlabel="Calibrated probability", ylabel="Share with the finding")
    return figure


_BY_ARCHITECTURE = {"auc_by_mu": auc_by_mu, "learning_curves": learning_curves, "calibration": calibration}


def _where(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    return table[np.logical_and.reduce([table[column] == value for column, value in values.items()])]


def _panels(findings: list[str]) -> tuple[Figure, dict[str, Axes]]:
    columns = len(findings) if len(findings) <= 4 else 3
    rows = ceil(len(findings) / columns)
    figure = Figure((max(7, 2.6 * columns + 1), 0.7 + 2.5 * rows), layout="constrained")
    titles = ["Mean over findings" if finding == "mean" else output_title(finding) for finding in findings]
    panels = [figure.add_subplot(rows, columns, place + 1, title=title) for place, title in enumerate(titles)]
    return figure, dict(zip(findings, panels, strict=True))


def _points(
    axes: Axes, places: pd.Series, rows: pd.DataFrame, value: str, colour: str, label: str = ""
) -> None:
    axes.hlines(places, rows["ci_low"], rows["ci_high"], color=colour, linewidth=1.2)
    axes.plot(rows[value], places, "o", color=colour, markersize=4, label=label)


def _legend(figure: Figure, axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    distinct = dict(zip(labels, handles, strict=True))
    if distinct:
        legend = figure.legend(
            distinct.values(), distinct, loc="outside lower center", ncols=min(len(distinct), 6)
        )
        for line in legend.get_lines():
            line.set_linewidth(1.2)
