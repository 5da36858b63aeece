import math
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from transformers import AutoModelForTokenClassification

from ruleout.certainty.comparison import compare
from ruleout.certainty.corpus import of_split
from ruleout.certainty.engine import ModelEngine
from ruleout.certainty.model.encoder import Encoder
from ruleout.certainty.model.fitting import Example, set_loss
from ruleout.certainty.model.passages import Context, passage
from ruleout.certainty.model.training import train_model
from ruleout.errors import RuleoutError
from ruleout.folders import RunFolder
from ruleout.text.labeller import Labeller
from ruleout.vocabulary import Certainty, Split


def span(text, term):
    return text, text.index(term), text.index(term) + len(term)


def test_both_stages_learn_and_stand_beside_the_rules(model, toy_reports):
    comparison = compare(model, of_split(toy_reports, Split.TEST))
    totals = comparison.scores.query("`class` == 'total'").set_index("engine")["strict_f1"]
    assert totals.to_dict() == {"model": 1, "rules": 1}
    assert comparison.extraction["f1"].tolist() == [1, 1, 1]
    assert comparison.contexts["context"].tolist() == ["sentence", "report"]


def test_the_better_learning_rate_goes_on(model_folder):
    history = RunFolder(model_folder).record()["history"]["extractor"]
    assert [epoch["learning_rate"] for epoch in history] == [1e-6, *[1e-2] * 8]


def test_transformers_loads_the_model_from_safetensors(model_folder):
    network = AutoModelForTokenClassification.from_pretrained(
        model_folder / "classifier", use_safetensors=True
    )
    assert list(network.config.id2label.values()) == list(Certainty)


def test_a_coarse_label_is_satisfied_by_any_of_its_classes():
    logits = torch.tensor([[[0.0, 0.0, 30.0, 0.0, 0.0]]])
    assert set_loss(logits, [Example([0], {0: (1, 2, 3)})]) == pytest.approx(0, abs=1e-6)
    assert set_loss(logits * 0, [Example([0], {0: (1, 2, 3)})]) == pytest.approx(-math.log(3 / 5))


def test_each_distinct_sentence_and_span_is_computed_once(model, monkeypatch):
    seen, logits = [], Encoder.logits
    monkeypatch.setattr(Encoder, "logits", lambda self, batch: seen.extend(batch) or logits(self, batch))
    texts = ["No effusion.", "Possible pneumonia. No\n  effusion.", "No effusion. Today."]
    rows = model.classify([span(text, "effusion") for text in texts])
    assert len(seen) == 1
    assert (rows == rows[0]).all()


def test_probabilities_do_not_depend_on_the_batch(model):
    spans = [span("No effusion.", "effusion"), span("There is, today, today, probable blorp.", "blorp")]
    alone = np.concatenate([model.classify([one]) for one in spans])
    assert model.classify(spans) == pytest.approx(alone, abs=1e-5)
    assert alone.sum(axis=1) == pytest.approx(1)


def test_a_term_far_into_a_long_report_is_read_in_a_window_around_it(model):
    def read(cue):
        return model.classify(
            [span(f"{'today , ' * 500}{cue} blorp{' , today' * 500}", "blorp")], Context.REPORT
        )

    assert read("no") != pytest.approx(read("possible"), abs=1e-6)


def test_a_long_sentence_is_tagged_to_its_end(model):
    text = "no effusion today " * 60
    assert [text[start:end] for start, end, _ in model.extract([text])[0]] == ["effusion"] * 60


def test_text_that_spells_a_marker_is_no_marker(model_folder):
    encoder = Encoder(model_folder / "classifier", torch.device("cpu"))
    (tokens,) = encoder.tokenize(["<term> effusion [SEP]"])
    assert not set(tokens.ids) & set(encoder.tokenizer.convert_tokens_to_ids(["<term>", "[SEP]"]))


def test_nothing_to_read_gives_nothing(model):
    assert model.classify([]).shape == (0, 5)
    assert model.extract(["", " \n"]) == [[], []]
    assert model.classify([("no  effusion", 2, 3)]).shape == (1, 5)


def test_a_japanese_wrap_leaves_no_space():
    cut = passage("胸水は認め\nません CT")
    assert cut.text == "胸水は認めませんCT"
    assert cut.outward(*cut.inward(3, 9)) == (3, 9)


def test_the_labeller_lists_terms_outside_the_lexicon(model_folder):
    reports = pd.DataFrame({"report_id": ["a"], "text": ["No effusion today. Possible blorp."]})
    mentions = Labeller(engine=model_folder).label(reports).mentions.fillna({"finding": ""})
    assert mentions[["finding", "text", "certainty"]].values.tolist() == [
        ["pleural_effusion", "effusion", "denial"],
        ["", "blorp", "may_represent"],
    ]


def test_an_interrupted_run_keeps_its_finished_stage(
    model_folder, toy_reports, tiny_encoder, settings, tmp_path
):
    shutil.copytree(model_folder / "extractor", tmp_path / "extractor")
    train_model(toy_reports, tiny_encoder, settings, RunFolder(tmp_path), torch.device("cpu"), bf16=False)
    resumed, whole = (RunFolder(folder).record()["history"] for folder in (tmp_path, model_folder))
    assert resumed["extractor"] == whole["extractor"]
    weights = "classifier/model.safetensors"
    assert (tmp_path / weights).read_bytes() == (model_folder / weights).read_bytes()


def test_what_is_no_model_is_named(model, model_folder, tmp_path):
    with pytest.raises(RuleoutError, match="absent does not exist"):
        ModelEngine(tmp_path / "absent")
    RunFolder(tmp_path).finish({})
    with pytest.raises(RuleoutError, match="holds no certainty model"):
        ModelEngine(tmp_path)
    damaged = shutil.copytree(model_folder, tmp_path / "damaged")
    (damaged / "classifier/model.safetensors").write_bytes(b"cut")
    with pytest.raises(RuleoutError, match="damaged/classifier is not an encoder"):
        ModelEngine(damaged).classify([("no effusion", 3, 11)])
    with pytest.raises(RuleoutError, match="Span 2"):
        model.classify([("no effusion", 3, 11), ("no", 3, 11)])
