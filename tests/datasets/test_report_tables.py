from itertools import permutations

import pytest

from ruleout.datasets.reports import read_reports
from ruleout.errors import RuleoutError

HEADER = "report_id,status,report_date,text\n"


def test_usual_names_are_found_and_others_can_be_given(texts):
    assert texts("r.csv", 'Accession No,Report Text\n 007 ,Clear.\n"=""008""",\n') == {
        "007": "Clear.",
        "008": "",
    }
    assert texts("r.csv", "nr,befund\n1,Clear.\n", columns={"report_id": "nr", "text": "befund"}) == {
        "1": "Clear."
    }


def test_columns_can_be_sections(texts):
    table = "id,history,findings,impression\n1,Cough.,Clear.,Normal.\n"
    assert texts("r.csv", table) == {"1": "FINDINGS: Clear.\n\nIMPRESSION: Normal."}
    assert texts("r.csv", table, columns={"text": ["history"]}) == {"1": "HISTORY: Cough."}


@pytest.mark.parametrize("header", ["", "text\n", "Report Impression\n"])
def test_one_column_is_numbered_whether_or_not_it_has_a_header(texts, header):
    content = header + '"No mass; no effusion, either."\n\n""\nSmall effusion; left\n'
    assert texts("r.csv", content) == {
        "1": "No mass; no effusion, either.",
        "2": "",
        "3": "Small effusion; left",
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.csv", "nr;befund\n1;No mass.\n", "no column"),
        ("r.txt", "nr\tbefund\n1\tNo mass.\n", "no column"),
        ("r.csv", "1,No mass.\n2,No mass.\n", "needs a header row"),
        ("r.csv", "Befund\nNo mass.\n", "may be a header or a report"),
        ("r.csv", "report_id,text\n", "no reports"),
        ("r.csv", "report_id,text\n1,a\n1.23457E+11,b\n", "spreadsheet .* numbers .* in row 3"),
        ("r.csv", "report_id,patient_id,text\n1,3-Mar,b\n", "spreadsheet .*'patient_id' into dates"),
        ("r.csv", "report_id,text\n1,a\n2,b\n1,c\n", "rows 2, 4 have one id and different texts"),
        ("r.csv", "report_id,date,text\n1,2024-01-01,a\n1,2024-05-05,b\n", "different texts"),
        ("r.csv", "report_id,patient_id,text\n1,p,a\n1,q,a\n", "different patients"),
        ("r.csv", HEADER + "1,final,,a\n2,odd,,b\n", "status is none of .* in row 3"),
        ("r.csv", HEADER + "1,final,01/02/2024,a\n1,final,02/01/2024,b\n", "day or the month first"),
    ],
)
def test_what_is_ambiguous_is_refused(texts, name, content, cause):
    with pytest.raises(RuleoutError, match=cause):
        texts(name, content)


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        (["final,,Same.", "final,,Same."], "Same."),
        (["preliminary,,Early."], "Early."),
        (["preliminary,2024-03-01,Late draft.", "final,2024-01-01,Signed."], "Signed."),
        (["final,,Old.", "corrected,,New.", "preliminary,,Draft."], "New."),
        (["final,2024-01-01T12:00+05:00,Old.", "final,2024-01-01T09:00Z,New."], "New."),
        (["final,31/01/2024,Old.", "final,02/03/2024,Newest.", "final,03/02/2024,Newer."], "Newest."),
        (["final,1,Old.", "corrected,2,New.", "addendum,3,More."], "New.\n\nADDENDUM: More."),
        (["final,1,Body.", "corrected,2,Addendum: more."], "Body.\n\nAddendum: more."),
        (["final,1,Body.", "addendum,2,Body. Addendum: more."], "Body. Addendum: more."),
        (["final,1,Body.", "addendum,2,Body. More."], "Body.\n\nADDENDUM: More."),
        (["final,,Body.", "addendum,,More.", "addendum,,More."], "Body.\n\nADDENDUM: More."),
        (["final,1,Old.", "addendum,2,Old. More.", "corrected,3,New."], "New.\n\nADDENDUM: More."),
        (["final,1,Body.", "final,2,"], "Body."),
        (["final,1,Wrong.", "cancelled,2,", "final,3,Right."], "Right."),
        (["final,1,Wrong.", "cancelled,2,"], None),
        (["final,,Wrong.", "entered in error,,"], None),
    ],
)
def test_the_version_that_counts_does_not_depend_on_row_order(texts, versions, expected):
    for order in permutations(versions):
        assert texts("r.csv", HEADER + "".join(f"1,{version}\n" for version in order)).get("1") == expected


def test_dropped_reports_are_counted(write, reasons):
    read = read_reports(write("r.csv", HEADER + "1,X,,Gone.\n,F,,Whose?\n,F,,And whose?\n2,F,,Kept.\n"))
    assert read.reports["report_id"].tolist() == ["2"]
    assert reasons(read) == {
        "1": ("report was cancelled", False),
        "row 3": ("report has no id", True),
        "row 4": ("report has no id", True),
    }


def test_an_addendum_may_have_a_column(texts):
    table = "report_id,text,Addendum\n1,Body.,More.\n2,Body.,\n"
    assert texts("r.csv", table) == {"1": "Body.\n\nADDENDUM: More.", "2": "Body."}


def test_the_status_of_something_else_is_ignored(texts):
    assert texts("r.csv", "report_id,status,text\n1,inpatient,Clear.\n") == {"1": "Clear."}
