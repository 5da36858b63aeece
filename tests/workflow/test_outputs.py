"""What a finished study holds, and what its runs can do."""

import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from sklearn.metrics import roc_auc_score

from benchmarks.mimic_tree import write_tree
from ruleout.cli import main
from ruleout.study.config import workflow_root


def assert_predict_repeats_the_study(project, run, tmp_path, *options):
    shutil.copytree(project.results / "runs" / run, tmp_path / "moved")
    paths = project.table("private/dataset/manifest").set_index("image_id")["path"]
    stored = project.table("private/rule_out").query("run == @run")
    stored = stored.sort_values("image_id", kind="stable").head(30)
    files = list(paths[stored["image_id"].unique()])
    assert main(["predict", str(tmp_path / "moved"), *files, "-o", str(tmp_path / "out.csv"), *options]) == 0
    predicted = pd.read_csv(tmp_path / "out.csv")
    for column in "score", "probability":
        assert predicted[column].to_numpy() == pytest.approx(stored[column].to_numpy(), abs=1e-4)
    assert list(predicted["ruled_out"]) == list(stored["ruled_out"])
    return predicted


def test_auc_table_agrees_with_the_predictions(finished):
    predictions = finished.table("private/predictions/dilated_slim/modifier-0.9/seed0-fold0-ignore")
    cases = predictions.merge(finished.table("private/cohort")).merge(finished.table("private/cohort_labels"))
    cases = cases.query("split == 'test' and finding == 'pneumothorax' and state in ['affirmed', 'negated']")
    aucs = finished.table("tables/auc").query(
        "split == 'test' and finding == 'pneumothorax' and polarity == 'negated'"
    )
    row = aucs.set_index("method").loc["modifier"]
    assert set(aucs["method"]) == {"baseline", "modifier", "complement"}
    assert row["auc"] == pytest.approx(roc_auc_score(cases["state"] == "negated", cases["score_negated"]))
    assert (
        row["n_pos"] == (cases["state"] == "negated").sum() and row["ci_low"] <= row["auc"] <= row["ci_high"]
    )


def test_the_report_counts_the_unreadable_image(finished):
    faults = finished.table("tables/exclusions").query("fault")
    page = (finished.results / "report.html").read_text()
    assert faults["count"].sum() == 1 and faults["reason"].item() in page
    assert (
        "do not cover training noise" in page
        and "http" not in page.replace("http-equiv", "").split("<img")[0]
    )


def test_patient_data_stays_in_private(finished):
    finished.run("--report", "snakemake.zip")
    with zipfile.ZipFile(finished.folder / "snakemake.zip") as report:
        report.extractall(finished.folder / "unpacked")
    holders = []
    for path in (path for path in finished.folder.rglob("*") if path.is_file()):
        content = pd.read_parquet(path).to_csv().encode() if path.suffix == ".parquet" else path.read_bytes()
        if finished.marker.encode() in content + str(path).encode():
            holders.append(path)
    private = finished.results / "private"
    assert private / "excluded.csv" in holders and private / "review.html" in holders
    assert [path for path in holders if private not in path.parents] == []
    assert private.stat().st_mode & 0o077 == 0


def test_predict_gives_the_stored_scores_and_heat_maps(finished, tmp_path):
    run = "dilated_slim/modifier-0.9/seed0-fold0-ignore"
    predicted = assert_predict_repeats_the_study(
        finished, run, tmp_path, "--heat-maps", str(tmp_path / "maps")
    )
    assert predicted["ruled_out"].any() and len(list((tmp_path / "maps").iterdir())) == len(predicted)


def test_predict_flags_what_it_must_not_rule_out(finished, tmp_path):
    lateral = finished.table("private/dataset/manifest").query("view == 'lateral'")["path"].iloc[0]
    Image.fromarray(np.random.default_rng(0).integers(256, size=(200, 200), dtype=np.uint8)).save(
        tmp_path / "noise.png"
    )
    (tmp_path / "broken.dcm").write_text("no image")
    files = [lateral, *(str(tmp_path / name) for name in ("noise.png", "broken.dcm", "absent.jpg"))]
    run = finished.results / "runs/dilated_slim/baseline/seed0-fold0-ignore"
    assert main(["predict", str(run), *files, "-o", str(tmp_path / "out.parquet")]) == 0
    table = pd.read_parquet(tmp_path / "out.parquet")
    assert len(table) == 12 and table["flag"].notna().all()
    assert table["probability"].isna().all() and not table["ruled_out"].any()


