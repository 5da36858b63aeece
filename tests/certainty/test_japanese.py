import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ruleout.text.labeller import Labeller
from ruleout.text.lexicon import finding_names
from ruleout.vocabulary import Certainty

CLASS_OF = dict(zip("+>?<-", Certainty, strict=True))
MARKED = re.compile(r"\[(.)([^]]+)\]")
WORDING = Path(__file__).with_name("japanese_wording.txt").read_text(encoding="utf-8").splitlines()
REPORT = (
    "右下葉にすりガラス影を認め、肺炎が疑われます。"
    "転移を疑う結節や胸水貯留は指摘できません。縦隔リンパ節は腫大していない。"
)


@pytest.fixture(scope="module")
def labeller():
    return Labeller(language="ja")


def label(labeller, text):
    return labeller.label(pd.DataFrame({"report_id": ["r"], "text": [text]}))


def findings(labeller, text):
    mentions = label(labeller, text).mentions
    return dict(zip(mentions["finding"], mentions["certainty"], strict=True))


def test_wording(labeller):
    rows = [
        (MARKED.sub(r"\2", line), term.start() - 3 * n, term.end() - 3 * n - 3, CLASS_OF[term[1]])
        for line in WORDING
        for n, term in enumerate(MARKED.finditer(line))
    ]
    judged = labeller.certainty(pd.DataFrame(rows, columns=["text", "start", "end", "expected"]))
    assert len(judged) > 200
    assert judged.query("certainty != expected").values.tolist() == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("【検査目的】肺炎疑い\n【所見】心拡大なし。", {"cardiomegaly": "denial"}),
        ("診断：\n肺気腫\n気胸なし", {"emphysema": "definite", "pneumothorax": "denial"}),
        ("異常所見：なし。心陰影は正常範囲内。", {"cardiomegaly": "denial"}),
        ("気胸の既往あり。肺炎の有無の評価。無気肺があれば再検を。", {}),
        ("甲状腺に転移を疑う結節あり。肝に腫瘤あり。", {"metastasis": "likely"}),
        ("肋骨に接する腫瘤あり。", {"mass": "definite"}),
        ("腫大したリンパ節を認める。副腎は腫大している。", {"lymphadenopathy": "definite"}),
        ("ｽﾘｶﾞﾗｽ影あり。ＣＯＰＤは否定的。", {"ground_glass_opacity": "definite", "copd": "denial"}),
        ("所見：気胸あり。\n追記：気胸ではなく皮膚のしわです。", {"pneumothorax": "denial"}),
    ],
)
def test_findings(labeller, text, expected):
    assert findings(labeller, text) == expected


def test_offsets_side_and_change_refer_to_the_original_characters(labeller):
    text = "⻑径５㎝。右のｽﾘｶﾞﾗｽ影は増大し、気\r\n胸は認めません。"
    mentions = label(labeller, text).mentions
    assert [text[row.start : row.end] for row in mentions.itertuples()] == ["ｽﾘｶﾞﾗｽ影", "気\r\n胸"]
    assert mentions.loc[0, ["side", "change"]].tolist() == ["right", "worse"]
    assert mentions.loc[1, "cue"] == "認めません"


def test_a_wrap_at_any_character_changes_nothing(labeller):
    whole = findings(labeller, REPORT)
    assert len(whole) == 6
    assert [
        n for n in range(1, len(REPORT)) if findings(labeller, f"{REPORT[:n]}\n{REPORT[n:]}") != whole
    ] == []


@pytest.mark.parametrize("text", ["No pneumothorax.", "右肺未见明显结节，纵隔无肿大淋巴结。"])
def test_another_language_is_refused(labeller, text):
    assert label(labeller, text).excluded["reason"].tolist() == ["report in another language"]


def test_the_findings_are_those_of_english():
    assert set(finding_names("ja")) == set(finding_names("en"))


def test_a_users_cue_is_inflected_like_ours(tmp_path):
    (tmp_path / "own.yaml").write_text("cues: {likely: {after: [匂わせ]}}", encoding="utf-8")
    own = Labeller(language="ja", lexicon=tmp_path / "own.yaml")
    assert findings(own, "肺炎を匂わせます。") == {"pneumonia": "likely"}


@given(
    st.lists(st.sampled_from([*"胸水の、やはを（）。\n ｶﾞ㎝?", "疑い", "ない", "認め", "可能性"]), min_size=1),
    st.data(),
)
def test_any_span_of_any_text_gets_a_class(labeller, pieces, data):
    text = "".join(pieces)
    start = data.draw(st.integers(0, len(text) - 1))
    spans = pd.DataFrame(
        {"text": [text], "start": start, "end": data.draw(st.integers(start + 1, len(text)))}
    )
    assert labeller.certainty(spans)["certainty"][0] in set(Certainty)
