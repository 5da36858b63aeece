import base64
import json
import subprocess
import sys
import zipfile

import pytest
from pydicom import uid

from ruleout.datasets.reports import read_reports
from ruleout.errors import RuleoutError


def oru(*results, accession="A1", status="F", time="20240101120000", kind="ORU^R01"):
    request = ["OBR", "1", "", "F1", *[""] * 14, accession, "", "", "", time, "", "", status]
    segments = [f"MSH|^~\\&|RIS||||{time}||{kind}|1|P|2.5", "PID|||007^^^H~X9", "|".join(request)]
    return "\r".join([*segments, *(f"OBX|1|{result}" for result in results)]) + "\r"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def fhir(**elements):
    return {"resourceType": "DiagnosticReport", "id": "r1", "status": "final", **elements}


def item(name, **content):
    return {"RelationshipType": "CONTAINS", "ConceptNameCodeSequence": [{"CodeMeaning": name}], **content}


@pytest.fixture
def structured_report(dicom):
    def make(*items, title="Report", **tags):
        root = {"ConceptNameCodeSequence": [{"CodeMeaning": title}], "ContentSequence": list(items)}
        return dicom(SOPClassUID=uid.BasicTextSRStorage, Modality="SR", AccessionNumber="A1", **root, **tags)

    return make


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (
            ["TX|CXR||No~effusion \\T\\ no\\.br\\mass \\X41\\ & 5^2.", "TX|CXR||", "TX|CXR||End."],
            "No\neffusion & no\nmass A & 5^2.\n\nEnd.",
        ),
        (["TX|1&GDT||Clear.", "TX|1&IMP||Normal."], "FINDINGS: Clear.\n\nIMPRESSION: Normal."),
        (["TX|||First\nsecond."], "First\nsecond."),
        (["TX|||Kept.", "TX|||Deleted.||||||D", "ST|^Series UID||1.2.3.4"], "Kept."),
        ([f"ED|||^text^html^Base64^{encoded('<p>No <b>mass</b>.</p>')}"], "No mass."),
        (["FT|||{\\E\\rtf1 No mass.\\E\\par}"], "No mass."),
    ],
)
def test_hl7_text(texts, results, expected):
    assert texts("m.hl7", oru(*results)) == {"A1": expected}


@pytest.mark.parametrize(
    "dress",
    [str, lambda m: m.replace("\r", "\r\n"), lambda m: f"\x0b{m}\x1c\r", lambda m: m.replace("|", "#")],
)
def test_an_hl7_stream_gives_the_latest_version_with_its_addendum(write, reasons, dress):
    stream = [
        oru("TX|||Corrected.", status="C", time="202401011400"),
        oru("TX|||First."),
        oru("TX|||More.", status="A", time="20240102"),
        oru("TX|||An order.", accession="A2", kind="ORM^O01"),
        oru("TX|||Wrong patient.", accession="A3"),
        oru(accession="A3", status="X", time="20240103"),
        oru("ED|||^application^pdf^Base64^JVBERg==", accession="A4"),
    ]
    read = read_reports(write("feed.txt", "".join(map(dress, stream))))
    assert read.reports.iloc[:, :3].to_numpy().tolist() == [["A1", "Corrected.\n\nADDENDUM: More.", "007"]]
    assert reasons(read) == {
        "A3": ("report was cancelled", False),
        "A4": ("report is a scan, a PDF or a link", False),
    }


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({"conclusion": "No mass."}, "IMPRESSION: No mass."),
        ({"conclusion": "No mass.", "text": {"div": "<div>Clear.<br/>No mass.</div>"}}, "Clear.\nNo mass."),
        (
            {
                "conclusion": "Normal.",
                "presentedForm": [{"contentType": "text/plain", "data": encoded("Clear.")}],
            },
            "Clear.\n\nIMPRESSION: Normal.",
        ),
        (
            {
                "result": [{"reference": "#o"}],
                "contained": [{"id": "o", "code": {"text": "Findings"}, "valueString": "Clear."}],
            },
            "FINDINGS: Clear.",
        ),
        ({"presentedForm": [{"contentType": "application/pdf", "data": encoded("%PDF")}]}, None),
        ({"conclusion": "No mass.", "status": "entered-in-error"}, None),
        ({"presentedForm": "of another shape"}, None),
    ],
)
def test_fhir_text(texts, elements, expected):
    assert texts("r.json", json.dumps(fhir(**elements), indent=1)).get("r1") == expected