def test_external_validation_trains_nothing_and_keeps_the_thresholds(finished, second_hospital, tmp_path):
    external = finished.copy_to(tmp_path / "copy").with_config(
        study="second", dataset=second_hospital, trained_study="hospital"
    )
    external.run()
    assert not (external.results / "runs").exists()
    assert set(external.table("tables/auc")["split"]) == {"test"}
    assert external.table("tables/cohort")["patients"].max() >= 99
    assert external.table("tables/rule_out")["threshold"].equals(
        finished.table("tables/rule_out")["threshold"]
    )


def test_frozen_heads_with_folds_seeds_and_hedge_policies(finished, tmp_path):
    from transformers import Dinov2Config, Dinov2Model

    torch.manual_seed(0)
    tiny = Dinov2Config(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, image_size=64, patch_size=16
    )
    Dinov2Model(tiny).save_pretrained(tmp_path / "backbone")
    (tmp_path / "backbone/preprocessor_config.json").write_text(
        '{"image_mean": [0.5, 0.5, 0.5], "image_std": [1, 1, 1]}'
    )
    project = finished.copy_to(tmp_path / "copy").with_config(
        architectures=["frozen"],
        networks={"frozen": {"size": 64, "weights": str(tmp_path / "backbone"), "layers": [1, 2]}},
        methods=["modifier", "three_way"],
        mu=[0.5, 0.9],
        seeds=[0, 1],
        hedges=["ignore", "soft"],
        cohort={"folds": 3},
    )
    project.run()
    (tmp_path / "backbone/model.safetensors").write_text("overwritten in place")
    counts = project.table("tables/cohort").query("fold == 0 and finding == 'pneumothorax'")
    pooled = project.table("tables/summary").query(
        "split == 'test' and finding == 'pneumothorax' and polarity == 'affirmed'"
    )
    assert set(pooled["n_pos"]) == {counts["affirmed"].sum()} and set(pooled["seeds"]) == {2}
    assert len(list(project.results.glob("runs/frozen/*/*/run.json"))) == 4 * 2 * 2 * 3
    run = "frozen/three_way/seed1-fold2-soft"
    assert_predict_repeats_the_study(project, run, tmp_path, "--heat-maps", str(tmp_path / "maps"))


def test_a_wheel_runs_the_workflow_in_an_empty_folder_without_torch_or_spacy(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=workflow_root(), check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    for heavy in "torch", "spacy":
        (tmp_path / f"installed/{heavy}.py").write_text("raise RuntimeError('too slow for a dry run')")
    (tmp_path / "empty").mkdir()
    planned = subprocess.run(
        [sys.executable, "-m", "ruleout", "study", "-n"],
        cwd=tmp_path / "empty",
        env={"PYTHONPATH": str(tmp_path / "installed"), "HOME": str(tmp_path), "PATH": "/usr/bin:/bin"},
        capture_output=True,
        text=True,
    )
    assert planned.returncode == 0, planned.stderr
    assert "results/demo/report.html" in planned.stdout and "installed/ruleout/_workflow" in planned.stdout


def test_a_finding_that_no_report_mentions_gives_empty_aucs_with_the_reason(finished, tmp_path):
    project = finished.copy_to(tmp_path / "copy").with_config(
        findings=["hiatal_hernia"], methods=["baseline"]
    )
    project.run()
    aucs = project.table("tables/auc")
    assert aucs["auc"].isna().all() and aucs["why_empty"].notna().all()
    assert "Nothing can be compared" in (project.results / "report.html").read_text()


def test_mimic_with_its_published_labels_and_split_stands_beside_the_paper(finished, tmp_path):
    write_tree(tmp_path / "mimic", reports=300)
    dataset = {"kind": "mimic", "path": str(tmp_path / "mimic"), "labels": "chexpert"}
    config = {**finished.config, "dataset": dataset, "cohort": {"split": "official"}, "methods": ["baseline"]}
    project = replace(finished, folder=tmp_path, config=config)
    project.run("paper_tables")
    published = pd.read_csv(tmp_path / "mimic/mimic-cxr-2.0.0-split.csv.gz").merge(
        pd.read_csv(tmp_path / "mimic/mimic-cxr-2.0.0-chexpert.csv.gz")
    )
    used = published[published["dicom_id"].isin(project.table("private/cohort")["image_id"])]
    table2 = pd.read_csv(project.results / "tables/table2.csv", index_col="Split")["No pneumothorax"]
    assert table2["Training"] == len(used.query("split == 'train' and Pneumothorax == 0")) > 0
    assert table2["Training, in the paper"] == 107_750
