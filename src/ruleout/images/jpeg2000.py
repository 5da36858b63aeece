"""JPEG 2000 at reduced size: its wavelet levels are the image at a half, a quarter and so on."""

from PIL import Image
from pydicom.pixels.utils import get_j2k_parameters

_START = b"\xff\x4f\xff\x51"
_CODING_STYLE = b"\xff\x52"


def max_halvings(data: bytes) -> int:
    """The number of wavelet levels, from the main header (ITU-T T.800, A.6.1)."""
    segment = data.index(_START) + 2
    while data[segment : segment + 2] != _CODING_STYLE:
        if segment >= len(data):
            return 0
        segment += 2 + int.from_bytes(data[segment + 2 : segment + 4])
    return data[segment + 9]


def precision(data: bytes) -> int:
    return int(get_j2k_parameters(data)["precision"])


def draft(image: Image.Image, halvings: int) -> None:
    """Load an opened image at reduced size, as Pillow's own `draft` does for JPEG."""
    # The codec rounds a reduced size up; Pillow rounds it to the nearest, and fails where the two differ.
    step = 1 << halvings
    image._size = (image.width + -image.width % step, image.height + -image.height % step)
    image.reduce = halvings  # type: ignore[assignment, method-assign]
    image.load()
