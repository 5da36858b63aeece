import csv

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ruleout.errors import RuleoutError
from ruleout.tables import schemas
from ruleout.tables.read import read_table
from ruleout.tables.write import check_output, write_table


@given(st.lists(st.text("=+-@'\t\r\n ,;\"a1é", min_size=1), min_size=1), st.sampled_from([".csv", ".tsv"]))
@example(["'=1", "a\rb", "-1", "'-1", "- No effusion"], ".csv")
def test_text_comes_back_as_it_was_written(tmp_path_factory, texts, suffix):
    path = tmp_path_factory.mktemp("table") / f"t{suffix}"
    write_table(pd.DataFrame({"report_id": range(len(texts)), "text": texts}), path)
    assert read_table(path, ["report_id", "text"])["text"].tolist() == texts


def test_no_cell_becomes_a_formula_and_numbers_stay_numbers(tmp_path):
    write_table(pd.DataFrame({"=name": ["=1+1", "@x", "-2+3", "-1"], "code": [-1.0] * 4}), tmp_path / "t.csv")
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    assert [row[0] for row in rows] == ["'=name", "'=1+1", "'@x", "'-2+3", "-1"]
    assert rows[1][1] == "-1.0"


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize("count", [0, 2])
def test_a_schema_gives_its_columns(tmp_path, suffix, count):
    mentions = pd.DataFrame({"report_id": ["01", "02"], "start": [3, None], "private": "x"}).head(count)
    write_table(mentions, tmp_path / f"t{suffix}", schemas.MENTIONS)
    table = read_table(tmp_path / f"t{suffix}", ["report_id"], schema=schemas.MENTIONS)
    assert list(table) == list(schemas.MENTIONS.columns)
    assert table["start"].fillna(-1).tolist() == [3, -1][:count]


def test_an_output_needs_a_known_extension_and_a_file_of_its_own(tmp_path):
    (tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").symlink_to(tmp_path / "in.csv")
    with pytest.raises(RuleoutError, match="would replace an input"):
        check_output(tmp_path / "link.csv", tmp_path / "in.csv")
    with pytest.raises(RuleoutError, match="must end in"):
        write_table(pd.DataFrame(), tmp_path / "out.xlsx")
