from pathlib import Path

import pytest

from ruleout import datasets
from ruleout.errors import RuleoutError

TEXT = "INDICATION: Cough.\n\nFINDINGS: Clear."


def citation(number, findings, *images):
    sections = '<AbstractText Label="INDICATION">Cough.</AbstractText>'
    sections += f'<AbstractText Label="FINDINGS">{findings}</AbstractText>'
    listed = "".join(f'<parentImage id="{image}"/>' for image in images)
    return f'<eCitation><uId id="CXR{number}"/>{sections}{listed}</eCitation>'


REPORTS = {
    "ecgen-radiology/1.xml": citation(1, "Clear.", "CXR1_1_IM-0001-3001"),
    "ecgen-radiology/2.xml": citation(2, "Clear.", "CXR2_IM-0002-1001"),
    "ecgen-radiology/3.xml": citation(3, "Clear."),
    "ecgen-radiology/4.xml": citation(4, ""),
}


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize(
    ("archive", "image"), [("NLMCXR_png", "CXR1_1_IM-0001-3001.png"), ("NLMCXR_dcm", "1/1_IM-0001-3001.dcm")]
)
def test_the_publishers_files(write, tgz, load, reasons, tmp_path, packed, archive, image):
    for name, files in {"NLMCXR_reports": REPORTS, archive: {f"./{image}": "pixels"}}.items():
        for path, content in ({f"{name}.tgz": tgz(files)} if packed else files).items():
            write(f"openi/{path}", content)
    dataset = load("openi", path=tmp_path / "openi")
    (row,) = dataset.manifest.itertuples()
    assert (row.image_id, row.report_id, row.patient_id, row.view) == (
        "CXR1_IM-0001-3001",
        "CXR1",
        "CXR1",
        "unknown",
    )
    assert Path(row.path).read_text() == "pixels"
    assert dataset.reports.to_numpy().tolist() == [["CXR1", TEXT]]
    assert reasons(dataset) == {
        "CXR2_IM-0002-1001": (datasets.FILE_MISSING, True),
        "CXR3": ("report has no image", False),
        "CXR4": ("report has no findings or impression", False),
    }


def test_the_kaggle_layout(write, load, tmp_path):
    write("k/indiana_reports.csv", "uid,indication,findings,impression\n1,Cough.,Clear.,\n")
    write(
        "k/indiana_projections.csv",
        "uid,filename,projection\n1,1_IM-1-1.dcm.png,Frontal\n1,1_IM-1-2.dcm.png,Lateral\n",
    )
    write("k/images/images_normalized/1_IM-1-1.dcm.png")
    dataset = load("openi", path=tmp_path / "k")
    assert dataset.manifest["view"].tolist() == ["frontal"]
    assert dataset.reports.to_numpy().tolist() == [["CXR1", TEXT]]
    assert dataset.excluded["fault"].tolist() == [False]


def test_a_folder_that_lacks_a_half_is_refused(write, tgz, load, tmp_path):
    with pytest.raises(RuleoutError, match="no Open-i reports"):
        load("openi", path=tmp_path)
    write("NLMCXR_reports.tgz", tgz(REPORTS))
    with pytest.raises(RuleoutError, match="no Open-i images"):
        load("openi", path=tmp_path)


def test_sources_are_the_top_of_a_tree_without_the_studys_own_output(write, tmp_path):
    table = write("indiana_reports.csv")
    write("results/study/report.html")
    for number in range(400):
        write(f"images/{number}.png")
    assert datasets.sources({"kind": "openi", "path": str(tmp_path)}) == [
        tmp_path,
        tmp_path / "images",
        table,
    ]
    assert datasets.sources({"kind": "simulated"}) == []


def test_the_public_part(load, shared):
    dataset = load("openi", path=shared / "data/openi")
    assert dataset.manifest["view"].value_counts().to_dict() == {"frontal": 3035, "lateral": 300}
    assert set(dataset.gold["state"]) == {"affirmed", "no_mention"}
    assert dataset.excluded["fault"].sum() < 0.01 * len(dataset.manifest)
