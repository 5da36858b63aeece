"""Why an image is refused, and what a DICOM header says of one: its view, and whether it is of the chest."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

from pydicom import Dataset

from ruleout.errors import RuleoutError
from ruleout.view_names import view_named
from ruleout.vocabulary import View

MAX_PIXELS = 64_000_000  # the largest chest detectors have about 20 million
MAX_BYTES = 256_000_000  # what a zipped or deflated file may expand to

_RADIOGRAPHY = {"CR", "DX", "RG", "DR", "XR"}
_UNSPECIFIC = {"OT", "SC"}  # what converters write; such a file must say that it is of the chest
_PAPER = {"SD", "DRW"}  # conversion types: a scanned document, a drawing

_CHEST = re.compile(r"CHEST|THORA(?!CIC.?SPINE)|T[OÓ]RA[XC]|LUNG|PULMO|POUMON|PECHO|CXR|HEART|胸")
_NOT_SAID = re.compile(r"\W*|UNKNOWN|UNSPECIFIED|UNDEFINED|NONE|OTHER|DEFAULT|N/?A")
_OTHER_PART = re.compile(
    r"\b(ABD(OMEN)?|KUB|PELVIS|HIP|FEMUR|KNEE|TIBIA|LEG|ANKLE|FOOT|TOE|SHOULDER|CLAVICLE|HUMERUS|ELBOW|FOREARM"
    r"|WRIST|HAND|FINGER|EXTREMITY|SKULL|SINUS(ES)?|MANDIBLE|TEETH|DENTAL|NECK|[CTL]?SPINE|LUMBAR|SACRUM)S?\b"
)
_DOCUMENT = re.compile(r"\b(DOCUMENT|PAPERWORK|REQUISITION|CONSENT|(REQUEST|ORDER) FORM|DOSE REPORT)S?\b")


class Reason(StrEnum):
    """Why an image is refused. These phrases are counted in shareable tables."""

    MISSING = "image file is missing"
    UNREADABLE = "image is unreadable"
    TOO_LARGE = "image is over the size limit"
    BLANK = "image is blank"
    NO_PIXELS = "DICOM file holds no image"
    SEVERAL_FRAMES = "image has several frames"
    OTHER_MODALITY = "another modality"
    OTHER_BODY_PART = "another body part"
    SCANNED_DOCUMENT = "scanned document"

    @property
    def is_fault(self) -> bool:
        """A fault is a broken file. The rest are sound files that are not chest radiographs."""
        return self in (Reason.MISSING, Reason.UNREADABLE, Reason.TOO_LARGE, Reason.BLANK)


class Refusal(RuleoutError):
    """An image that cannot be used. `detail` may quote the file, so it stays out of the message."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        limit = f" of {MAX_PIXELS:,} pixels or {MAX_BYTES:,} bytes" if reason is Reason.TOO_LARGE else ""
        super().__init__(f"{reason[0].upper()}{reason[1:]}{limit}.")
        self.reason = reason
        self.detail = detail


@dataclass(frozen=True)
class Header:
    """What a file says of itself."""

    view: View = View.UNKNOWN
    foreign: Refusal | None = None  # set if it says that it is no chest radiograph


def read_header(tags: Dataset) -> Header:
    return Header(_view(tags), _foreign(tags))


def _foreign(tags: Dataset) -> Refusal | None:
    modality, conversion = _text(tags, "Modality"), _text(tags, "ConversionType")
    series = _text(tags, "SeriesDescription")
    if (
        modality == "DOC"
        or conversion in _PAPER
        or "EncapsulatedDocument" in tags
        or _DOCUMENT.search(series)
    ):
        return Refusal(Reason.SCANNED_DOCUMENT)
    if "Rows" not in tags:
        return Refusal(Reason.NO_PIXELS, modality)
    is_chest = _is_chest(tags)
    if modality and modality not in _RADIOGRAPHY and not (modality in _UNSPECIFIC and is_chest):
        return Refusal(Reason.OTHER_MODALITY, modality)
    if is_chest is False:
        return Refusal(Reason.OTHER_BODY_PART, _body_part(tags) or series)
    if int(tags.get("NumberOfFrames") or 1) > 1:
        return Refusal(Reason.SEVERAL_FRAMES)
    return None


def _is_chest(tags: Dataset) -> bool | None:
    """By the most specific field that names a part of the body; None if none does."""
    part = _body_part(tags)
    if not _NOT_SAID.fullmatch(part):
        return bool(_CHEST.search(part))
    for description in (_text(tags, "SeriesDescription"), _text(tags, "StudyDescription")):
        if _CHEST.search(description):
            return True
        if _OTHER_PART.search(description):
            return False
    return None


def _view(tags: Dataset) -> View:
    """Descriptions are not used: "chest PA and lateral" stands on both images of a study."""
    view = view_named(_text(tags, "ViewPosition"))
    return view_named(_meaning(tags, "ViewCodeSequence")) if view is View.UNKNOWN else view


def _body_part(tags: Dataset) -> str:
    return _text(tags, "BodyPartExamined") or _meaning(tags, "AnatomicRegionSequence")


def _meaning(tags: Dataset, sequence: str) -> str:
    return _text(tags[sequence][0], "CodeMeaning") if tags.get(sequence) else ""


def _text(tags: Dataset, keyword: str) -> str:
    return str(tags.get(keyword) or "").strip().upper().replace("_", " ")


@contextmanager
def quiet() -> Iterator[None]:
    """Silence the decoders, whose warnings quote header values. Enter it outside any worker threads."""
    logger = logging.getLogger("pydicom")
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)
