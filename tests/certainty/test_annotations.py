import json
import math
from collections import Counter

import pandas as pd
import pytest

from ruleout.certainty.annotations import read_annotations
from ruleout.certainty.annotations.reading import Reading
from ruleout.certainty.annotations.votes import fleiss_kappa, read_rulings, vote
from ruleout.certainty.corpus import Term
from ruleout.certainty.preannotations import tasks
from ruleout.errors import RuleoutError

TEXT = "A nodule, possibly cancer."
TERMS = (Term(2, 8, "observation", "definite"), Term(19, 25, "clinical_finding", "may_represent"))
SPANS = [vars(term) for term in TERMS]


def read(tmp_path, files, encoding="utf-8"):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (tmp_path / name).write_bytes(text.encode(encoding))
    return read_annotations([tmp_path / next(iter(files)).split("/")[0]])


def region(start, end, kind, name):
    return {"type": kind, "value": {"start": start, "end": end, "text": TEXT[start:end], kind: [name]}}


FORMATS = {
    "a report a line": {"a.jsonl": [{"id": 1, "text": TEXT, "spans": SPANS}]},
    "a term a line": {"a.jsonl": [{"id": n, "text": TEXT, **span} for n, span in enumerate(SPANS)]},
    "brat": {
        "brat/r.txt": TEXT,
        "brat/r.ann": "T1\tObservation 2 8\tnodule\r\nA1\tCertainty T1 Definite\r\n"
        "T2\tMayRepresent 19 21;22 25\tca cer\r\n#1\tAnnotatorNotes T1\tround\r\n",
    },
    "label studio": {
        "a.json": [
            [
                {"data": {"text": "Not opened yet."}, "annotations": []},
                {
                    "data": {"text": TEXT},
                    "annotations": [
                        {"completed_by": 7, "was_cancelled": True, "result": []},
                        {
                            "completed_by": {"id": 1},
                            "result": [
                                region(1, 8, "labels", "definite"),
                                region(1, 8, "choices", "observation"),
                                region(19, 25, "labels", "May represent"),
                            ],
                        },
                    ],
                },
            ]
        ]
    },
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_report(tmp_path, name, encoding):
    (report,) = vote(read(tmp_path, FORMATS[name], encoding), {}).reports
    assert (report.text, report.terms) == (TEXT, TERMS)


def test_medtxt_offsets_leave_out_all_tags(tmp_path):
    article = (
        '<article title="case"><a>右肺</a>に&lt;5mmの<d certainty="positive"><f>小</f>結節</d>。'
        '<d certainty="suspicious">肺癌</d>疑い。'
        '<d certainty="general">癌</d>の<d certainty="negative">転移</d>なし'
    )
    xml = f"<articles>{article}</article>{article}。</article></articles>"
    first, second = read(tmp_path, {"a.xml": xml})
    assert [(first.text[t.start : t.end], t.certainty) for t in first.terms] == [
        ("小結節", "definite"),
        ("肺癌", "suspicious"),
        ("癌", None),
        ("転移", "denial"),
    ]
    assert first.report_id != second.report_id


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.jsonl": [{"text": TEXT, "spans": []}, {"text": "x", "spans": SPANS}]}, "Record 2: the span 2-8"),
        ({"a.jsonl": [{"text": TEXT, **SPANS[0], "certainty": "likley"}]}, "Record 1.*Did you mean 'likely'"),
        ({"a.jsonl": [{"text": TEXT, "start": 1.5, "end": 4}]}, "whole numbers"),
        ({"a.jsonl": [{"text": TEXT, "spans": "none"}]}, "list of objects"),
        ({"a.jsonl": [{"text": TEXT}]}, "neither a list of `spans`"),
        ({"a.jsonl": [{"id": "1", "text": text, "spans": []} for text in "ab"]}, "Record 2.*another text"),
        ({"a.jsonl": ""}, "No annotated reports"),
        (
            {"b/secret.txt": f"\r\n{TEXT}", "b/secret.ann": "T1\tdefinite 3 9\tnodule"},
            "File 1.*Line 1.*line ends",
        ),
        ({"b/secret.ann": "T1\tdefinite 2 8\tnodule"}, "no .txt file"),
        ({"a.xml": "<articles>\n<article>"}, "Line 2 is not well-formed"),
        ({"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><article>&b;</article>'}, "entities"),
        ({"a.docx": "x"}, "must end in"),
    ],
)
def test_a_fault_is_named_by_its_place_without_patient_data(tmp_path, files, message):
    with pytest.raises(RuleoutError, match=message) as error:
        read(tmp_path, files)
    assert "secret" not in str(error.value)
    assert "nodule" not in str(error.value)


def test_each_brat_folder_is_an_annotator(tmp_path):
    (tmp_path / "all").mkdir()
    files = {f"all/{who}/r.txt": TEXT for who in "abc"}
    for who, label in zip("abc", ["denial", "likely", "likely"], strict=True):
        files[f"all/{who}/r.ann"] = f"T1\t{label} 2 8\tnodule"
    assert vote(read(tmp_path, files), {}).reports[0].terms[0].certainty == "likely"


def readings(*labels):
    terms = [(Term(2, 8, "observation", label),) if label else () for label in labels]
    return [Reading("r", TEXT, own, "", str(number)) for number, own in enumerate(terms)]


@pytest.mark.parametrize(
    ("labels", "outcome", "ties"),
    [
        (["likely", "likely", "denial"], ["likely"], 0),
        (["likely", "likely", None], ["likely"], 0),
        (["likely", None, None], [], 0),
        (["likely", "definite", "denial"], [None], 1),
        (["likely", None], [None], 1),
    ],
)
def test_the_majority_decides(labels, outcome, ties):
    voted = vote(readings(*labels), {})
    assert [term.certainty for term in voted.reports[0].terms] == outcome
    assert len(voted.ties) == ties


@pytest.mark.parametrize(("ruling", "outcome"), [("Denial", ["denial"]), ("not a term", []), (None, [None])])
def test_the_table_of_ties_comes_back_as_rulings(tmp_path, ruling, outcome):
    tied = readings("likely", "denial")
    pd.DataFrame(vote(tied, {}).ties).assign(certainty=ruling).to_csv(tmp_path / "ties.csv", index=False)
    voted = vote(tied, read_rulings(tmp_path / "ties.csv", tied))
    assert [term.certainty for term in voted.reports[0].terms] == outcome
    assert bool(voted.ties) == (ruling is None)


def test_fleiss_kappa():
    # Of the pairs of raters, 7/9 agree; by chance (5/9)² + (4/9)² would.
    ballots = [Counter(a=3), Counter(b=3), Counter(a=2, b=1)]
    assert fleiss_kappa(ballots) == pytest.approx((7 / 9 - 41 / 81) / (1 - 41 / 81))
    assert math.isnan(fleiss_kappa([]))


def test_preannotations_come_least_sure_first_and_are_read_back_once_accepted(tmp_path):
    texts = ["Small effusion. The heart size is normal.", "Possible pneumonia.", "Possible pneumonia."]
    exported = tasks(pd.DataFrame({"report_id": ["a", "b", "c"], "text": texts}), "en", 10)
    accepted = [{"data": task["data"], "annotations": task["predictions"]} for task in exported]
    found = read(tmp_path, {"export.json": [accepted]})
    assert [(r.report_id, r.text[t.start : t.end], t.certainty) for r in found for t in r.terms] == [
        ("b", "pneumonia", "may_represent"),
        ("a", "effusion", "definite"),
    ]
