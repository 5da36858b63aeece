import runpy
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from ruleout import datasets
from ruleout.errors import RuleoutError

METADATA = "mimic-cxr-2.0.0-metadata.csv.gz"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mimic")
    runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/mimic_tree.py"))["write_tree"](folder, 20)
    return folder


@pytest.fixture
def root(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "physionet.org/files/mimic-cxr-jpg/2.1.0")


def test_one_root(load, root, tmp_path):
    dataset = load("mimic", path=tmp_path)
    listed = pd.read_csv(root / METADATA, dtype=str).sort_values("dicom_id")
    assert (
        dataset.manifest.iloc[:, :3].to_numpy().tolist()
        == listed[["dicom_id", "study_id", "subject_id"]].to_numpy().tolist()
    )
    views = listed["ViewPosition"].replace("LL", "LATERAL").str.lower().fillna("unknown")
    assert dataset.manifest["view"].tolist() == views.tolist()
    assert set(dataset.manifest["official_split"]) == {"train", "validation", "test"}
    assert dataset.reports["text"][0] == (root / "files/p10/p10000000/s50000000.txt").read_text()
    assert len(dataset.gold) == 20 * 13
    assert dataset.excluded.empty and dataset.labels.empty
    assert {root / METADATA, root / "files/p10"} <= set(
        datasets.sources({"kind": "mimic", "path": str(tmp_path)})
    )


@pytest.mark.parametrize("reports", ["mimic-cxr", "mimic-cxr-reports.zip"])
def test_reports_under_a_second_root_or_in_the_zip(load, root, tmp_path, reports):
    whole = load("mimic", path=root)
    with zipfile.ZipFile(tmp_path / "mimic-cxr-reports.zip", "w") as archive:
        for report in list(root.rglob("*.txt")):
            archive.write(report, report.relative_to(root))
            report.unlink()
        archive.extractall(tmp_path / "mimic-cxr")
    with pytest.raises(RuleoutError, match=r"Set dataset\.reports"):
        load("mimic", path=root)
    assert load("mimic", path=root, reports=tmp_path / reports).reports.equals(whole.reports)


def test_dicom_without_tables_takes_its_ids_from_the_folders(load, root):
    whole = load("mimic", path=root)
    for image in list(root.rglob("*.jpg")):
        shutil.copy(image, image.with_suffix(".dcm.gz"))
    manifest = load("mimic", path=root / "files", image_format="dicom").manifest
    assert manifest.iloc[:, :3].equals(whole.manifest.iloc[:, :3])
    assert manifest["path"].str.endswith(".dcm.gz").all() and set(manifest["view"]) == {"unknown"}


def test_resized_copies_in_one_folder_take_their_ids_from_the_tables(load, root, write, tmp_path):
    whole = load("mimic", path=root).manifest
    for image in root.rglob("*.jpg"):
        write(f"small/{image.stem}.png")
    manifest = load("mimic", path=tmp_path / "small", reports=root).manifest
    assert manifest.drop(columns="path").equals(whole.drop(columns="path"))
    assert manifest["path"].str.endswith(".png").all()


def test_a_partial_download_has_only_missing_files(load, root):
    whole = load("mimic", path=root).manifest
    shutil.rmtree(root / "files/p11")
    (root / "files/p10/p10000000/s50000000.txt").unlink()
    dataset = load("mimic", path=root)
    lost = whole["patient_id"].str.startswith("11") | (whole["report_id"] == "50000000")
    assert set(dataset.excluded["id"]) == set(whole["image_id"][lost])
    assert set(dataset.excluded.query("fault")["reason"]) == {datasets.FILE_MISSING}
    assert set(dataset.manifest["report_id"]) == set(dataset.reports["report_id"])


def test_an_unreadable_report_is_a_fault(load, root, reasons):
    (root / "files/p10/p10000000/s50000000.txt").write_bytes(b"\xff\xfe\xfa")
    assert reasons(load("mimic", path=root))["50000000"] == ("report is unreadable", True)


def test_published_labels(load, root):
    labels = load("mimic", path=root, labels="chexpert").labels
    codes = pd.read_csv(root / "mimic-cxr-2.0.0-chexpert.csv.gz")["Pleural Effusion"]
    negated = labels.query("finding == 'pleural_effusion'")["state"] == "negated"
    assert negated.any() and negated.tolist() == (codes == 0).tolist()
    with pytest.raises(RuleoutError, match=r"negbio\.csv\.gz was not found"):
        load("mimic", path=root, labels="negbio")


def test_a_study_under_two_patients_is_refused(load, root):
    (root / "files/p10/p10000000").rename(root / "files/p10/p10999999")
    with pytest.raises(RuleoutError, match="tables and folders disagree"):
        load("mimic", path=root)
