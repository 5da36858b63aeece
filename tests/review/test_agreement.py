import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta

from ruleout.cli import main
from ruleout.errors import RuleoutError
from ruleout.review.agreement import MICRO, agreement
from ruleout.tables.chexpert import to_chexpert
from ruleout.tables.schemas import LABELS
from ruleout.tables.write import write_table

CLASSES = ["definite", "likely", "may_represent", "unlikely", "denial", None]


def counts(result, task, finding=MICRO):
    return result.scores.set_index(["task", "finding"]).loc[(task, finding), ["n", "tp", "fp", "fn"]].tolist()


def test_present_is_definite_or_likely(labels_of):
    labels = labels_of(*[(str(n), f, c) for n, c in enumerate(CLASSES) for f in ("mass", "nodule")])
    gold = labels_of(*[(str(n), f, c) for n in range(6) for f, c in (("mass", "definite"), ("nodule", None))])
    result = agreement(labels, gold)
    assert set(result.scores["task"]) == {"present"}
    assert counts(result, "present", "mass") == [6, 2, 0, 4]
    assert counts(result, "present") == [12, 2, 2, 4]
    assert result.scores["f1"].tolist() == pytest.approx([0.5, 0, 0.4])
    assert np.isnan(result.scores["recall"][1]) and np.isnan(result.scores["recall_low"][1])
    assert result.disagreements["error"].tolist() == ["false_negative"] * 4 + ["false_positive"] * 2


def test_coded_gold_is_scored_for_mention_negation_and_uncertainty(labels_of):
    labels = labels_of(*[(str(n), "mass", certainty) for n, certainty in enumerate(CLASSES)])
    said = ["definite", "likely", "denial", None, "denial", "denial"]
    gold = labels_of(*[(str(n), "mass", certainty) for n, certainty in enumerate(said)]).assign(
        certainty=None
    )
    result = agreement(labels, gold)
    assert counts(result, "mention") == [6, 4, 1, 1]
    assert counts(result, "negation") == [6, 1, 0, 2]
    assert counts(result, "uncertainty") == [6, 1, 2, 0]
    assert counts(result, "present") == [5, 1, 0, 0]
    assert sorted(result.disagreements["report_id"]) == ["2", "3", "5"]


def test_one_findings_recall_has_the_jeffreys_interval(labels_of):
    gold = labels_of(*[(str(n), "mass", "definite") for n in range(15)])
    score = agreement(gold, gold).scores.iloc[0]
    assert (score["recall_low"], score["recall_high"]) == pytest.approx(
        (beta.ppf(0.025, 15.5, 0.5), 1), abs=0.01
    )


def test_findings_that_fail_together_do_not_narrow_the_interval(labels_of):
    pairs = [(n, finding) for n in range(100) for finding in "abcd"]
    gold = labels_of(*[(str(n), finding, "definite") for n, finding in pairs])
    labels = labels_of(*[(str(n), finding, "definite" if n < 70 else None) for n, finding in pairs])
    low = agreement(labels, gold).scores.set_index("finding")["f1_low"]
    assert low[MICRO] == pytest.approx(low["a"], abs=0.01)


def test_what_does_not_join_is_counted(labels_of):
    labels = labels_of(("a", "mass", None), ("007", "mass", None))
    gold = labels_of(("a", "mass", None), ("7", "mass", None), ("a", "hernia", None))
    notes = " ".join(agreement(labels, gold).notes)
    assert all(part in notes for part in ("1 of the gold's 2", "spreadsheet", "hernia"))
    with pytest.raises(RuleoutError, match=r"nothing in common.*spreadsheet"):
        agreement(labels[1:], gold)


@pytest.mark.parametrize("name", ["labels.csv", "labels.parquet", "chexpert.csv"])
def test_the_command(tmp_path, monkeypatch, capsys, labels_of, name):
    monkeypatch.chdir(tmp_path)
    labels = labels_of(("01", "pneumothorax", "definite"), ("02", "pneumothorax", "denial"))
    reports = pd.DataFrame({"report_id": ["01", "02"], "text": ["Pneumothorax.", "No pneumothorax."]})
    write_table(labels, "labels.csv")
    write_table(labels, "labels.parquet", LABELS)
    write_table(to_chexpert(labels, reports), "chexpert.csv")
    write_table(reports, "reports.csv")
    (tmp_path / "gold.csv").write_text("report_id,Pneumothorax\n01,1\n02,1\n")
    assert main(f"evaluate {name} gold.csv -o s.csv --disagreements d.csv --reports reports.csv".split()) == 0
    assert "0.667" in capsys.readouterr().out
    assert pd.read_csv("s.csv")["recall"].tolist() == [0.5, 0.5]
    assert pd.read_csv("d.csv")["text"].tolist() == ["No pneumothorax."]
    assert main(f"evaluate {name} gold.csv -o gold.csv".split()) == 1
