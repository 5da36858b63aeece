"""Giving marked terms a certainty class."""

from bisect import bisect_left, bisect_right
from functools import lru_cache

import numpy as np
import pandas as pd

from ruleout.errors import RuleoutError
from ruleout.text.engines import PROBABILITY_COLUMNS, Engine, Span
from ruleout.text.language import Language, with_plain_line_ends

_CONTEXT = 2_000  # characters on either side of a term, where its sentence is longer


def classify_spans(spans: pd.DataFrame, language: Language, engine: Engine) -> pd.DataFrame:
    bounds = lru_cache(1_000)(language.sentence_bounds)

    def in_sentence(text: str, start: int, end: int) -> Span:
        edges = bounds(text)
        first = max(edges[bisect_right(edges, start) - 1], start - _CONTEXT)
        last = min(edges[bisect_left(edges, end)], end + _CONTEXT)
        return with_plain_line_ends(text[first:last]), start - first, end - first

    asked = [span if engine.reads_whole_text else in_sentence(*span) for span in checked_spans(spans)]
    distinct = list(dict.fromkeys(asked))
    answers = dict(zip(distinct, engine.classify(distinct), strict=True))
    found = [(span[0], answers[span]) for span in asked]
    cues = [None if m.cue_start is None else text[m.cue_start : m.cue_end] for text, m in found]
    result = spans.assign(
        certainty=pd.array([str(m.certainty) for _, m in found], "str"), cue=pd.array(cues, "str")
    )
    if engine.gives_probabilities:
        probabilities = np.array([m.probabilities for _, m in found], float)
        result[PROBABILITY_COLUMNS] = probabilities.reshape(len(found), len(PROBABILITY_COLUMNS))
    return result


def checked_spans(spans: pd.DataFrame) -> list[Span]:
    """Each row's text, start and end. The index is taken for the row's number if it does not start at 0."""
    if missing := [column for column in ("text", "start", "end") if column not in spans]:
        raise RuleoutError(f"The spans have no column {' or '.join(missing)}.")
    starts, ends = (pd.to_numeric(spans[name], errors="coerce").astype(float) for name in ("start", "end"))
    checked = []
    rows = (
        spans.index + 1 if isinstance(spans.index, pd.RangeIndex) and spans.index.start == 0 else spans.index
    )
    for row, text, start, end in zip(rows, spans["text"], starts, ends, strict=True):
        if not isinstance(text, str):
            raise RuleoutError(f"Row {row} of the spans has no text.")
        if not (start.is_integer() and end.is_integer()):
            raise RuleoutError(f"Row {row} of the spans: start and end must be whole numbers.")
        if not 0 <= start < end <= len(text):
            raise RuleoutError(
                f"Row {row} of the spans: {start:.0f} to {end:.0f} is not a span inside its text, which has "
                f"{len(text)} characters. Offsets count from 0, and end is one past the last character."
            )
        checked.append((text, int(start), int(end)))
    return checked
