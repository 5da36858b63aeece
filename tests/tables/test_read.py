import gzip
import zipfile
from xml.sax.saxutils import escape

import pandas as pd
import pytest

from ruleout.errors import RuleoutError
from ruleout.tables import expansion, schemas
from ruleout.tables.read import read_table

CLEAN = 'report_id,text\n007,"No effusion; tilt of 30°, as before."\nNA,"Two\nlines"\n'
ROWS = [["007", "No effusion; tilt of 30°, as before."], ["NA", "Two\nlines"]]


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, ["report_id", "text"], **options)


def write_workbook(path, *sheets):
    def cell(value):
        is_text = isinstance(value, str)
        return (
            f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if is_text else f"<c><v>{value}</v></c>"
        )

    numbers = range(1, len(sheets) + 1)
    with zipfile.ZipFile(path, "w") as book:
        listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
        office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>')
        main = f'<Relationship Id="r1" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        links = "".join(
            f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>'
            for n in numbers
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for n, rows in zip(numbers, sheets, strict=True):
            body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(f"xl/worksheets/{n}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("report_id,text", " Report ID ,TEXT"),
        "Chest reports, 2024\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(',"', ';"').replace("id,", "id;"),
        CLEAN.replace(',"', '\t"').replace("id,", "id\t"),
        CLEAN.replace("\nNA", "\n\n,\n  \nreport_id,text\nNA"),
        CLEAN.replace('"\n', '",\r\n').replace("text\n", "text,\r\n"),
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(tmp_path, content):
    table = read(tmp_path / "t.csv", content)
    assert list(table) == ["report_id", "text"]
    assert table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"), [("é", "utf-8"), ("5 µm", "cp1252"), ("胸水はありません。", "cp932")]
)
def test_short_files_keep_their_letters(tmp_path, text, encoding):
    assert read(tmp_path / "t.csv", f"report_id,text\n1,{text}\n".encode(encoding))["text"][0] == text


def test_all_formats_agree(tmp_path):
    frame = pd.DataFrame(ROWS, columns=["Report_ID", "text"])
    frame.to_parquet(tmp_path / "t.parquet")
    frame.set_index("Report_ID").to_parquet(tmp_path / "indexed.parquet")
    frame.to_json(tmp_path / "t.jsonl", orient="records", lines=True)
    frame.to_json(tmp_path / "t.json", orient="records", indent=1)
    frame.to_csv(tmp_path / "t.tsv.gz", sep="\t", index=False)
    write_workbook(tmp_path / "t.xlsx", [["Notes"]], [["A title"], list(frame), *ROWS])
    for path in tmp_path.iterdir():
        assert read(path).to_numpy().tolist() == ROWS, path.name


def test_numbers_in_typed_formats_keep_their_digits(tmp_path):
    assert (
        read(write_workbook(tmp_path / "t.xlsx", [["report_id", "text"], [1234, "x"]]))["report_id"][0]
        == "1234"
    )
    long = read(tmp_path / "t.jsonl", '{"report_id": 12345678901234567891, "text": "x"}\n{"text": "y"}')
    assert long["report_id"][0] == "12345678901234567891"


def test_half_a_character_in_json_is_replaced(tmp_path):
    table = read(tmp_path / "t.jsonl", r'{"report_id": 1, "text": "\ud83d \ud83d\ude00 \\ud83d"}')
    assert table["text"][0] == "\ufffd \U0001f600 \\ud83d"


def test_a_schema_types_its_columns(tmp_path):
    table = read(tmp_path / "t.csv", "report_id,text,start,implied\n1,x,4,TRUE\n", schema=schemas.MENTIONS)
    assert table.iloc[0].tolist() == ["1", "x", 4, True]
    with pytest.raises(RuleoutError, match="'start' is not a whole number in row 2"):
        read(tmp_path / "t.csv", "report_id,text,start\n1,x,4.5\n", schema=schemas.MENTIONS)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "report_id,body\n1,SECRET\n", "no column 'text'. The table has 'report_id', 'body'"),
        ("t.csv", "17,SECRET\n18,SECRET\n", "needs a header row"),
        ("t.csv", "report_id,text,Text\n1,SECRET,x\n", "more than one column 'text'"),
        ("t.csv", "report_id,text\n1,a\n2,SECRET, and more\n", "2 cells and row 3 has 3"),
        ("t.csv", "report_id,text\n1,No\nSECRET\n", "2 cells and row 3 has 1"),
        ("t.csv", 'report_id,text\n1,"SECRET\n2,b\n', "quote in row 2 is not closed"),
        ("t.csv", "", "empty"),
        ("t.csv", bytes(range(4)) * 100, "not text"),
        ("t.csv.gz", gzip.compress(b"SECRET" * 9)[:-9], "cut short"),
        ("t.jsonl", '{"report_id": 1}\n{SECRET', "Line 2 is not JSON"),
        ("t.jsonl", "[" * 100_000, "nested too deeply"),
        ("t.json", '{"report_id": {"0": 1}, "text": {"0": "SECRET"}}', "one flat object"),
        ("t.parquet", "SECRET", "not parquet"),
        ("t.xlsx", "SECRET", "not a workbook"),
        ("absent.csv", None, "no such file"),
    ],
    ids=range(15),
)
def test_a_bad_table_is_refused_with_its_cause_and_without_its_content(tmp_path, name, content, cause):
    with pytest.raises(RuleoutError, match=cause) as error:
        read(tmp_path / name, content)
    assert str(error.value).startswith(name)
    assert "SECRET" not in str(error.value)


def test_workbooks_that_would_lose_text_are_refused(tmp_path):
    sheet = [["report_id", "text"], ["1", "x"]]
    with pytest.raises(RuleoutError, match="Sheets 1 and 2"):
        read(write_workbook(tmp_path / "two.xlsx", sheet, sheet))
    with pytest.raises(RuleoutError, match="cut off a cell of row 3"):
        read(write_workbook(tmp_path / "long.xlsx", [*sheet, ["2", "x" * 32_767]]))


def test_gzip_may_expand_only_so_far(tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "ALWAYS_ALLOWED", 1000)
    with pytest.raises(RuleoutError, match="expands to more than 200 times"):
        read(tmp_path / "t.csv.gz", gzip.compress(b"a" * 1_000_000))
