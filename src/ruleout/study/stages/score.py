"""The AUC tables, and the comparison of methods."""

import pandas as pd

from ruleout.evaluation.auc import PooledScorer, run_aucs
from ruleout.evaluation.comparison import compare
from ruleout.evaluation.outcomes import Outcomes
from ruleout.evaluation.references import other_references, unambiguous
from ruleout.study.job import Job
from ruleout.study.outcomes import read_outcomes
from ruleout.tables import results, schemas
from ruleout.vocabulary import Split


def tables(job: Job) -> None:
    outcomes = read_outcomes(job)
    resampling = job.settings["draws"], job.settings["confidence"]
    made = {results.AUC: run_aucs(outcomes, *resampling), results.LEARNING_CURVES: _learning_curves(outcomes)}
    summaries = []
    for split in outcomes.splits:
        scorer = PooledScorer(outcomes, split, *resampling)
        means = {}
        for arm in dict.fromkeys([*outcomes.arms, *outcomes.chosen_arms]):
            rows, mean = scorer.score(arm, unambiguous(scorer.cases))
            selected = arm in outcomes.chosen_arms
            summaries.append(rows.assign(selected=selected, seeds=len(outcomes.seeds)))
            if selected and mean:
                means[arm] = mean
        if split == Split.TEST:
            made[results.COMPARISONS] = compare(means, scorer.bootstrap)
            made[results.BREAKDOWN] = _breakdown(job, scorer)
    made[results.SUMMARY] = pd.concat(summaries)
    for schema, table in made.items():
        results.write(schema, table, getattr(job.output, schema.name), job.settings["description"])


def _breakdown(job: Job, scorer: PooledScorer) -> pd.DataFrame:
    gold, truth = schemas.LABELS.read(job.input.gold), schemas.TRUTH.read(job.input.truth)
    parts = [
        scorer.score(arm, reference)[0].assign(cases=name)
        for name, reference in other_references(scorer.cases, scorer.outcomes.findings, gold, truth).items()
        for arm in scorer.outcomes.chosen_arms
    ]
    return pd.concat(parts) if parts else pd.DataFrame()


def _learning_curves(outcomes: Outcomes) -> pd.DataFrame:
    return pd.DataFrame(
        {**outcomes.columns(run), **epoch, "kept": epoch == record["kept"]}
        for run, record in outcomes.records.items()
        for epoch in record["history"]
    )
