import pytest

from ruleout.datasets import FILE_MISSING
from ruleout.datasets.table.join import DAMAGED
from ruleout.errors import RuleoutError

REPORTS = "accession,patient_id,text\n001,07,First.\n002,08,Second.\n"
IMAGES = "path,accession\na.png,001\nb.png,002\n"


@pytest.fixture
def own(write, load):
    def own(reports=REPORTS, images=IMAGES, **settings):
        for name in "abc":
            write(f"{name}.png")
        return load(
            "table", reports=write("reports.csv", reports), images=write("images.csv", images), **settings
        )

    return own


@pytest.fixture
def tree(write, load, dicom, tmp_path):
    def tree(reports, **files):
        for number, (name, tags) in enumerate(files.items(), 1):
            usual = {"Modality": "CR", "Rows": 2, "SOPInstanceUID": f"1.{number}", "PatientID": "07"}
            write(f"pacs/{name}", dicom(**usual | tags) if isinstance(tags, dict) else tags)
        return load("table", reports=reports, images=tmp_path / "pacs")

    return tree


def joined(dataset):
    return dataset.manifest[["image_id", "report_id", "patient_id"]].to_numpy().tolist()


def test_an_image_table(own, write, tmp_path):
    write("root/x/a.png")
    images = "Datei;Accession Number;View;Sex;Age;Split\nx\\a.png;001;AP erect;F;018M;val\n"
    dataset = own(images=images, image_columns={"path": "datei"}, image_root=tmp_path / "root")
    assert dataset.manifest.to_numpy().tolist() == [
        ["x/a.png", "001", "07", str(tmp_path / "root/x/a.png"), "ap", "female", 1.5, "validation"]
    ]
    assert dataset.reports.to_numpy().tolist() == [["001", "First."]]


def test_what_does_not_join_is_excluded_with_its_reason(own, reasons):
    reports = "report_id,accession,patient_id,status,text\n" + "".join(
        f"{row},Text.\n"
        for row in ["r1,1,p,F", "r2,,p,F", "r3,3,p,X", "r4,4,p,F", "r5,5,p,F", "r6,5,p,F", "r7,7,p,F"]
    )
    images = "image_id,path,accession,patient_id\nok,a.png,1,p\nblank,b.png,,p\ncancelled,c.png,3,p\n"
    images += "other,d.png,4,q\ntwo,e.png,5,p\nlone,f.png,6,p\nabsent,g.png,7,p\n"
    dataset = own(reports, images)
    assert joined(dataset) == [["ok", "r1", "p"]]
    assert reasons(dataset) == {
        "blank": ("image has no id to find its report by", True),
        "cancelled": ("its report was excluded", False),
        "other": ("image and report name different patients", True),
        "two": ("image matches several reports", True),
        "lone": ("image has no report", True),
        "absent": (FILE_MISSING, True),
        "r3": ("report was cancelled", False),
        **dict.fromkeys(["r2", "r5", "r6"], ("report has no image", True)),
    }


def test_keys_that_name_different_reports_join_neither(own, reasons):
    reports = "accession,study_uid,patient_id,text\n1,1.1,p,One.\n2,1.2,p,Two.\n"
    dataset = own(reports, "path,accession,study_uid\na.png,1,1.1\nb.png,2,1.1\n")
    assert reasons(dataset)["b.png"] == ("image matches several reports", True)


def test_in_a_partial_download_a_missing_partner_is_a_missing_file(own, reasons):
    dataset = own(images="path,accession\na.png,001\nb.png,003\n", partial=True)
    assert reasons(dataset) == dict.fromkeys(["002", "b.png"], (FILE_MISSING, True))


