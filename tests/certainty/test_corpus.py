import re
from collections import Counter

import pandas as pd
import pytest

from ruleout.certainty.corpus import Report, Term, classed_terms, read_corpus, split_reports, write_corpus
from ruleout.certainty.scoring import class_scores, confusion, extraction_scores
from ruleout.certainty.starter import split_patterns, starter_reports
from ruleout.certainty.weak import rule_labelled, without_held_out
from ruleout.errors import RuleoutError

TERM = Term(0, 1, "observation", "definite")


def reports(texts):
    return [Report(str(number), text, (TERM,)) for number, text in enumerate(texts)]


def test_the_papers_540_reports_split_as_in_the_paper():
    splits = Counter(report.split for report in split_reports(reports(map(str, range(540))), seed=0))
    assert splits == {"train": 378, "validation": 54, "test": 108}


def test_equal_texts_stay_together_in_any_order():
    given = reports([form.format(n) for n in range(30) for form in ("No mass {}", "NO  MASS\n{}")])
    splits = {r.report_id: r.split for r in split_reports(given, seed=1)}
    assert all(splits[str(n)] == splits[str(n + 1)] for n in range(0, 60, 2))
    assert splits == {r.report_id: r.split for r in split_reports(given[::-1], seed=1)}
    assert splits != {r.report_id: r.split for r in split_reports(given, seed=2)}


def test_too_few_reports_are_refused():
    with pytest.raises(RuleoutError, match="Annotate more"):
        split_reports(reports("ab"), seed=0)


def test_a_corpus_survives_its_file(tmp_path):
    given = [Report("a", "x", (TERM, Term(0, 1, "observation", None))), Report("b", "y", ())]
    write_corpus(given, tmp_path / "corpus.parquet")
    assert read_corpus(tmp_path / "corpus.parquet") == given


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_starter_corpus_outnumbers_the_papers_and_leaves_no_markup(language):
    starter = starter_reports(language, 4000, seed=0)
    terms = classed_terms(starter)
    assert len(terms) > 4485
    assert terms["certainty"].value_counts()["unlikely"] > 112
    assert not any(re.search(r"[][{}|\\]", report.text) for report in starter)
    words = [row.text[row.start : row.end] for row in terms.itertuples()]
    assert all(word and word == word.strip() for word in words)
    assert starter == starter_reports(language, 4000, seed=0)
    patterns = [pattern for own in split_patterns(language, 0).values() for pattern in own]
    assert len(patterns) == len(set(patterns))


def test_weak_supervision_takes_the_classes_in_turn_and_no_held_out_sentence():
    texts = [f"Effusion of {n} mm." for n in range(6)] + ["Possible pneumonia.", "No pneumothorax."]
    weak = rule_labelled(pd.DataFrame({"report_id": list("abcdefgh"), "text": texts}), "en", 3, seed=0)
    assert {report.terms[0].certainty for report in weak} == {"definite", "may_represent", "denial"}
    held_out = Report("x", "Fine. NO  PNEUMOTHORAX.", (Term(10, 22, "observation", "denial"),))
    kept = without_held_out(weak, [held_out], "en")
    assert {report.terms[0].certainty for report in kept} == {"definite", "may_represent"}


@pytest.mark.parametrize(
    ("gold", "predicted", "strict", "relaxed"),
    [
        ("likely", "likely", 1, 1),
        ("definite", "likely", 0, 1),
        ("definite", "may_represent", 0, 0),
        ("unlikely", "denial", 0, 0),
        ("denial", "unlikely", 0, 0),
        ("suspicious", "unlikely", 1, 1),
        ("suspicious", "definite", 0, 1),
        ("suspicious", "denial", 0, 0),
    ],
)
def test_relaxed_forgives_a_neighbour_but_not_about_denial(gold, predicted, strict, relaxed):
    total = class_scores([gold], [predicted]).set_index("class").loc["total"]
    assert (total["strict_f1"], total["relaxed_f1"]) == (strict, relaxed)


def test_f1_and_confusion_of_each_class():
    gold, predicted = (
        ["denial", "denial", "definite", "likely"],
        ["denial", "definite", "definite", "unlikely"],
    )
    scores = class_scores(gold, predicted).set_index("class")
    assert scores.loc["denial", "strict_error"] == pytest.approx(1 / 3)
    assert scores.loc[["total", "any hedge", "total, three classes"], "strict_f1"].tolist() == [0.5, 1, 0.75]
    assert confusion(gold, predicted).set_index("gold").loc["denial"].tolist() == [1, 0, 0, 0, 1]


def test_an_extracted_term_needs_its_offsets_and_type():
    found = [[(0, 1, "observation")], [(0, 1, "clinical_finding")], [(0, 2, "observation")]]
    scores = extraction_scores(reports("abc"), found).set_index("type")
    assert scores.loc["observation", ["precision", "recall"]].tolist() == pytest.approx([1 / 2, 1 / 3])
