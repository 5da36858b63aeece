import subprocess
import sys

import pandas as pd
import pytest

from ruleout.cli import main
from ruleout.tables.read import read_table
from ruleout.tables.schemas import LABELS
from ruleout.tables.write import write_table

REPORTS = pd.DataFrame(
    {
        "report_id": ["007", '=a,"b"', "blank"],
        "text": ["Possible edema. No left effusion. Right effusion.", "No pneumothorax is visible.", ""],
    }
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(REPORTS, "reports.csv")
    return tmp_path


def ruleout(command):
    return main(command.split())


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_the_quick_writer_gives_the_plain_writers_text(folder, labeller, suffix):
    assert ruleout(f"label reports.csv -o labels.{suffix}") == 0
    write_table(labeller.label(REPORTS).labels, f"plain.{suffix}", LABELS)
    assert (folder / f"labels.{suffix}").read_bytes() == (folder / f"plain.{suffix}").read_bytes()


def test_parquet_labels_mentions_and_excluded_reports(folder, labeller, capsys):
    assert ruleout("label reports.csv -o labels.parquet --mentions mentions.csv") == 0
    pd.testing.assert_frame_equal(LABELS.read(folder / "labels.parquet"), labeller.label(REPORTS).labels)
    assert read_table("mentions.csv").loc[0, ["text", "cue", "cue_end"]].tolist() == [
        "edema",
        "Possible",
        "8",
    ]
    assert read_table("labels.excluded.csv")["id"].tolist() == ["blank"]
    message = capsys.readouterr().err
    assert "empty report (1)" in message
    assert "blank" not in message


def test_chexperts_input_and_output(folder):
    (folder / "plain.csv").write_text(
        '"Possible edema, no effusion. Cardiomegaly."\n"Both lungs are clear."\n'
    )
    assert ruleout("label plain.csv -o wide.csv --format chexpert") == 0
    wide = pd.read_csv("wide.csv").fillna(9)[["No Finding", "Edema", "Pleural Effusion", "Cardiomegaly"]]
    assert wide.to_numpy().tolist() == [[9, -1, 0, 1], [1, 9, 9, 9]]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("label reports.csv -o reports.csv", "replace an input"),
        ("label reports.csv -o a.csv --mentions a.csv", "a file of their own"),
        ("label reports.csv -o a.txt", "must end in"),
        ("label reports.csv -o a.csv --findings edema", "Unknown finding 'edema'"),
        ("label reports.csv -o a.csv --workers 0", "at least 1"),
        ("expand reports.csv -o reports.csv", "exists"),
        ("certainty reports.csv -o a.csv", "start"),
    ],
)
def test_mistakes_are_explained_and_lose_nothing(folder, capsys, command, message):
    before = (folder / "reports.csv").read_bytes()
    assert ruleout(command) == 1
    assert message in capsys.readouterr().err
    assert [path.read_bytes() for path in folder.iterdir()] == [before]


def test_certainty_keeps_the_users_columns(folder):
    (folder / "spans.csv").write_text("id,text,start,end,note\n01,Gout is doubtful.,0,4,mine\n")
    assert ruleout("certainty spans.csv -o out.csv") == 0
    assert read_table("out.csv").loc[0, ["id", "note", "certainty"]].tolist() == ["01", "mine", "unlikely"]


@pytest.mark.parametrize("offsets", ["3,99", "4,4", "-1,3", "one,3", "1.5,3", ","])
def test_a_bad_span_is_refused_by_row(folder, capsys, offsets):
    (folder / "spans.csv").write_text(f"id,text,start,end\na,No gout.,3,7\nb,No secret.,{offsets}\n")
    assert ruleout("certainty spans.csv -o out.csv") == 1
    message = capsys.readouterr().err
    assert "Row 3" in message
    assert "secret" not in message


def test_spans_in_another_language_are_refused(folder, capsys):
    (folder / "spans.csv").write_text("id,text,start,end\na,胸水は認めません。,0,2\n", encoding="utf-8")
    assert ruleout("certainty spans.csv -o out.csv") == 1
    assert "--language" in capsys.readouterr().err


def test_expand_writes_a_lexicon_to_accept_or_strike(folder):
    frames = [
        "There is a small left {} layering today.",
        "The right {} was drained.",
        "Moderate {} blunts the angle.",
    ]
    texts = [frame.format(word) for frame in frames for word in ("effusion", "pleurorrhea")]
    texts += ["The trachea looks straight.", "Old healed callus is noted.", "Large hydropnomothorax."]
    write_table(pd.DataFrame({"report_id": range(len(texts)), "text": texts}), "corpus.csv")
    assert ruleout("expand corpus.csv -o new.yaml") == 0

    def findings():
        assert ruleout("label corpus.csv -o labels.csv --lexicon new.yaml") == 0
        return read_table("labels.csv").query("state == 'affirmed'")["finding"].value_counts()

    assert findings()[["hydropneumothorax", "pleural_effusion"]].tolist() == [1, 3]
    suggestions = folder / "new.yaml"
    suggestions.write_text(suggestions.read_text().replace('#- "pleurorrhea"', '- "pleurorrhea"'))
    assert findings()["pleural_effusion"] == 6


def test_labelling_imports_neither_spacy_nor_torch():
    code = (
        "import sys; from ruleout.cli import main; main(['label', 'reports.csv', '-o', 'a.csv']);"
        "print({'spacy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
