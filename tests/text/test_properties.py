import textwrap

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleout.text import labeller as labeller_module
from ruleout.text.labeller import Labeller


@pytest.fixture(scope="module")
def paragraphs(wording):
    return [text for text in wording if "\n" not in text and text.endswith(".") and " - " not in text]


def changed(run, texts, change):
    """The texts whose labels `change` alters."""
    before, after = (run(*batch, mentions=False) for batch in (texts, list(map(change, texts))))
    assert before.report_ids == after.report_ids
    return [
        texts[int(i)]
        for i, a, b in zip(before.report_ids, before.matrix, after.matrix, strict=True)
        if any(a != b)
    ]


@pytest.mark.parametrize(
    "change",
    [str.upper, str.lower, str.title, *(lambda t, end=end: t.replace("\n", end) for end in ("\r\n", "\r"))],
)
def test_letter_case_and_line_ends_change_nothing(run, wording, change):
    assert changed(run, list(wording), change) == []


@pytest.mark.parametrize("width", [23, 30, 40, 79])
def test_wrapping_changes_nothing(run, paragraphs, width):
    def wrapped(text):
        return textwrap.fill(text, width, break_long_words=False, subsequent_indent=" ")

    assert changed(run, paragraphs, wrapped) == []


def test_batches_workers_and_the_quick_path_change_nothing(run, wording, monkeypatch):
    texts = list(wording)
    whole = run(*texts, using=Labeller())
    monkeypatch.setattr(labeller_module, "_BATCH", 97)
    parallel = run(*texts, workers=2)
    pd.testing.assert_frame_equal(parallel.labels, whole.labels)
    pd.testing.assert_frame_equal(parallel.mentions, whole.mentions)
    backwards = run(*reversed(texts), using=Labeller(), mentions=False)
    assert (backwards.matrix[::-1] == whole.matrix).all()


PIECES = st.sampled_from(
    [
        *(
            "no",
            "not seen",
            "or",
            "and",
            "versus",
            "likely",
            "the",
            "is",
            "of",
            "one",
            "left",
            "rule out",
            "normal",
        ),
        *(
            "effusion",
            "pleural",
            "heart",
            "enlarged",
            "EDEMA",
            "nodule",
            "resolved",
            "FINDINGS:",
            "ADDENDUM:",
        ),
        *(",", ".", ":", "?", "(", ")", "-", "\n", "\r\n", "\n\n", "3.5", "İ", "ﬁbrosis", "\u00a0", "😀"),
    ]
)
TEXTS = st.lists(PIECES, min_size=1, max_size=40).map(" ".join)


@given(st.lists(TEXTS, min_size=1, max_size=20))
def test_offsets_cut_the_mention_and_cue_out_of_the_original(run, texts):
    for mention in run(*texts).mentions.itertuples():
        text = texts[int(mention.report_id)]
        assert text[mention.start : mention.end] == mention.text == mention.text.strip() != ""
        assert mention.text[0].isalpha() and mention.text[-1].isalpha()
        assert pd.isna(mention.cue) or text[mention.cue_start : mention.cue_end] == mention.cue.strip()


@given(TEXTS, st.data())
def test_any_span_gets_a_class(labeller, text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    spans = pd.DataFrame({"text": text, "start": start, "end": range(start + 1, len(text) + 1)})
    assert labeller.certainty(spans)["certainty"].notna().all()


def test_offsets_hold_in_a_sentence_too_long_to_read_at_once(run):
    mentions = run("there is no edema; " * 300).mentions
    assert mentions[["text", "cue"]].value_counts().to_dict() == {("edema", "no"): 300}
