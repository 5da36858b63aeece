"""From a report's versions to the text that counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC
from itertools import groupby
from operator import attrgetter
from typing import Any

import pandas as pd
from dateutil.parser import parse

from ruleout.datasets.exclusions import exclude, gather
from ruleout.datasets.reports.version import NO_TEXT, Status, Version
from ruleout.errors import RuleoutError
from ruleout.tables.cells import row_list

KEYS = ("patient_id", "accession", "study_uid")
CANCELLED = "report was cancelled"
NO_ID = "report has no id"
_ADDENDUM = re.compile(r"\W*addend", re.IGNORECASE)
_WHOLE_REPORT = re.compile(r"^\W*(findings\s*:|final report|original report)", re.IGNORECASE | re.MULTILINE)
_DAY_AND_MONTH = r"^(\d\d?)[/.-](\d\d?)[/.-]\d"
_RANK = {status: rank for rank, status in enumerate(Status)}

Row = Any  # a Version with its `source` and its `Index`


@dataclass
class Reports:
    reports: pd.DataFrame  # REPORTS, and the KEYS, which are missing where the format has none
    excluded: pd.DataFrame
    withdrawn: pd.DataFrame  # the ids and KEYS of excluded reports, by which their images are known


class _Unsettled(Exception):
    """Nothing says which of a report's versions counts."""


def settle(versions: pd.DataFrame, unit: str = "row") -> Reports:
    """One row for each report, in order of appearance. The index numbers the `unit`s."""
    absent = pd.Series(index=versions.index, dtype="str")
    versions = pd.DataFrame(
        {name: versions.get(name, absent) for name in (*Version._fields, "source")}, dtype="str"
    )
    versions["status"] = versions["status"].fillna(Status.FINAL.value)
    nameless = versions["report_id"].isna()
    repeated = versions["report_id"].duplicated(keep=False) & ~nameless
    reports = pd.concat(
        [versions[~repeated], _merge(versions[repeated], versions["time"], unit)]
    ).sort_index()
    reasons = reports["problem"].mask(reports["status"] == Status.CANCELLED.value, CANCELLED)
    reasons = reasons.mask(reasons.isna() & reports["report_id"].isna(), NO_ID)
    excluded = [
        exclude(
            "report",
            group["report_id"]
            .fillna(group["source"])
            .fillna(unit + " " + group.index.to_series().astype("str")),
            str(reason),
            fault=reason not in (CANCELLED, NO_TEXT),
            detail=group["source"],
        )
        for reason, group in reports.groupby(reasons)
    ]
    kept = reports.loc[reasons.isna(), ["report_id", "text", *KEYS]]
    withdrawn = reports.loc[reasons.notna(), ["report_id", *KEYS]]
    return Reports(kept.reset_index(drop=True), gather(excluded), withdrawn.reset_index(drop=True))


def _merge(repeated: pd.DataFrame, times: pd.Series, unit: str) -> pd.DataFrame:
    readings = _date_orders(times) if len(repeated) else []
    rows = repeated.sort_values("report_id", kind="stable").astype(object)
    merged: list[Row] = []
    for _, group in groupby(rows.where(rows.notna(), None).itertuples(), attrgetter("report_id")):
        history = list(group)
        try:
            outcomes = {_outcome(history, day_first) for day_first in readings}
            if len(outcomes) > 1:
                raise _Unsettled("dates that may have the day or the month first. Write them as 2024-12-31")
        except _Unsettled as cause:
            where = row_list((row.Index for row in history), unit)
            raise RuleoutError(f"Duplicate report id: {where} have one id and {cause}.") from None
        merged += outcomes
    return (
        pd.DataFrame(merged, columns=["Index", *repeated.columns], dtype=object)
        .set_index("Index")
        .astype("str")
    )


