import numpy as np
import pandas as pd
import pytest

from ruleout.evaluation.auc import PooledScorer, run_aucs
from ruleout.evaluation.outcomes import Outcomes
from ruleout.evaluation.references import unambiguous
from ruleout.folders import RunFolder
from ruleout.tables import schemas
from ruleout.training.run import Run
from ruleout.vocabulary import Split

CERTAINTIES = ["definite", "denial", "likely", None]


@pytest.fixture
def outcomes(tmp_path):
    """Two folds. µ = 0.1 is best on fold 0's validation split, though wrong on every test image."""
    ids = [f"i{number:02}" for number in range(16)]
    splits = ["test", "validation"]
    cohort = pd.DataFrame(
        {"image_id": i, "report_id": i, "patient_id": i, "fold": fold, "split": splits[(n // 8 + fold) % 2]}
        for fold in range(2)
        for n, i in enumerate(ids)
    )
    certainty = {"common": dict(zip(ids, CERTAINTIES * 4, strict=True)), "rare": dict.fromkeys(ids, "denial")}
    labels = pd.DataFrame(
        {"report_id": i, "finding": f, "certainty": c} for f in certainty for i, c in certainty[f].items()
    )
    rows = []
    for method, mu in ("baseline", None), ("modifier", 0.1), ("modifier", 0.9):
        for fold in range(2):
            run = Run("net", method, mu, fold=fold)
            RunFolder(tmp_path / "runs" / run.name).finish(
                {"kept": {"validation_auc": 0.9 if mu == (0.1, 0.9)[fold] else 0.6}}
            )
            for image in cohort[cohort["fold"] == fold].itertuples():
                right = {"definite": 0.2, "denial": 0.1, "likely": 0.0, None: 0.25}[
                    certainty["common"][image.image_id]
                ]
                score = (0.3 - right if mu == 0.1 else right) + 0.01 + 0.5 * fold
                names = {"run": run.name, "split": image.split, "image_id": image.image_id}
                rows += [{**names, "finding": f, "score": score, "score_negated": 0.5} for f in certainty]
    files = [tmp_path / f"{name}.parquet" for name in ("cohort", "labels", "predictions")]
    tables = cohort, labels, pd.DataFrame(rows)
    for schema, table, file in zip(
        (schemas.COHORT, schemas.LABELS, schemas.PREDICTIONS), tables, files, strict=True
    ):
        schema.write(table, file)
    return Outcomes(files[0], files[1], files[2:], list(certainty), tmp_path)


def test_mu_is_chosen_on_each_folds_validation_split(outcomes):
    assert {arm.method: arm.mu_by_fold for arm in outcomes.chosen_arms}["modifier"] == (0.1, 0.9)


def test_only_unambiguous_cases_are_scored_and_a_missing_class_has_a_reason(outcomes):
    table = (
        run_aucs(outcomes, 100, 0.95)
        .query("split == 'test' and fold == 0")
        .set_index(["method", "finding", "polarity"])
        .sort_index()
    )
    assert table.loc[("baseline", "common", "affirmed"), ["auc", "n_pos", "n_neg"]].tolist() == [1, 2, 2]
    assert table.loc[("baseline", "common", "negated"), "auc"].item() == 0.5
    assert table.loc[("complement", "common", "negated"), "auc"].item() == 1
    rare = table.xs("rare", level="finding")
    assert np.isnan(rare["auc"]).all() and rare["why_empty"].str.endswith("is present").all()


def test_pooling_removes_the_offset_between_folds(outcomes):
    scorer = PooledScorer(outcomes, Split.TEST, 100, 0.95)
    (complement,) = (arm for arm in outcomes.arms if arm.method == "complement")
    assert scorer.score(complement, unambiguous(scorer.cases))[1].auc == 1
