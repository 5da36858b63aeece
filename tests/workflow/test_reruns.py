"""What a change reruns, and that a rerun loses nothing."""

import shutil

import pandas as pd
import pytest

BASELINE = "dilated_slim/baseline/seed0-fold0-ignore"
BEFORE_TRAINING = {"dataset", "label", "pack", "cohort"}


def test_a_second_run_does_nothing(finished):
    assert not finished.with_config(compute={"threads": 2, "max_hours": 1}).planned()


def test_one_more_mu_trains_one_more_model(finished):
    planned = finished.with_config(mu=[0.5, 0.9]).planned()
    assert planned["train"] == 1 and not BEFORE_TRAINING & set(planned)


@pytest.mark.parametrize(
    ("source", "reruns", "spares"),
    [
        ("text/languages/en/lexicon.yaml", "label", {"dataset", "pack"}),
        ("training/losses.py", "train", BEFORE_TRAINING),
        ("reporting/figures.py", "figures", {*BEFORE_TRAINING, "train", "score"}),
        ("images/pack.py", "pack", {"dataset", "label"}),
    ],
)
def test_an_edit_reruns_its_own_stage(finished, source, reruns, spares):
    with finished.edited(source):
        planned = finished.planned()
    assert reruns in planned and not spares & set(planned)


def test_a_mistyped_key_stops_before_any_job(finished):
    output = finished.with_config(training={"epoch": 3}).run(succeeds=False)
    assert "training.epoch" in output and "Traceback" not in output and "Building DAG" not in output


def test_check_says_what_would_be_trained_again_and_why(finished):
    output = finished.with_config(loss={"modifier": {"sigma": 0.1}}, seeds=[0, 1]).ruleout(
        "check", "study.yaml"
    )
    assert "200 patients" in output and "1 finished and current" in output and "2 not trained yet" in output
    assert "loss.sigma was 0.05 and is 0.1" in output and finished.marker not in output


def test_reruns_destroy_no_model_and_move_no_patient(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy")
    target, run = (
        f"results/hospital/private/predictions/{BASELINE}.parquet",
        project.results / "runs" / BASELINE,
    )
    weights, cohort = (run / "weights.pt").read_bytes(), project.table("private/cohort")

    def set_aside():
        return [path.read_bytes() for path in (project.results / "superseded").rglob("weights.pt")]

    assert "not finite" in project.with_config(training={"learning_rate": 1e30}).run(target, succeeds=False)
    assert set_aside() == [weights]

    corrected = cohort["report_id"].drop_duplicates()[:60]
    corrections = pd.DataFrame({"report_id": corrected, "finding": "pneumothorax", "state": "affirmed"})
    corrections.to_csv(tmp_path / "corrections.csv", index=False)
    project.with_config(labels={"corrections": str(tmp_path / "corrections.csv")}).run(target)
    labels = project.table("private/cohort_labels").merge(corrections[["report_id", "finding"]])
    assert list(labels["state"]) == ["affirmed"] * 60
    assert project.table("private/cohort").equals(cohort)
    assert set_aside() == [weights] and (run / "weights.pt").read_bytes() != weights

    project.run(target)
    assert (run / "weights.pt").read_bytes() == weights
    assert "0 to train" in (project.results / f"logs/train/{BASELINE}.log").read_text()


def test_a_sweep_side_by_side_trains_only_what_is_new_and_gives_the_same_models(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy").with_config(compute={"side_by_side": 2})
    log = project.results / "logs/train/dilated_slim/seed0-fold0-ignore.log"
    shutil.rmtree(project.results / "runs")
    project.run("--until", "score")
    assert "2 to train" in log.read_text()
    assert project.table("tables/auc").equals(finished.table("tables/auc"))

    project.with_config(mu=[0.5, 0.9]).run("--until", "score")
    assert "1 to train, 2 finished" in log.read_text()
    assert set(project.table("tables/auc")["mu"].dropna()) == {0.5, 0.9}
