"""A report as HTML, with its findings and their cues marked."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from itertools import pairwise
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from ruleout.errors import RuleoutError

Mention = Mapping[str, Any]  # a row of MENTIONS
_Span = tuple[int, bool, Mention]  # where it ends, whether it is the cue, and whose it is


def highlight(text: str, mentions: pd.DataFrame | Iterable[Mention]) -> Markup:
    """Escaped HTML of one report and its mentions, which may overlap. `stylesheet` gives its colours."""
    rows = mentions.to_dict("records") if isinstance(mentions, pd.DataFrame) else mentions
    opening: dict[int, list[_Span]] = {}
    cuts = {0, len(text)}
    for mention in rows:
        _check_offsets(text, mention)
        for prefix in ("", "cue_"):
            if pd.notna(mention.get(f"{prefix}start")) and pd.notna(mention.get(f"{prefix}end")):
                start, end = int(mention[f"{prefix}start"]), int(mention[f"{prefix}end"])
                opening.setdefault(start, []).append((end, bool(prefix), mention))
                cuts |= {start, end}

    pieces = []
    spans: list[_Span] = []
    for start, end in pairwise(sorted(cuts)):
        spans = [span for span in (*spans, *opening.get(start, ())) if span[0] > start]
        terms = [mention for _, is_cue, mention in spans if not is_cue]
        cues = [mention for _, is_cue, mention in spans if is_cue]
        pieces.append(_marked("mark", terms, _marked("u", cues, escape(text[start:end]))))
    return Markup('<div class="report-text">{}</div>').format(Markup().join(pieces))


def stylesheet() -> Markup:
    """CSS for what `highlight` gives."""
    return Markup((files(__package__) / "highlight.css").read_text(encoding="utf-8"))


def _marked(tag: str, mentions: list[Mention], content: Markup) -> Markup:
    if not mentions:
        return content
    return Markup('<{tag} class="{certainty}" data-findings="{findings}" title="{title}">{}</{tag}>').format(
        content,
        tag=tag,
        certainty=mentions[0]["certainty"],
        findings=" ".join(mention["finding"] for mention in mentions),
        title="; ".join(
            dict.fromkeys(f"{mention['finding']}: {mention['certainty']}" for mention in mentions)
        ),
    )


def _check_offsets(text: str, mention: Mention) -> None:
    if text[int(mention["start"]) : int(mention["end"])].split() != str(mention["text"]).split():
        raise RuleoutError("The mentions do not fit the reports' text. Label these reports again.")
