import spacy
from spacy.tokens import DocBin

from ruleout.text.labeller import Labeller


def test_findings_in_a_users_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("ruleout_findings", config={"findings": ["pleural_effusion", "pneumothorax"]})
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["", "Probable left effusion. No pneumothorax."])
    empty, doc = DocBin(docs=docs, store_user_data=True).get_docs(nlp.vocab)
    assert (empty._.excluded, empty._.labels) == ("empty report", None)
    assert doc._.labels == {"pleural_effusion": "uncertain", "pneumothorax": "negated"}
    assert [(s.text, s.label_, s._.certainty, s._.cue, s._.side) for s in doc.spans["findings"]] == [
        ("effusion", "pleural_effusion", "likely", "Probable", "left"),
        ("pneumothorax", "pneumothorax", "denial", "No", None),
    ]


def test_certainty_of_a_users_own_entities():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": "PROBLEM", "pattern": p} for p in ("gout", "sepsis")]
    )
    nlp.add_pipe("ruleout_certainty")
    assert [entity._.certainty for entity in nlp("Possibly gout, but no sepsis.").ents] == [
        "may_represent",
        "denial",
    ]
    assert nlp("Nothing here.").ents == ()


def test_negspacy_decides_negation_after_our_filters(read):
    text = (
        "HISTORY: Pneumonia.\nFINDINGS: Possible edema. No effusion, mild emphysema. The trachea is midline."
    )
    assert read(text, using=Labeller(engine="negspacy")) == {
        "pulmonary_edema": "definite",
        "pleural_effusion": "denial",
        "emphysema": "denial",
        "tracheal_deviation": "denial",
    }