def _outcome(history: list[Row], day_first: bool) -> Row:
    """The latest final or corrected version with its addenda; a preliminary one only if there is no other."""
    for key, differing in ("patient_id", "patients"), ("accession", "accession numbers"):
        if len({getattr(row, key) for row in history} - {None}) > 1:
            raise _Unsettled(f"different {differing}")
    keys = {key: next((getattr(row, key) for row in history if getattr(row, key)), None) for key in KEYS}
    ordered = sorted(_placed(history, day_first), key=lambda placed: placed[0])
    latest = ordered[-1][1]
    if latest.status != Status.CANCELLED:
        cancellations = [place for place, (_, row) in enumerate(ordered) if row.status == Status.CANCELLED]
        standing = ordered[cancellations[-1] + 1 :] if cancellations else ordered
        latest = _current(
            [placed for placed in standing if placed[1].text.strip() or placed[1].problem] or standing[-1:]
        )
    return latest._replace(Index=history[0].Index, **keys)


def _current(ordered: list[tuple[tuple, Row]]) -> Row:
    whole = [(place, row) for place, row in ordered if not _is_addendum(row)]
    signed = [(place, row) for place, row in whole if row.status != Status.PRELIMINARY]
    candidates = signed or whole or ordered[:1]
    place, body = candidates[-1]
    if len({_words(row.text) for other, row in candidates if other == place}) > 1:
        raise _Unsettled("different texts, and no status or time says which counts")
    text = body.text
    for place, row in ordered:
        if not _is_addendum(row) or (signed and place < signed[0][0]):
            continue
        if row.problem:
            return row
        resent = (old.text for _, old in signed if row.text.startswith(old.text))
        outdated = "" if row.text.startswith(body.text) else max(resent, key=len, default="")
        text = _with_addendum(text, row.text.removeprefix(outdated))
    return body._replace(text=text)


def _is_addendum(row: Row) -> bool:
    """Senders also mark a lone addendum as final or corrected."""
    headed = _ADDENDUM.match(row.text) and not _WHOLE_REPORT.search(row.text)
    return row.status == Status.ADDENDUM or bool(headed)


def _with_addendum(text: str, addendum: str) -> str:
    if _words(text) in _words(addendum):  # the whole report was sent again
        if "addend" in addendum.lower() or not addendum.startswith(text):
            return addendum
        addendum = addendum[len(text) :]
    if not addendum.strip() or (_words(addendum) in _words(text) and "addend" in text.lower()):
        return text
    return f"{text.rstrip()}\n\n{'' if _ADDENDUM.match(addendum) else 'ADDENDUM: '}{addendum.strip()}"


def _words(text: str) -> str:
    return " ".join(text.split())


def _placed(history: list[Row], day_first: bool) -> Iterator[tuple[tuple, Row]]:
    """Each version with its place in time. A clock that any lacks is not used; the status settles ties."""
    clocks = [[_moment(getattr(row, name), day_first) for row in history] for name in ("time", "sequence")]
    time, sequence = (clock if None not in clock else [0.0] * len(history) for clock in clocks)
    for place, row in enumerate(history):
        rank = _RANK[Status.ADDENDUM if _is_addendum(row) and row.status != Status.CANCELLED else row.status]
        yield (time[place], sequence[place], rank), row


def _moment(text: str | None, day_first: bool) -> float | None:
    if text is None:
        return None
    if re.fullmatch(r"\d{1,7}(\.\d+)?", text):  # a version number, or a spreadsheet's count of days
        return float(text)
    try:
        moment = parse(
            text, dayfirst=day_first and bool(re.match(_DAY_AND_MONTH, text)), ignoretz=text[-1].isalpha()
        )
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None


def _date_orders(times: pd.Series) -> list[bool]:
    """The readings that the column allows: day first (True), month first (False) or both."""
    parts = times.dropna().str.extract(_DAY_AND_MONTH).dropna().astype(int)
    if parts.empty:
        return [False]
    return [day_first for day_first in (False, True) if parts[int(day_first)].max() <= 12] or [False, True]
