import json
from types import SimpleNamespace

import pandas as pd
import pytest

from ruleout.certainty.corpus import read_corpus, write_corpus
from ruleout.study.job import Job
from ruleout.study.stages import certainty, certainty_corpus, certainty_report

COMPUTE = {"device": "cpu", "bf16": False}
TABLES = ["corpus", "counts", "agreement", "scores", "confusion", "extraction", "contexts", "disagreements"]


@pytest.fixture
def files(tmp_path, tiny_encoder):
    tables = {name: tmp_path / f"{name}.parquet" for name in TABLES}
    return SimpleNamespace(**tables, encoder=tiny_encoder, record=tmp_path / "record", page=tmp_path / "page")


@pytest.fixture
def corpus_settings(tmp_path, toy_reports):
    """Two annotators, who differ on one term."""
    paths = [tmp_path / "a.jsonl", tmp_path / "b.jsonl"]
    lines = [json.dumps({"text": r.text, "spans": [vars(term) for term in r.terms]}) for r in toy_reports]
    paths[0].write_text("\n".join(lines))
    paths[1].write_text("\n".join(lines).replace("definite", "unlikely", 1))
    given = {"annotations": paths, "adjudications": None, "starter_sentences": 30, "weak_sentences": 0}
    return {"language": "en", "seed": 0, **given}


def run(stage, files, settings):
    stage(Job(files, files, settings, files.corpus.parent, how=COMPUTE))


def test_from_annotations_to_the_page(files, corpus_settings, settings, tmp_path):
    run(certainty_corpus.build, files, corpus_settings)
    assert {r.split for r in read_corpus(files.corpus) if r.source == "starter"} == {"train"}
    for stage in (certainty.train, certainty.score, certainty_report.page):
        run(stage, files, {"model": settings, "folder": tmp_path})
    page = files.page.read_text()
    assert "annotations alone" in page
    assert "fleiss" in page
    assert "blorp" not in page


def test_ties_filled_in_where_they_lie_survive_a_rerun(files, corpus_settings, tmp_path):
    run(certainty_corpus.build, files, corpus_settings)
    (ties,) = tmp_path.glob("ties-*.csv")
    pd.read_csv(ties).assign(certainty="denial").to_csv(ties, index=False)
    run(certainty_corpus.build, files, corpus_settings)
    run(certainty_corpus.build, files, corpus_settings | {"adjudications": ties})
    assert read_corpus(files.corpus)[0].terms[0].certainty == "denial"
    assert pd.read_parquet(files.agreement)["ties"][0] == 0


def test_an_outdated_model_is_set_aside_and_comes_back(files, toy_reports, settings, tmp_path):
    write_corpus(toy_reports, files.corpus)
    quick = settings["classifier"] | {"epochs": 1, "learning_rates": [0.01]}
    records = []
    for context in ("sentence", "report", "sentence"):
        model = settings | {"context": context, "extractor": quick, "classifier": quick}
        run(certainty.train, files, {"model": model, "folder": tmp_path})
        records.append(files.record.read_text())
    assert records[0] == records[2] != records[1]
    assert len(list(tmp_path.glob("superseded/certainty/*/classifier/model.safetensors"))) == 1
