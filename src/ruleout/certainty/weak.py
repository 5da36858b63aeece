"""Weak supervision: sentences of the user's own reports, labelled by the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

import pandas as pd

from ruleout.certainty.corpus import Report, Source, Term, text_key
from ruleout.certainty.model.passages import Context, Cutter
from ruleout.certainty.scale import CLASSES, TermType
from ruleout.text.labeller import Labeller

_REPORTS_READ_PER_SENTENCE = 5  # enough to meet the rare classes, and a bound on the time


def rule_labelled(texts: pd.DataFrame, language: str, count: int, seed: int) -> list[Report]:
    """Up to `count` distinct sentences from a REPORTS table, taken from the five classes in turn."""
    texts = texts.sample(min(len(texts), count * _REPORTS_READ_PER_SENTENCE), random_state=seed)
    by_class = defaultdict(list)
    for text, terms in _sentences(texts, language).items():
        # A sentence counts as a hedge if it has one, since those are rare.
        certainty = min((term.certainty for term in terms), key=lambda c: (c in (CLASSES[0], CLASSES[-1]), c))
        by_class[certainty].append((text, tuple(terms)))
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_class.values())))
    chosen = enumerate(islice(in_turn, count))
    return [Report(f"rules-{number}", text, terms, Source.RULES) for number, (text, terms) in chosen]


def without_held_out(extra: Iterable[Report], held_out: Iterable[Report], language: str) -> Iterator[Report]:
    """Those of `extra` that share no sentence with the reports on which models are chosen and scored."""
    cutter = Cutter(language)

    def sentences(report: Report) -> set[str]:
        passages = (cutter.around(report.text, t.start, t.end, Context.SENTENCE) for t in report.terms)
        return {text_key(passage.text) for passage in passages}

    barred = set().union(*map(sentences, held_out))
    return (report for report in extra if barred.isdisjoint(sentences(report)))


def _sentences(texts: pd.DataFrame, language: str) -> dict[str, dict[Term, None]]:
    cutter, text_of = Cutter(language), dict(zip(texts["report_id"], texts["text"], strict=True))
    sentences: dict[str, dict[Term, None]] = defaultdict(dict)
    for mention in rule_mentions(texts, language).itertuples():
        passage = cutter.around(text_of[mention.report_id], mention.start, mention.end, Context.SENTENCE)
        span = passage.inward(mention.start, mention.end)
        sentences[passage.text][Term(*span, TermType.CLINICAL_FINDING.value, mention.certainty)] = None
    return sentences


def rule_mentions(texts: pd.DataFrame, language: str) -> pd.DataFrame:
    """One row for each marked span. "Heart size is normal" denies a finding, but not the words marked."""
    mentions = Labeller(language=language).label(texts).mentions
    is_own_cue = mentions["cue_start"].ge(mentions["start"]) & mentions["cue_end"].le(mentions["end"])
    return mentions[~is_own_cue.fillna(False)].drop_duplicates(["report_id", "start", "end"])