@pytest.mark.parametrize(
    ("original", "saved"), [("0042", "42"), ("42", "42.0"), ("1234567890123456789", "1234567890123450000")]
)
def test_spreadsheet_damage_is_named_and_never_forgiven(own, reasons, original, saved):
    dataset = own(REPORTS.replace("002", original), IMAGES.replace("002", saved), partial=True)
    assert reasons(dataset) == dict.fromkeys([original, "b.png"], (DAMAGED, True))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"images": "path,accession\na.png,1\nb.png,2\n"}, "No image has both .* spreadsheet"),
        ({"images": "path,accession,patient_id\na.png,001,7\n"}, "No image has both .* spreadsheet"),
        ({"images": "path,accession\n"}, "no images"),
        ({"images": "path,colour\na.png,red\n"}, "no column 'report_id', 'accession' or 'study_uid'"),
        ({"images": IMAGES + "a.png,002\n"}, "listed twice, with different values, in rows 2, 4"),
        ({"reports": "accession,text\n001,First.\n"}, "no patient ids"),
        ({"reports": "accession,status,text\n001,cancelled,First.\n"}, "No image has both .* cancelled"),
        ({"report_columns": {"patient_id": "pid"}}, "no column 'pid'"),
    ],
)
def test_what_cannot_be_used_is_refused(own, given, cause):
    with pytest.raises(RuleoutError, match=cause):
        own(**given)


def test_patients_can_come_from_one_side_or_from_the_studies(own):
    images = "path,accession,mrn\na.png,001,M1\n"
    assert joined(own(images=images, patient_ids="images")) == [["a.png", "001", "M1"]]
    assert joined(own(images=images, patient_ids="reports")) == [["a.png", "001", "07"]]
    assert joined(own("accession,text\n001,First.\n", one_study_per_patient=True)) == [
        ["a.png", "001", "001"]
    ]


def test_gold_must_join(own, write):
    assert own(gold=write("gold.csv", "accession,mass\n001,1\n")).gold["state"].tolist() == ["affirmed"]
    with pytest.raises(RuleoutError, match="spreadsheet has damaged 1 report ids"):
        own(gold=write("gold.csv", "accession,mass\n1,1\n"))
    with pytest.raises(RuleoutError, match="None of its report ids"):
        own(gold=write("gold.csv", "accession,mass\nx,1\n"))


def test_a_dicom_tree_joins_by_accession_or_study_uid(tree, write, reasons):
    reports = write(
        "r.csv", "report_id,accession,study_uid,text\nr1,001,,One.\nr2,,1.9,Two.\nr3,003,,A CT.\n"
    )
    files = {
        "a": {"AccessionNumber": "001", "ViewPosition": "PA", "PatientAge": "047Y"},
        "b.dcm": {"AccessionNumber": "", "StudyInstanceUID": "1.9"},
        "ct": {"AccessionNumber": "003", "Modality": "CT"},
        "knee": {"AccessionNumber": "004", "BodyPartExamined": "KNEE"},
        "report": {"Modality": "SR"},
        "z_copy": {"AccessionNumber": "001", "SOPInstanceUID": "1.1"},
        "cut.dcm": b"\0" * 128 + b"DICM",
        "notes.txt": b"Exported on Monday",
    }
    dataset = tree(reports, **files)
    assert joined(dataset) == [["1.1", "r1", "07"], ["1.2", "r2", "07"]]
    assert dataset.manifest.loc[0, ["view", "age"]].tolist() == ["pa", 47]
    assert reasons(dataset) == {
        "1.1": ("copy of another file", False),
        "1.3": ("another modality", False),
        "1.4": ("another body part", False),
        "cut.dcm": ("image is unreadable", True),
        "notes.txt": ("file is not DICOM", False),
    }
    again = tree(reports)
    assert again.manifest.equals(dataset.manifest) and again.excluded.equals(dataset.excluded)


def test_text_files_may_be_named_by_either_key_and_a_changed_image_is_read_again(tree, write):
    folder = write("texts/001.txt", "One.").parent
    write("texts/1.9.txt", "Two.")
    assert joined(tree(folder, a={"AccessionNumber": "001"})) == [["1.1", "001", "07"]]
    assert joined(tree(folder, a={"StudyInstanceUID": "1.9", "PatientID": "0008"})) == [
        ["1.1", "1.9", "0008"]
    ]


def test_one_uid_in_two_studies_is_refused(tree, write):
    with pytest.raises(RuleoutError, match="Duplicate image id"):
        tree(
            write("r.csv", REPORTS),
            a={"AccessionNumber": "001"},
            b={"AccessionNumber": "002", "SOPInstanceUID": "1.1"},
        )
