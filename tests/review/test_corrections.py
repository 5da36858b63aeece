import pytest
from pandas.testing import assert_frame_equal

from ruleout.errors import RuleoutError
from ruleout.review.corrections import apply_corrections, read_corrections, unmatched

HEADER = "report_id,finding,state,certainty,exact_id,format_version\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "corrections.csv").write_text(text)
        return read_corrections(tmp_path / "corrections.csv")

    return read


def test_corrections_replace_their_rows_and_no_others(read, labels_of):
    rows = [("a", "mass", "definite"), ("a", "nodule", None), ("b", "mass", "likely")]
    labels = labels_of(*rows, conflicts=["b"]).set_axis([7, 7, 3])
    corrections = read("Report ID;Finding;State\nb;Mass;No mention\nz;mass;negated\na;nodule;affirmed\n")
    expected = labels_of(rows[0], ("a", "nodule", "definite"), ("b", "mass", None)).set_axis([7, 7, 3])
    assert_frame_equal(apply_corrections(labels, corrections), expected)
    assert labels["certainty"].iloc[2] == "likely"
    assert unmatched(labels, corrections)["report_id"].tolist() == ["z"]


def test_a_table_without_rows_changes_nothing(read, labels_of):
    labels = labels_of(("a", "mass", "definite"))
    assert_frame_equal(apply_corrections(labels, read(HEADER)), labels)


def test_a_certainty_alone_will_do(read):
    assert read("report_id,finding,certainty\na,mass,May represent\n")["state"].tolist() == ["uncertain"]


@pytest.mark.parametrize(
    ("exact", "shown"),
    [
        ("00123", "123"),
        ("12345678901234567", "1.23457E+16"),
        ("12345678901234567", "12345678901234500"),
        ("3-4", "04-Mar"),
        ("2020-01-02", "1/2/2020"),
        ("1.10", "1.1"),
        ("=A1", "'=A1"),
    ],
)
def test_ids_survive_a_spreadsheet(read, exact, shown):
    table = read(f"{HEADER}{shown},mass,negated,denial,id:{exact},1\nadded,mass,negated,,,\n")
    assert table["report_id"].tolist() == [exact, "added"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("124,mass,negated,denial,id:123,1", "differ in row 2"),
        ("a,mass,affirmed,denial,,1", "disagree in row 2"),
        ("a,mass,present,,,1", "state is none of"),
        ("a,mass,,sure,,1", "certainty is none of"),
        ("a,mass,,,,1", "neither"),
        (",mass,negated,,,1", "no report id"),
        ("a,mass,negated,,,1\na,mass,affirmed,,,1", "different corrections in rows 2, 3"),
        ("a,mass,negated,,,2", "upgrade"),
    ],
)
def test_refusals(read, rows, message):
    with pytest.raises(RuleoutError, match=message):
        read(HEADER + rows)


def test_damaged_ids_that_cannot_be_restored_stop_the_study(read, labels_of):
    with pytest.raises(RuleoutError, match="spreadsheet"):
        apply_corrections(labels_of(("007", "mass", None)), read(f"{HEADER}7,mass,negated,,,"))
