from pathlib import Path

import pandas as pd
import pytest


def misread(run, cases):
    classes = run(*(text for text, _, _ in cases)).labels.set_index(["report_id", "finding"])["certainty"]
    classes = classes.fillna("no_mention").to_dict()
    found = [(*case, classes.get((str(row), case[1]))) for row, case in enumerate(cases)]
    return [case for case in found if case[2] != case[3]]


def test_every_kind_of_wording(run, wording):
    cases = [(text, *expected) for text, classes in wording.items() for expected in classes.items()]
    assert len(cases) > 900
    assert misread(run, cases) == []


def test_the_shared_cases(run, shared):
    cases = pd.read_csv(shared / "cases/wording.csv")[["text", "finding", "expected"]]
    assert misread(run, list(cases.itertuples(index=False))) == []


def classed(labeller, *marked):
    rows = [(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1) for text in marked]
    return labeller.certainty(pd.DataFrame(rows, columns=["text", "start", "end"]))


def test_denial_of_any_clinical_term(labeller):
    lines = Path(__file__).with_name("clinical.txt").read_text().splitlines()[1:]
    denied = classed(labeller, *(line[2:] for line in lines))["certainty"] == "denial"
    assert [
        line for line, is_denied in zip(lines, denied, strict=True) if is_denied != (line[0] == "-")
    ] == []


@pytest.mark.parametrize(
    ("marked", "certainty", "cue"),
    [
        ("Cough for a week. There is no history of [gout]. She is well.", "denial", "no"),
        ("History of [gout].", "definite", "History of"),
        ("Please rule out [appendicitis].", "may_represent", "rule out"),
        ("The changes are suspicious for [osteomyelitis].", "likely", "suspicious for"),
        ("No rash.\r\n[Cellulitis] is\r\nunlikely.", "unlikely", "unlikely"),
        ("The [chest tube] has been removed.", "denial", "removed"),
    ],
)
def test_a_marked_term_always_gets_a_class(labeller, marked, certainty, cue):
    assert classed(labeller, marked)[["certainty", "cue"]].to_numpy().tolist() == [[certainty, cue]]


@pytest.mark.parametrize(
    ("text", "side", "change"),
    [
        ("A new effusion is seen on the right.", "right", "new"),
        ("Left and right effusions have increased.", "bilateral", "worse"),
        ("No significant change in the left effusion.", "left", "stable"),
        ("The left effusion has not increased.", "left", "stable"),
        ("The bilateral effusions have nearly resolved.", "bilateral", "better"),
        ("The right effusion is no longer seen.", "right", "resolved"),
        ("Effusion: small, left", "left", ""),
        ("Left atelectasis and an effusion.", "", ""),
    ],
)
def test_side_and_change(run, text, side, change):
    mentions = run(text).mentions.query("finding == 'pleural_effusion'")
    assert mentions[["side", "change"]].fillna("").to_numpy().tolist() == [[side, change]]
