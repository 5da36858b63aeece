"""The certainty branch's tables on one page."""

import json

import pandas as pd

from ruleout.certainty.corpus import Source
from ruleout.files import write_text
from ruleout.reporting.export import markdown
from ruleout.study.job import Job

_CAPTIONS = {
    "counts": "Terms of each class",
    "agreement": "Agreement between annotators, over the terms that several marked",
    "scores": "Certainty on the test split. Relaxed forgives a neighbouring class, but denial must match",
    "confusion": "Confusion: gold in rows, predictions in columns",
    "extraction": "Term extraction on the test split, with exact offsets and type",
    "contexts": "A sample of test terms, read in their sentence and, as in the paper, in their whole report",
    "history": "Training. F1 is on the validation split, and each network keeps its best epoch",
}
_ON_STARTER = (
    "**These figures are not accuracy.** They are agreement with the starter corpus, which is "
    "model-written and model-labelled. Its test split has sentence patterns that the model has not seen, "
    "and the same terms."
)
_ON_ANNOTATIONS = "The validation and test splits hold your annotations alone."


def page(job: Job) -> None:
    tables = {name: pd.read_parquet(getattr(job.input, name)) for name in _CAPTIONS if name != "history"}
    histories = json.loads(job.input.record.read_bytes())["history"]
    tables["history"] = pd.DataFrame(
        {"network": name, **row} for name in histories for row in histories[name]
    )
    is_annotated = (tables["counts"]["source"] == Source.ANNOTATIONS).any()
    if not is_annotated:
        del tables["agreement"]
    parts = [
        "# Diagnostic certainty\n",
        f"{_ON_ANNOTATIONS if is_annotated else _ON_STARTER}\n",
        f"The model is `{job.settings['folder']}/runs/certainty`: pass that folder to `--engine`. "
        f"The terms that it or the rules got wrong are in `{job.input.disagreements}`.\n",
        *(markdown(table.map(_cell), f"{_CAPTIONS[name]}.") for name, table in tables.items()),
    ]
    write_text(job.output.page, "\n".join(parts))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "–" if pd.isna(value) else f"{value:.3g}" if not 0.001 <= value <= 1 else f"{value:.3f}"
    return str(value)
