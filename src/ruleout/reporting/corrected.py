"""The paper's Fig. 4: negated findings that the baseline calls wrongly and the modifiers rightly."""

from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from ruleout.evaluation.outcomes import Outcomes
from ruleout.reporting.html import embedded, render
from ruleout.reporting.results import output_title
from ruleout.review.highlight import highlight, stylesheet
from ruleout.tables.grades import AFFIRMED, NEGATED
from ruleout.vocabulary import Split

_EXAMPLES = 3


@dataclass(frozen=True)
class Corrected:
    """For one architecture and finding. An image is called negated if its "no A" is at least one half."""

    title: str
    finding: str
    corrected: int  # of the negated images
    spoiled: int  # affirmed images that only the modifiers call negated
    examples: pd.DataFrame  # rows of COHORT, with the outputs `before` and `after`


def corrected_cases(outcomes: Outcomes) -> list[Corrected]:
    """From the first seed and fold, at the chosen µ."""
    cases, groups = outcomes.cases[0, Split.TEST], []
    for run in (arm.run(outcomes.seeds[0], 0) for arm in outcomes.chosen_arms if arm.method == "modifier"):
        baseline = replace(run, method="baseline", mu=None)
        for column, finding in enumerate(outcomes.findings):
            before, after = (outcomes.scores[r, Split.TEST][:, 1, column] for r in (baseline, run))
            turned, grades = (before < 0.5) & (after >= 0.5), cases.grades[:, column]
            images = cases.images.assign(before=before, after=after, gain=after - before)[
                turned & (grades == NEGATED)
            ]
            title = f"{output_title(finding, 'negated')}: {run.name}"
            spoiled = int((turned & (grades == AFFIRMED)).sum())
            groups.append(Corrected(title, finding, len(images), spoiled, images.nlargest(_EXAMPLES, "gain")))
    return groups


def render_cases(
    groups: list[Corrected],
    reports: pd.DataFrame,
    mentions: pd.DataFrame,
    shards: list[Path],
    provenance: str,
) -> str:
    texts = reports.set_index("report_id")["text"]

    def picture(example: Any) -> str:
        png = BytesIO()
        Image.fromarray(np.load(shards[example.shard], mmap_mode="r")[example.row]).save(png, "PNG")
        return embedded(png.getvalue())

    def report(example: Any, finding: str) -> str:
        own = (mentions["report_id"] == example.report_id) & (mentions["finding"] == finding)
        return highlight(texts[example.report_id], mentions[own])

    return render(
        "corrected.html",
        groups=groups,
        picture=picture,
        report=report,
        provenance=provenance,
        style=stylesheet(),
    )
