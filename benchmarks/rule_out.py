"""Does a rule-out threshold keep its sensitivity as often as stated? Run it after `make demo`.

A demo model scores fresh simulated patients, who stand for the population. Thresholds are then chosen on
samples of the size of the demo's validation split, and each is held against the whole population.
"""

import tempfile
from pathlib import Path

import numpy as np
from tabulate import tabulate

from ruleout import datasets
from ruleout.evaluation.operating_point import safe_threshold
from ruleout.evaluation.rule_out import is_present
from ruleout.prediction import Predictor
from ruleout.tables.grades import grade_matrix
from ruleout.text.labeller import Labeller

RUN = Path("results/demo/runs/dilated_slim/baseline/seed0-fold0-ignore")
POPULATION, SAMPLE, REPEATS = 8000, 300, 4000


def main():
    predictor, random = Predictor(RUN), np.random.default_rng(0)
    findings = predictor.recipe.findings
    with tempfile.TemporaryDirectory() as folder:
        cohort = datasets.load(
            {"kind": "simulated", "patients": POPULATION, "seed": 1, "miss_rate": 0.2}, Path(folder)
        )
        exams = cohort.manifest.query("view != 'lateral'").drop_duplicates("patient_id")
        scores = predictor.predict(exams["path"])["score"].to_numpy(float).reshape(len(exams), -1)
    labels = Labeller(findings).label(cohort.reports).labels
    present = is_present(grade_matrix(labels, exams["report_id"], findings)) & ~np.isnan(scores)
    rows = []
    for column, finding in enumerate(findings):
        positives = scores[present[:, column], column]
        counts = random.binomial(SAMPLE, present[:, column].mean(), REPEATS)
        thresholds = [safe_threshold(random.choice(positives, count), 0.95, 0.95) for count in counts]
        sensitivities = np.array(
            [(positives >= threshold).mean() for threshold in thresholds if threshold is not None]
        )
        rows.append(
            (finding, len(sensitivities) / REPEATS, (sensitivities >= 0.95).mean(), sensitivities.mean())
        )
    headers = ["Finding", "Samples with a threshold", "Thresholds that keep 95%", "Mean sensitivity"]
    print(tabulate(rows, headers, "github", floatfmt=".3f"))


if __name__ == "__main__":
    main()