def test_fhir_bundles_and_bulk_exports_agree(write, tmp_path):
    study = {
        "resourceType": "ImagingStudy",
        "id": "s",
        "identifier": [{"system": "urn:dicom:uid", "value": "urn:oid:1.2"}],
    }
    keys = {
        "identifier": [{"type": {"coding": [{"code": "ACSN"}]}, "value": "007"}],
        "subject": {"reference": "https://example.org/fhir/Patient/p1"},
        "imagingStudy": [{"reference": "ImagingStudy/s"}],
    }
    versions = [
        fhir(**keys, conclusion=text, meta={"versionId": n}) for n, text in [("10", "New."), ("9", "Old.")]
    ]
    bundle = {"resourceType": "Bundle", "entry": [{"resource": resource} for resource in (*versions, study)]}
    write("bulk/DiagnosticReport.ndjson", "\n".join(map(json.dumps, versions)))
    write("bulk/ImagingStudy.ndjson", json.dumps(study))
    for path in write("bundle.json", json.dumps(bundle)), tmp_path / "bulk":
        assert read_reports(path).reports.to_numpy().tolist() == [
            ["007", "IMPRESSION: New.", "p1", "007", "1.2"]
        ]


def test_structured_reports(write, structured_report, dicom, reasons, tmp_path):
    text = item("Finding", ValueType="TEXT", TextValue="Old fracture.")
    coded = item("Pneumothorax", ValueType="CODE", ConceptCodeSequence=[{"CodeMeaning": "Absent"}])
    history = item("History", ValueType="CONTAINER", ContentSequence=[text])
    findings = item("Findings", ValueType="CONTAINER", ContentSequence=[coded])
    write("sr/final", structured_report(history, findings, VerificationFlag="VERIFIED"))
    write("sr/draft", structured_report(text, VerificationFlag="UNVERIFIED"))
    write("sr/addendum", structured_report(text, title="Addendum"))
    write("sr/dose", structured_report(text, title="X-Ray Radiation Dose Report"))
    write("sr/image", dicom(Rows=2))
    write("sr/cut", structured_report(history, findings)[:-9])
    read = read_reports(tmp_path / "sr")
    assert read.reports["text"].tolist() == [
        "HISTORY: Old fracture.\n\nFINDINGS: Pneumothorax: Absent.\n\nADDENDUM: FINDING: Old fracture."
    ]
    assert reasons(read) == {"cut": ("report is unreadable", True)}


def test_a_folder_and_its_archives_agree(write, tgz, reasons, tmp_path):
    files = {
        "007.txt": "Café.".encode("cp1252"),
        "a/report.txt": "First.",
        "b/report.TXT": "Second.",
        "c.html": "<html><title>Mass</title><p>Third &amp; last.</p>",
        "broken.txt": b"\0" * 99,
        "scan.pdf": "%PDF",
        "._007.txt": "clutter",
        "image.png": "pixels",
    }
    with zipfile.ZipFile(tmp_path / "r.zip", "w") as archive:
        for name, content in files.items():
            archive.write(write(f"r/{name}", content), name)
    (tmp_path / "r/a/loop").symlink_to(tmp_path / "r")
    for path in tmp_path / "r", tmp_path / "r.zip", write("r.tgz", tgz(files)):
        read = read_reports(path)
        found = dict(read.reports[["report_id", "text"]].to_numpy())
        assert found == {"007": "Café.", "a/report": "First.", "b/report": "Second.", "c": "Third & last."}
        assert reasons(read) == {
            "broken.txt": ("report is unreadable", True),
            "scan.pdf": ("file is in no report format", False),
        }


def test_a_text_file_is_one_report_unless_it_is_a_table(texts):
    report = '"Portable" film, no mass.\nNo effusion, no edema.\n'
    assert texts("one.txt", report) == {"one": report}
    assert texts("two.txt", "report_id\ttext\n1\tClear.\n") == {"1": "Clear."}


def test_xml_resolves_no_entities(write, reasons):
    secret = write("secret", "SECRET")
    xml = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    xml += '<a><uId id="1"/><AbstractText Label="FINDINGS">&e;</AbstractText></a>'
    read = read_reports(write("1.xml", xml))
    assert read.reports.empty
    assert reasons(read) == {"1.xml": ("report is unreadable", True)}


def test_a_file_without_reports_is_refused(write, dicom):
    with pytest.raises(RuleoutError, match="No reports were found"):
        read_reports(write("image.dcm", dicom(Rows=2)))


def test_the_public_samples(shared):
    read = read_reports(shared / "data/report_formats")
    assert len(read.reports) == 4 and read.excluded.empty
    assert read.reports["text"].str.contains("IMPRESSION|CONCLUSION|FINDINGS").all()
    assert read.reports["study_uid"].notna().sum() == 3


def test_only_the_libraries_of_the_format_at_hand_are_imported(write):
    script = f"""
import sys, ruleout.datasets
assert "pandas" not in sys.modules
from ruleout.datasets.reports import read_reports
read_reports({str(write("r.txt", "Clear."))!r})
print(*{{"pydicom", "python_calamine", "striprtf"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
