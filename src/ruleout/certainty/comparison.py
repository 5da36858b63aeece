"""A model and the rules on the test split."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ruleout.certainty import scoring
from ruleout.certainty.corpus import Report, classed_terms
from ruleout.certainty.engine import ModelEngine
from ruleout.certainty.model.passages import Context, Cutter
from ruleout.certainty.scale import CLASSES
from ruleout.text.labeller import Labeller

ENGINES = ("model", "rules")
_TERMS_READ_BOTH_WAYS = 300  # the paper's way is slow


@dataclass(frozen=True)
class Comparison:
    scores: pd.DataFrame
    confusion: pd.DataFrame
    extraction: pd.DataFrame
    contexts: pd.DataFrame
    disagreements: pd.DataFrame  # holds report text


def compare(model: ModelEngine, test: Sequence[Report]) -> Comparison:
    terms = classed_terms(test).rename(columns={"certainty": "gold"})
    terms["model"] = _classes(model, terms, model.context)
    terms["rules"] = Labeller(language=model.language).certainty(terms)["certainty"]
    scores, confusion = (
        pd.concat({engine: table(terms["gold"], terms[engine]) for engine in ENGINES}, names=["engine"])
        .reset_index("engine")
        .reset_index(drop=True)
        for table in (scoring.class_scores, scoring.confusion)
    )
    extraction = scoring.extraction_scores(test, model.extract([report.text for report in test]))
    return Comparison(
        scores, confusion, extraction, _contexts(model, terms), _disagreements(terms, model.language)
    )


def _classes(model: ModelEngine, terms: pd.DataFrame, context: Context) -> list[str]:
    spans = list(zip(terms["text"], terms["start"], terms["end"], strict=True))
    return [CLASSES[place].value for place in model.classify(spans, context).argmax(1)]


def _contexts(model: ModelEngine, terms: pd.DataFrame) -> pd.DataFrame:
    """The same terms, read in their sentence and in their whole report."""
    terms = terms.sample(min(len(terms), _TERMS_READ_BOTH_WAYS), random_state=0)
    rows = []
    for context in Context:
        is_trained = context == model.context
        classes = terms["model"] if is_trained else _classes(model, terms, context)
        total = scoring.class_scores(terms["gold"], classes).set_index("class").loc[scoring.TOTAL]
        rows.append((context.value, is_trained, len(terms), total["strict_f1"], total["relaxed_f1"]))
    return pd.DataFrame(rows, columns=["context", "trained", "terms", "strict_f1", "relaxed_f1"])


def _disagreements(terms: pd.DataFrame, language: str) -> pd.DataFrame:
    """Table 3: the terms that either engine gets wrong."""
    cutter, rows = Cutter(language), []
    for term in terms.itertuples():
        if not all(scoring.is_right(term.gold, getattr(term, engine)) for engine in ENGINES):
            sentence = cutter.around(term.text, term.start, term.end, Context.SENTENCE).text
            place = term.report_id, term.start, term.end, term.text[term.start : term.end], sentence
            rows.append((*place, term.gold, term.model, term.rules))
    return pd.DataFrame(rows, columns=["report_id", "start", "end", "term", "sentence", "gold", *ENGINES])
