"""What the readers of all image formats have in common."""

from typing import Protocol

import numpy as np

from ruleout.screening import MAX_PIXELS, Header, Reason, Refusal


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
