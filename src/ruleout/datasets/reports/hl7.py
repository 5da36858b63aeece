"""HL7 v2 ORU messages: one report for each OBR segment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ruleout.datasets.reports.markup import attachment_text, plain_text
from ruleout.datasets.reports.version import (
    NO_TEXT,
    UNKNOWN_STATUS,
    Status,
    Version,
    join_sections,
    parse_status,
)
from ruleout.errors import RuleoutError

START = re.compile(r"[\s\x0b]*(MSH|FHS|BHS)[^\w\s]{4}")
_HEADING_OF_SUFFIX = {"GDT": "FINDINGS", "IMP": "IMPRESSION", "ADT": "ADDENDUM", "REC": "RECOMMENDATION"}
_STUDY_UID = re.compile(r"113014|110180|study (instance )?uid|dicom study", re.IGNORECASE)
_UID = re.compile(r"\d+(\.\d+){3,}")


class _Segment:
    """Fields and components by the standard's numbers, which start at 1."""

    def __init__(self, line: str, marks: str) -> None:
        self.fields = line.split(marks[0])
        self.name = self.fields[0]
        if self.name == "MSH":
            self.fields.insert(1, marks[0])
        self._marks = marks  # field, component, repetition, escape, subcomponent

    def raw(self, number: int) -> str:
        value = self.fields[number] if number < len(self.fields) else ""
        return "" if value == '""' else value

    def get(self, number: int, component: int = 1, part: int = 1) -> str:
        value = self.raw(number).partition(self._marks[2])[0]
        for mark, place in (self._marks[1], component), (self._marks[4], part):
            pieces = value.split(mark)
            value = pieces[place - 1] if place <= len(pieces) else ""
        return self._unescape(value).strip()

    def text(self, number: int) -> str:
        """A field of free text, whose repetitions are lines. Senders often leave ^ and & unescaped in it."""
        return self._unescape(self.raw(number).replace(self._marks[2], "\n"))

    def _unescape(self, value: str) -> str:
        if self._marks[3] not in value:
            return value
        mark = re.escape(self._marks[3])
        return re.sub(
            rf"{mark}([FSRETHN]|X(?:[0-9A-Fa-f]{{2}})+|\.[a-z]{{2}}[ +\d-]*){mark}", self._meaning, value
        )

    def _meaning(self, escape: re.Match[str]) -> str:
        code = escape[1]
        if code in "FSRET":
            return self._marks["FSRET".index(code)]
        if code[0] == "X":
            return bytes.fromhex(code[1:]).decode(errors="replace")
        return {".br": "\n", ".sp": "\n\n", ".ce": "\n", ".sk": " "}.get(code[:3], "")


@dataclass
class _Order:
    header: _Segment
    patient_id: str
    request: _Segment
    cancelled: bool
    segments: list[_Segment] = field(default_factory=list)


def read_hl7(text: str) -> Iterator[Version]:
    return map(_version, _orders(_segments(text)))


def _segments(text: str) -> Iterator[_Segment]:
    """A line that starts no segment continues the last one: some senders leave line breaks in their text."""
    start = START.match(text)
    if not start:
        raise RuleoutError("The file does not start with an HL7 MSH segment.")
    bar = re.escape(text[start.end(1)])
    marks = ""
    for line in re.split(rf"[\r\n\x0b\x1c][ \t\ufeff]*(?=[A-Z][A-Z0-9]{{2}}{bar})", text[start.start(1) :]):
        if line[:3] in ("MSH", "FHS", "BHS"):
            given = line[3] + line[4:9].partition(line[3])[0]
            marks = given + "|^~\\&"[len(given) :]
        yield _Segment(line.rstrip("\r\n\x1c"), marks)


def _orders(segments: Iterator[_Segment]) -> Iterator[_Order]:
    order, header, patient_id, cancelled = None, None, "", False
    for segment in segments:
        if order and segment.name in ("MSH", "PID", "ORC", "OBR"):
            yield order
            order = None
        match segment.name:
            case "MSH":
                header, patient_id, cancelled = segment, "", False
            case "PID":
                patient_id = segment.get(3) or segment.get(2)
            case "ORC":
                cancelled = segment.get(1) in ("CA", "OC", "CR")
            case "OBR" if header and header.get(9) == "ORU":
                order, cancelled = _Order(header, patient_id, segment, cancelled), False
            case _ if order:
                order.segments.append(segment)
    if order:
        yield order


def _version(order: _Order) -> Version:
    request = order.request
    results = [segment for segment in order.segments if segment.name == "OBX"]
    stated = request.get(25) or (results[-1].get(11) if results else "")
    status = Status.CANCELLED if order.cancelled else parse_status(stated)
    text = _text(order.segments)
    attached = any(result.get(2) in ("ED", "RP") for result in results)
    return Version(
        text,
        report_id=request.get(3) or request.get(2),
        accession=request.get(18),
        study_uid=next(filter(None, map(_study_uid, order.segments)), None),
        patient_id=order.patient_id,
        status=status or Status.FINAL,
        time=request.get(22) or order.header.get(7),
        sequence=order.header.get(7),
        problem=UNKNOWN_STATUS if status is None else NO_TEXT if attached and not text else None,
    )


def _study_uid(segment: _Segment) -> str | None:
    if segment.name == "OBX":
        return segment.get(5) if _STUDY_UID.search(segment.raw(3)) else None
    return {"ZDS": segment.get(1), "IPC": segment.get(3)}.get(segment.name)


def _text(segments: list[_Segment]) -> str:
    """Results under the names of their OBX-3. A note before them is about the order, and is no result."""
    lines: list[tuple[str, str]] = []
    for segment in segments:
        if segment.name == "OBX" and (value := _value(segment)) is not None:
            heading = _HEADING_OF_SUFFIX.get(segment.get(3, 1, 2)) or segment.get(3, 2) or segment.get(3)
            lines.append((_HEADING_OF_SUFFIX.get(heading, heading), value))
        elif segment.name == "NTE" and lines:
            lines.append((lines[-1][0], segment.text(3)))
    lines = lines or [("", segment.text(3)) for segment in segments if segment.name == "NTE"]
    sections = [
        (heading, plain_text("\n".join(line for _, line in group)))
        for heading, group in groupby(lines, key=lambda line: line[0])
    ]
    if len(sections) == 1 and "addend" not in sections[0][0].lower():
        return sections[0][1].strip()  # its name is the examination's, not a section's
    return join_sections((heading if heading[:1].isalpha() else None, text) for heading, text in sections)


def _value(result: _Segment) -> str | None:
    if result.get(11) in ("D", "W", "X"):  # deleted, wrong, not obtained
        return None
    match result.get(2):
        case "TX" | "FT" | "ST" | "":
            text = result.text(5)
            return None if _UID.fullmatch(text) else text
        case "CE" | "CWE" | "CNE":
            return result.get(5, 2) or None
        case "ED" if result.get(5, 4).lower() == "base64":
            return attachment_text(result.get(5, 5), f"{result.get(5, 2)}/{result.get(5, 3)}")
        case "ED" if result.get(5, 4) == "A":
            return result.get(5, 5)
    return None
