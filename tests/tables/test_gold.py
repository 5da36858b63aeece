import pandas as pd
import pytest

from ruleout.errors import RuleoutError
from ruleout.tables.chexpert import COLUMNS, from_chexpert, to_chexpert
from ruleout.tables.gold import is_coded, read_gold


def states(labels):
    return {(row.report_id, row.finding): row.state for row in labels.itertuples()}


@pytest.fixture
def gold(tmp_path):
    def read(content, **options):
        (tmp_path / "gold.csv").write_text(content)
        return read_gold(tmp_path / "gold.csv", **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "AccessionNo,text,age,Hiatal hernia,Edema\n01,Some words.,61,1,0\n02,More.,70,0,\n",
        "report_id;hiatal_hernia;pulmonary_edema\n01;1,0;no\n02;FALSE;\n",
        "report_id,finding,present\n01,hiatal_hernia,1\n01,Edema,0\n02,hiatal_hernia,0\n",
        "report_id,finding,state\n01,hiatal_hernia,affirmed\n01,edema,No mention\n"
        "02,hiatal_hernia,no_mention\n",
    ],
)
def test_present_and_absent(gold, content):
    read = gold(content)
    assert not read.coded and not is_coded(read.labels)
    assert states(read.labels) == {
        ("01", "hiatal_hernia"): "affirmed",
        ("01", "pulmonary_edema"): "no_mention",
        ("02", "hiatal_hernia"): "no_mention",
    }


def test_chexpert_codes(gold):
    read = gold("subject_id,study_id,No Finding,Airspace Opacity,Fracture\n1,5,,-1.0,\n1,6,1.0,0.0,1.0\n")
    assert read.coded and is_coded(read.labels)
    assert states(read.labels) == {
        ("5", "lung_opacity"): "uncertain",
        ("5", "fracture"): "no_mention",
        ("6", "lung_opacity"): "negated",
        ("6", "fracture"): "affirmed",
    }


def test_codes_without_a_hedge_are_known_by_their_blanks_or_declared(gold):
    assert gold("report_id,Edema,Fracture\n1,0,\n2,,\n").coded
    assert states(gold("report_id,Edema\n1,0\n", coded=True).labels) == {("1", "pulmonary_edema"): "negated"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("report_id,mass\n1,1\n2,0\n3,2\n", "'mass' is not 1, 0, -1 or empty in row 4"),
        ("report_id,mass\n1,1\n1,0\n", "two different labels for a finding in rows 2, 3"),
        ("report_id,mass\n,1\n", "no report id in row 2"),
        ("report_id,mass\n1.23E+11,1\n", "spreadsheet"),
        ("report_id,Edema,pulmonary_edema\n1,1,1\n", "same finding"),
        ("report_id,text\n1,Words.\n", "no labels"),
        ("report_id,finding,state\n1,mass,affirmed\n2,mass,perhaps\n", "state is none of .* in row 3"),
    ],
)
def test_bad_gold_is_refused(gold, content, cause):
    with pytest.raises(RuleoutError, match=cause):
        gold(content)


def test_the_chexpert_table_keeps_the_reports_order_and_derives_no_finding():
    given = pd.DataFrame({"id": ["b", "a"], "Edema": [-1, 0], "Support Devices": [None, 1]})
    reports = pd.DataFrame({"report_id": ["b", "empty", "a"], "text": ["B.", "", "A."]})
    table = to_chexpert(from_chexpert(given, "id"), reports)
    assert list(table) == ["Reports", *COLUMNS, "report_id"]
    shown = table[["No Finding", "Edema", "Support Devices"]].fillna(9).to_numpy().tolist()
    assert shown == [[9, -1, 9], [9, 9, 9], [1, 0, 1]]
