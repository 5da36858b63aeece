"""spaCy components. spaCy finds them through entry points, so `nlp.add_pipe` needs no import of ruleout.

spaCy loads this module whenever it builds a pipeline, so the labeller is imported only when it is used.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

_DETAILS = ("certainty", "cue", "section", "side", "change")


class _Component:
    def __init__(self, spans_key: str, **settings: Any):
        from ruleout.text.labeller import Labeller

        self.labeller = Labeller(**settings)
        self.spans_key = spans_key
        extensions: dict[str, Any] = dict.fromkeys(_DETAILS, Span) | {"labels": Doc, "excluded": Doc}
        for name, kind in extensions.items():
            if not kind.has_extension(name):
                kind.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1_000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: list[Doc]) -> None:
        raise NotImplementedError


class Findings(_Component):
    """Puts mentions in `doc.spans[spans_key]` and each finding's state in `doc._.labels`."""

    def _annotate(self, docs: list[Doc]) -> None:
        import pandas as pd

        reports = pd.DataFrame({"report_id": range(len(docs)), "text": [doc.text for doc in docs]})
        labelling = self.labeller.label(reports)
        for doc in docs:
            doc.spans[self.spans_key] = []
        for number, reason in labelling.excluded[["id", "reason"]].to_numpy():
            docs[int(number)]._.excluded = reason
        states = labelling.labels["state"].to_numpy().reshape(-1, len(labelling.findings))
        for number, row in zip(labelling.report_ids, states, strict=True):
            docs[int(number)]._.labels = dict(zip(labelling.findings, row, strict=True))
        for mention in _records(labelling.mentions):
            doc = docs[int(mention["report_id"])]
            span = doc.char_span(
                mention["start"], mention["end"], mention["finding"] or "", alignment_mode="expand"
            )
            if span is not None:
                _describe(span, mention)
                doc.spans[self.spans_key].append(span)


class TermCertainty(_Component):
    """Classes the pipeline's own entities, or the spans in `doc.spans[spans_key]`."""

    def _annotate(self, docs: list[Doc]) -> None:
        import pandas as pd

        terms, rows = [], []
        for doc in docs:
            text = doc.text
            for term in doc.spans.get(self.spans_key, ()) if self.spans_key else doc.ents:
                terms.append(term)
                rows.append((text, term.start_char, term.end_char))
        classed = self.labeller.certainty(pd.DataFrame(rows, columns=["text", "start", "end"]))
        for term, answer in zip(terms, _records(classed), strict=True):
            _describe(term, answer)


def _records(table: Any) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _describe(span: Span, details: dict[str, Any]) -> None:
    for name in _DETAILS:
        if name in details:
            span._.set(name, details[name])


@Language.factory(
    "ruleout_findings",
    default_config={
        "findings": None,
        "engine": "rules",
        "lexicon": None,
        "implied_denials": False,
        "spans_key": "findings",
    },
    assigns=["doc.spans"],
)
def make_findings(
    nlp: Language,
    name: str,
    findings: list[str] | None,
    engine: str,
    lexicon: str | None,
    implied_denials: bool,
    spans_key: str,
) -> Findings:
    return Findings(
        spans_key,
        findings=findings,
        language=nlp.lang,
        engine=engine,
        lexicon=lexicon,
        implied_denials=implied_denials,
    )


@Language.factory("ruleout_certainty", default_config={"engine": "rules", "lexicon": None, "spans_key": None})
def make_certainty(
    nlp: Language, name: str, engine: str, lexicon: str | None, spans_key: str | None
) -> TermCertainty:
    return TermCertainty(spans_key or "", language=nlp.lang, engine=engine, lexicon=lexicon)
