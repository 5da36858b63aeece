"""The rules' mentions as Label Studio tasks, for annotators to correct."""

from typing import Any

import pandas as pd

from ruleout.certainty.scale import CLASSES, TermType
from ruleout.certainty.weak import rule_mentions
from ruleout.vocabulary import STATE_OF, State

_LABELS = "".join(f'<Label value="{certainty}"/>' for certainty in CLASSES)
_CHOICES = "".join(f'<Choice value="{kind}"/>' for kind in TermType)
LABELLING_INTERFACE = f"""<View>
  <Labels name="certainty" toName="text">{_LABELS}</Labels>
  <Text name="text" value="$text"/>
  <Choices name="type" toName="text" perRegion="true">{_CHOICES}</Choices>
</View>
"""

_FAR = 60  # characters between a cue and its term, at which the distance weighs as much as a hedge


def tasks(texts: pd.DataFrame, language: str, count: int) -> list[dict[str, Any]]:
    """The `count` distinct reports with the least sure mentions, least sure first."""
    texts = texts.drop_duplicates("text")
    mentions = rule_mentions(texts, language)
    mentions = mentions.assign(score=_sureness(mentions))
    by_report, text_of = mentions.groupby("report_id"), texts.set_index("report_id")["text"]
    return [
        {
            "data": {"report_id": report_id, "text": text_of[report_id]},
            "predictions": [
                {
                    "model_version": "ruleout rules",
                    "score": score,
                    "result": [_region(mention) for mention in by_report.get_group(report_id).itertuples()],
                }
            ],
        }
        for report_id, score in by_report["score"].min().sort_values(kind="stable").head(count).items()
    ]


def _sureness(mentions: pd.DataFrame) -> pd.Series:
    """A rank from 0 to 1, not a probability. It falls with a hedge, a distant cue, and a conflict."""
    is_hedge = mentions["certainty"].map(STATE_OF) == State.UNCERTAIN
    gaps = pd.concat(
        [mentions["start"] - mentions["cue_end"], mentions["cue_start"] - mentions["end"]], axis=1
    )
    distance = gaps.astype(float).max(axis="columns").fillna(0).clip(lower=0) / _FAR
    in_conflict = mentions.groupby(["report_id", "finding"])["certainty"].transform("nunique") > 1
    return (1 / (1 + distance + is_hedge + in_conflict)).round(3)


def _region(mention: Any) -> dict[str, Any]:
    value = {"start": mention.start, "end": mention.end, "text": mention.text, "labels": [mention.certainty]}
    names = {"from_name": "certainty", "to_name": "text", "type": "labels"}
    return {"id": f"{mention.start}-{mention.end}", **names, "score": mention.score, "value": value}
