import pandas as pd
import pytest

import ruleout
from ruleout.errors import RuleoutError
from ruleout.text.labeller import MAX_CHARACTERS, Labeller

WRAPPED = """\
 WET READ: ___ 3:10 AM
  Possible pneumonia.
 ______________________________________________________________________________
                                 FINAL REPORT
 EXAMINATION:  CHEST (PORTABLE AP)

 INDICATION:  ___ year old with effusion // ?edema

 COMPARISON:  Film of ___ showing a nodule.

 FINDINGS:

 The heart remains mildly
 enlarged.  There is no
 pneumothorax.

 IMPRESION:  Probable atelectasis.

 NOTIFICATION:  The fracture was discussed with Dr. ___.
"""


def test_only_result_sections_count(run):
    mentions = run(WRAPPED).mentions
    assert mentions[["finding", "section", "certainty"]].to_numpy().tolist() == [
        ["cardiomegaly", "findings", "definite"],
        ["pneumothorax", "findings", "denial"],
        ["atelectasis", "impression", "likely"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        " HISTORY:  Pneumonia.\n\n Two views show a small effusion.",
        " INDICATION:  Pneumonia.\n\n COMPARISON:  Since ___ a small effusion has formed.",
        " HISTORY:  Pneumonia.\n CHEST, TWO VIEWS:  Small effusion.",
        "History\nPneumonia\n\nFindings\nSmall effusion",
        "**Clinical history:** pneumonia\n**Findings:** small effusion",
        "Indication: pneumonia\nPleura: small effusion",
        "INDICATION/CLINICAL QUESTION: pneumonia FINDINGS: Compared with the prior study: small effusion.",
        "WET READ: Small effusion.",
    ],
)
def test_results_are_found_under_any_layout(read, text):
    assert read(text) == {"pleural_effusion": "definite"}


def test_the_most_affirmative_mention_wins_and_the_conflict_is_recorded(run):
    labels = run("No left effusion. Possible right effusion. No edema. No edema.").labels.set_index("finding")
    assert labels.loc["pleural_effusion", ["state", "conflict"]].tolist() == ["uncertain", True]
    assert labels.loc["pulmonary_edema", ["state", "conflict"]].tolist() == ["negated", False]


def test_an_addendum_overrides_only_what_it_mentions(run):
    text = "ADDENDUM: No effusion.\n_____\nFINAL REPORT\nIMPRESSION: Effusion and edema."
    labels = run(text).labels.set_index("finding")
    assert labels.loc["pleural_effusion", ["state", "conflict"]].tolist() == ["negated", True]
    assert labels.loc["pulmonary_edema", "state"] == "affirmed"


def test_a_child_affirms_its_parent_and_does_not_deny_it(read):
    assert read("Dense consolidation.")["lung_opacity"] == "definite"
    assert read("Possible consolidation.")["lung_opacity"] == "may_represent"
    assert "lung_opacity" not in read("No dense consolidation.")
    assert read("IMPRESSION: Consolidation.\nADDENDUM: No opacity.")["lung_opacity"] == "denial"


def test_a_parent_counts_children_that_were_not_asked_for(run):
    labelling = run("Basal atelectasis and edema.", using=Labeller(["lung_opacity"]))
    assert labelling.labels["state"].tolist() == ["affirmed"]
    assert labelling.mentions["finding"].tolist() == ["atelectasis"]


def test_implied_denials_are_optional_marked_and_yield_to_statements(run, read):
    text = "Both lungs are clear apart from some atelectasis. No acute thoracic process. No pneumothorax."
    assert "consolidation" not in read(text)
    labels = run(text, using=Labeller(implied_denials=True)).labels.set_index("finding")
    chosen = labels.loc[["consolidation", "pleural_effusion", "pneumothorax", "atelectasis", "fracture"]]
    assert chosen["state"].tolist() == ["negated", "negated", "negated", "affirmed", "no_mention"]
    assert chosen["implied"].tolist() == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (None, "empty report"),
        (" \n ___ . ", "empty report"),
        ("INDICATION: Cough.\nFINDINGS:\nIMPRESSION:", "report without results"),
        ("PK\x03\x04\x00\x00\ufffd\ufffdword", "unreadable report"),
        ("\x1b[31mNo pneumothorax is seen on either side of the chest today.", "unreadable report"),
        ("No se observa derrame pleural ni neumotórax.", "report in another language"),
        ("FINDINGS: Kein Pneumothorax, kein Erguss.", "report in another language"),
        ("Kein Pneumothorax.", "report in another language"),
        ("Pas de pneumothorax.", "report in another language"),
        ("両側に胸水を認めます。", "report in another language"),
        ("Пневмоторакс не выявлен.", "report in another language"),
        pytest.param("No edema. " * MAX_CHARACTERS, "report too long", id="long"),
    ],
)
def test_a_report_that_cannot_be_read_is_named_and_has_no_labels(run, text, reason):
    labelling = run(text, "Mild edema.")
    assert labelling.excluded[["id", "reason"]].to_numpy().tolist() == [["0", reason]]
    assert set(labelling.labels["report_id"]) == {"1"}


@pytest.mark.parametrize(
    "text", ["Normal.", "Cholelithiasis.", "NAD", "LE edema", "Café-au-lait spots; no effusion."]
)
def test_terse_english_is_not_taken_for_another_language(run, text):
    assert run(text).excluded.empty


def test_repeated_ids_are_refused_by_row(labeller):
    with pytest.raises(RuleoutError, match="Row 2 of the reports repeats"):
        labeller.label(pd.DataFrame({"report_id": ["a", "a"], "text": ["Edema.", "No edema."]}))


def test_the_short_api():
    labelling = ruleout.label(["No edema.", "Mild edema."], findings=["pulmonary_edema"])
    assert labelling.labels["state"].tolist() == ["negated", "affirmed"]
    assert ruleout.label([]).labels.empty
