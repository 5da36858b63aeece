"""JSON Lines, with a report or a term a line, and Label Studio's JSON export."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruleout.certainty.annotations.reading import Reading, marked_term
from ruleout.errors import RuleoutError
from ruleout.folders import digest
from ruleout.tables.read import json_values, read_text

Record = dict[str, Any]

_TERM_LISTS = ("spans", "terms", "entities")


def read_json(path: Path) -> Iterator[Reading]:
    for number, record in json_values(read_text(path)):
        place = f"Record {number}"
        if not isinstance(record, dict):
            raise RuleoutError(f"{place} is not a JSON object.")
        if isinstance(record.get("data"), dict):
            yield from _label_studio_task(place, record)
        else:
            yield _plain_record(place, record)


def _plain_record(place: str, record: Record) -> Reading:
    text = _text(place, record)
    key = next((key for key in _TERM_LISTS if key in record), None)
    if key is None and "start" not in record:
        raise RuleoutError(f"{place} has neither a list of `spans` nor a `start` and an `end`.")
    terms = []
    for span in _objects(place, record, key) if key else [record]:
        names = [span.get(name) for name in ("type", "certainty", "label")]
        quoted = span.get("text") if key else None
        terms.append(marked_term(place, text, span.get("start"), span.get("end"), names, quoted))
    # Where a line holds one term, as in a SPANS table, `id` names the term.
    report_id = record.get("report_id") or (key and record.get("id")) or digest(text)
    return Reading(str(report_id), text, tuple(terms), place, _name(record.get("annotator")))


def _label_studio_task(place: str, task: Record) -> Iterator[Reading]:
    """Predictions and skipped tasks do not count. A region's labels and choices are separate results."""
    text = _text(place, task["data"])
    for annotation in _objects(place, task, "annotations"):
        if annotation.get("was_cancelled"):
            continue
        names: dict[tuple[str, str], list[object]] = defaultdict(list)
        quoted = {}
        for result in _objects(place, annotation, "result"):
            value = result.get("value")
            if isinstance(value, dict) and "start" in value:
                span = str(value["start"]), str(value.get("end"))
                given = value.get("labels") or value.get("choices")
                names[span] += given if isinstance(given, list) else [given]
                quoted[span] = value.get("text")
        terms = tuple(marked_term(place, text, *span, names[span], quoted[span]) for span in names)
        report_id = str(task["data"].get("report_id") or digest(text))
        yield Reading(report_id, text, terms, place, _name(annotation.get("completed_by")))


def _text(place: str, record: Record) -> str:
    text = record.get("text")
    if not isinstance(text, str):
        raise RuleoutError(f"{place} has no `text`.")
    return text.encode(errors="replace").decode()  # JSON can spell half a character, which nothing can store


def _objects(place: str, record: Record, key: str) -> list[Record]:
    items = record.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise RuleoutError(f"{place}: `{key}` must be a list of objects.")
    return items


def _name(annotator: object) -> str | None:
    """Label Studio gives a user as a number or as an object."""
    annotator = annotator.get("id") if isinstance(annotator, dict) else annotator
    return None if annotator is None else str(annotator)
