"""Calibration and rule-out thresholds, chosen on validation and measured on test."""

import numpy as np
import pandas as pd

from ruleout.evaluation.operating_point import OperatingPoint, load_operating_points, save_operating_points
from ruleout.evaluation.rule_out import is_present, one_for_each_patient, performance, reliability
from ruleout.study.job import Job
from ruleout.study.outcomes import read_outcomes
from ruleout.tables import results, schemas
from ruleout.training.run import Run
from ruleout.vocabulary import Split


def thresholds(job: Job) -> None:
    outcomes = read_outcomes(job)
    exams = {key: one_for_each_patient(cases) for key, cases in outcomes.cases.items()}
    levels = job.settings["sensitivity"], job.settings["confidence"]

    def observed(run: Run, split: Split, column: int) -> tuple[np.ndarray, np.ndarray]:
        chosen, grades = exams[run.fold, split], outcomes.cases[run.fold, split].grades
        return outcomes.scores[run, split][chosen, 0, column], is_present(grades[chosen, column])

    rows, bins, decisions = [], [], []
    for run in outcomes.trained_runs:
        folder = outcomes.folder(run).path
        if (
            Split.VALIDATION in outcomes.splits
        ):  # else the runs are another study's, and keep their thresholds
            fitted = {
                finding: OperatingPoint.fit(*observed(run, Split.VALIDATION, column), *levels)
                for column, finding in enumerate(outcomes.findings)
            }
            save_operating_points(fitted, folder)
        for column, (finding, point) in enumerate(load_operating_points(folder).items()):
            names = {**outcomes.columns(run), "finding": finding}
            scores, present = observed(run, Split.TEST, column)
            rows.append(names | performance(point, scores, present))
            bins.append(reliability(point.probability(scores), present).assign(**names))
            every = outcomes.scores[run, Split.TEST][:, 0, column]
            images = outcomes.cases[run.fold, Split.TEST].images[["image_id"]]
            decisions.append(images.assign(run=run.name, finding=finding, **point.decide(every)))
    results.write(results.RULE_OUT, pd.DataFrame(rows), job.output.rule_out, job.settings["description"])
    results.write(results.RELIABILITY, pd.concat(bins), job.output.reliability, job.settings["description"])
    schemas.DECISIONS.write(pd.concat(decisions), job.output.exams)
