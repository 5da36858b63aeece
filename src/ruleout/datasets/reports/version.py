"""What every format's reader gives: one version of one report."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

# Reasons in EXCLUDED.
UNREADABLE = "report is unreadable"
NO_TEXT = "report is a scan, a PDF or a link"
UNKNOWN_STATUS = "report has an unknown status"


class Status(StrEnum):
    PRELIMINARY = "preliminary"
    FINAL = "final"
    CORRECTED = "corrected"
    ADDENDUM = "addendum"
    CANCELLED = "cancelled"


# The codes of HL7 v2 (tables 0123 and 0085) and FHIR, and the words of information systems' exports.
_WORDS = {
    Status.PRELIMINARY: "p r i s o preliminary prelim partial registered draft dictated transcribed pending "
    "unverified unsigned",
    Status.FINAL: "f u final finalized finalised signed verified approved complete completed authorized "
    "authorised unknown",
    Status.CORRECTED: "c m corrected correction amended modified revised edited",
    Status.ADDENDUM: "a b addendum addended addendumed appended",
    Status.CANCELLED: "x d w cancelled canceled deleted void voided withdrawn retracted entered-in-error",
}
STATUS_OF = {word: status for status, words in _WORDS.items() for word in words.split()}


class Version(NamedTuple):
    text: str
    report_id: str | None = None  # the format's own name for it; the accession number comes first
    accession: str | None = None
    study_uid: str | None = None
    patient_id: str | None = None
    status: Status = Status.FINAL
    time: str | None = None  # or a version number
    sequence: str | None = None  # settles equal times
    problem: str | None = None  # why its text could not be read


def parse_status(word: str | None) -> Status | None:
    """A report that states no status is final."""
    return STATUS_OF.get("-".join(word.lower().split())) if word and word.strip() else Status.FINAL


def join_sections(sections: Iterable[tuple[str | None, str | None]]) -> str:
    """Report text from pairs of heading and text, either of which may be missing."""
    return "\n\n".join(
        f"{heading.strip().rstrip(':').upper()}: {text.strip()}" if heading else text.strip()
        for heading, text in sections
        if text and text.strip()
    )
