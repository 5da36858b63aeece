import html
import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleout.errors import RuleoutError
from ruleout.review.highlight import highlight
from ruleout.review.sample import sample


def mention(text, start, end):
    return {"finding": '"><i>', "certainty": "denial", "start": start, "end": end, "text": text[start:end]}


@given(st.text("<>&\"' \nab𠮷{}", min_size=1), st.data())
def test_marks_cover_the_mentions_and_leave_the_text_alone(text, data):
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).map(sorted), max_size=4))
    page = str(highlight(text, [mention(text, *span) for span in spans]))
    assert html.unescape(re.sub("</?(div|mark)[^>]*>", "", page)) == text
    assert "<i>" not in page
    marked = "".join(c for place, c in enumerate(text) if any(start <= place < end for start, end in spans))
    assert html.unescape("".join(re.findall("<mark[^>]*>([^<]*)", page))) == marked


def test_mentions_of_another_text_are_refused():
    with pytest.raises(RuleoutError, match="do not fit"):
        highlight("Edited. No mass.", pd.DataFrame([mention("No mass.", 3, 7)]))


def test_a_sample_has_the_rare_and_the_silent_with_conflicts_first(labels_of):
    certainties = ["denial"] * 500 + [None] * 499 + ["unlikely"]
    labels = labels_of(*[(str(n), "mass", c) for n, c in enumerate(certainties)], conflicts=["17"])
    mentioned = labels.dropna(subset="certainty")
    chosen = sample(labels["report_id"], mentioned, 50, seed=0)
    assert len(set(chosen)) == 50 and chosen[0] == "17"
    assert {certainties[int(report_id)] for report_id in chosen} == {"denial", "unlikely", None}
    assert chosen.equals(sample(labels["report_id"][::-1], mentioned[::-1], 50, seed=0))
    assert not chosen.equals(sample(labels["report_id"], mentioned, 50, seed=1))
