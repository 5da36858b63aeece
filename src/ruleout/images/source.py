"""What the readers of all image formats have in common."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

import numpy as np

from ruleout.errors import RuleoutError
from ruleout.vocabulary import View

MAX_PIXELS = 64_000_000  # the largest chest detectors have about 20 million
MAX_BYTES = 256_000_000  # what a zipped or deflated file may expand to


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


class Source(Protocol):
    """An opened image whose pixels are not yet decoded."""

    header: Header
    shape: tuple[int, int]  # rows, columns
    is_wavelet: bool  # a reduced pixel stands at the first pixel of its block, not at the block's centre

    @property
    def max_halvings(self) -> int:
        """How often the format's decoder can halve the image, for less work."""

    def grey(self, halvings: int) -> np.ndarray:
        """The image as a viewer shows it: uint8, bone white."""


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_PIXELS:
        raise Refusal(Reason.TOO_LARGE, f"{columns} × {rows} pixels")


def to_bytes(values: np.ndarray, low: float, high: float) -> np.ndarray:
    """Map `low` to 0 and `high` to 255."""
    scaled = (values.astype(np.float32) - np.float32(low)) * np.float32(255 / ((high - low) or 1))
    return np.rint(scaled.clip(0, 255)).astype(np.uint8)
