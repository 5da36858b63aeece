"""The study's answer in plain words: does any method beat the controls?"""

from dataclasses import dataclass

import pandas as pd

from ruleout.evaluation.comparison import BETTER, UNCLEAR, WORSE
from ruleout.reporting.results import Results, in_method_order, method_title, with_interval

_CONTROLS = ("complement", "mask")
_RELATIONS = {BETTER: "better than", WORSE: "worse than", UNCLEAR: "no clear difference from"}


@dataclass(frozen=True)
class Answer:
    headline: str
    details: list[str]


def answers(results: Results) -> list[Answer]:
    """One for each architecture and hedge policy."""
    if results.comparisons.empty:
        return [
            Answer("Nothing can be compared: no finding is both affirmed and negated in the test split.", [])
        ]
    by_model = in_method_order(results.comparisons).groupby(["architecture", "hedges"], sort=False)
    return [answer_for(results.model_title(rows.iloc[0]), rows) for _, rows in by_model]


def answer_for(model: str, comparisons: pd.DataFrame) -> Answer:
    against = comparisons[comparisons["control"].isin(_CONTROLS) & (comparisons["method"] != "complement")]
    controls = [control for control in _CONTROLS if control in set(against["control"])]
    wins = (against["verdict"] == BETTER).groupby(against["method"]).transform("all")
    winners = list(dict.fromkeys(method_title(row) for row in against[wins].itertuples()))
    if winners:
        headline = f"Architecture {model}: clearly better than the controls: {'; '.join(winners)}."
    else:
        both = "both controls, complement and mask" if len(controls) > 1 else "the control, complement"
        headline = f"Architecture {model}: no method is clearly better than {both}."
    details = []
    for control in controls:
        rows = against[against["control"] == control]
        for verdict, relation in _RELATIONS.items():
            if names := [method_title(row) for row in rows[rows["verdict"] == verdict].itertuples()]:
                details.append(f"{relation.capitalize()} {control}: {'; '.join(names)}.")
    paper = comparisons[(comparisons["method"] == "modifier") & (comparisons["control"] == "baseline")]
    details += [
        f"The paper's own comparison ({method_title(row)}): {_RELATIONS[row.verdict]} the baseline, "
        f"at {with_interval(row.difference, row.ci_low, row.ci_high, '+')} in mean AUC."
        for row in paper.itertuples()
    ]
    return Answer(headline, details)
