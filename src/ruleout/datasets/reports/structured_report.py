"""DICOM Structured Reports."""

from collections.abc import Iterator
from typing import IO

from pydicom import Dataset, dcmread, uid
from pydicom.dataelem import RawDataElement

from ruleout.datasets.reports.version import NO_TEXT, UNREADABLE, Status, Version, join_sections
from ruleout.screening import quiet

_REPORT_CLASSES = (
    uid.BasicTextSRStorage,
    uid.EnhancedSRStorage,
    uid.ComprehensiveSRStorage,
    uid.Comprehensive3DSRStorage,
)


def read_structured_report(file: IO[bytes]) -> Version | None:
    """None for a DICOM object that is no report, such as an image or a dose record."""
    try:
        with quiet():
            return _version(dcmread(file, stop_before_pixels=True, force=True))
    except Exception:  # pydicom has no one exception for a damaged file
        return Version("", problem=UNREADABLE)


def _version(document: Dataset) -> Version | None:
    if "Rows" in document or "DirectoryRecordSequence" in document:
        return None
    scanned = document.SOPClassUID == uid.EncapsulatedPDFStorage
    title = _name(document).lower()
    if not scanned and (document.SOPClassUID not in _REPORT_CLASSES or "dose" in title):
        return None
    if _is_cut_short(document):
        return Version("", problem=UNREADABLE)
    requests = document.get("ReferencedRequestSequence") or [document]
    return Version(
        join_sections(_sections(document, None)),
        report_id=str(document.get("StudyInstanceUID") or document.SOPInstanceUID),
        accession=document.get("AccessionNumber") or requests[0].get("AccessionNumber"),
        study_uid=str(document.get("StudyInstanceUID") or ""),
        patient_id=document.get("PatientID"),
        status=_status(document, title),
        time=document.get("ContentDate") and f"{document.ContentDate}{document.get('ContentTime') or ''}",
        sequence=str(document.get("InstanceNumber") or ""),
        problem=NO_TEXT if scanned else None,
    )


def _is_cut_short(document: Dataset) -> bool:
    """pydicom reads a truncated file without complaint, as far as it goes."""
    last = document.get_item(max(document.keys()))
    return bool(
        isinstance(last, RawDataElement)
        and last.length not in (0, 0xFFFFFFFF)
        and len(last.value or b"") < last.length
    )


def _status(document: Dataset, title: str) -> Status:
    flags = {document.get(flag) for flag in ("PreliminaryFlag", "CompletionFlag", "VerificationFlag")}
    if "addend" in title:
        return Status.ADDENDUM
    if flags & {"PRELIMINARY", "PARTIAL", "UNVERIFIED"} and "FINAL" not in flags:
        return Status.PRELIMINARY
    return Status.CORRECTED if document.get("PredecessorDocumentsSequence") else Status.FINAL


def _sections(container: Dataset, heading: str | None) -> Iterator[tuple[str | None, str]]:
    """Text and coded findings under the name of their outermost container, or else under their own."""
    items = [
        item for item in container.get("ContentSequence", []) if item.get("RelationshipType") == "CONTAINS"
    ]
    if container.get("ContinuityOfContent") == "CONTINUOUS" and all(
        i.ValueType != "CONTAINER" for i in items
    ):
        yield heading, " ".join(filter(None, map(_value, items)))
        return
    for item in items:
        if item.ValueType == "CONTAINER":
            yield from _sections(item, heading or _name(item))
        else:
            yield heading or _name(item), _value(item)


def _value(item: Dataset) -> str:
    if item.ValueType == "TEXT":
        return item.get("TextValue") or ""
    if item.ValueType != "CODE":
        return ""
    # A coded finding can be qualified, even denied, by its children: "Pneumothorax: absent".
    children = [child for child in item.get("ContentSequence", []) if child.get("ValueType") == "CODE"]
    values = [_name(coded, "ConceptCodeSequence") for coded in (item, *children)]
    return ": ".join(filter(None, [_name(item), *values])) + "."


def _name(item: Dataset, sequence: str = "ConceptNameCodeSequence") -> str:
    return next((code.get("CodeMeaning") or "" for code in item.get(sequence) or []), "")
