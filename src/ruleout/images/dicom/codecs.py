"""The stored values of a DICOM image's first frame.

pydicom unpacks plain and run-length data. The JPEG family goes to imagecodecs, which reads all of it,
12-bit JPEG included.
"""

from io import BytesIO
from typing import Any

import imagecodecs
import numpy as np
from PIL import Image
from pydicom import Dataset, uid
from pydicom.encaps import get_frame
from pydicom.pixels import pixel_array

from ruleout.images import jpeg2000
from ruleout.screening import Reason, Refusal

_END_OF_IMAGE = b"\xff\xd9"


def stored_values(dataset: Dataset, halvings: int) -> np.ndarray:
    """[rows, columns], or RGB [rows, columns, 3]."""
    syntax = dataset.file_meta.TransferSyntaxUID
    if syntax in uid.JPEG2000TransferSyntaxes:
        values = _jpeg2000(dataset, halvings)
    elif syntax in uid.JPEGLSTransferSyntaxes:
        values = imagecodecs.jpegls_decode(_frame(dataset), out=_room(dataset))
    elif syntax in uid.JPEGTransferSyntaxes:
        # Colour JPEG data need not say whether it is RGB or YCbCr; the DICOM header does.
        coded = "RGB" if dataset.PhotometricInterpretation == "RGB" else None
        values = imagecodecs.jpeg8_decode(_frame(dataset), colorspace=coded, out=_room(dataset))
    else:
        return pixel_array(dataset, index=0)
    if not halvings and values.shape[:2] != (dataset.Rows, dataset.Columns):
        raise Refusal(Reason.UNREADABLE, "the compressed image is not of the size in the header")
    return _with_sign(values, dataset.BitsStored) if dataset.PixelRepresentation else values


def max_halvings(dataset: Dataset) -> int:
    is_jpeg2000 = dataset.file_meta.TransferSyntaxUID in uid.JPEG2000TransferSyntaxes
    if is_jpeg2000 and dataset.SamplesPerPixel == 1 and not dataset.PixelRepresentation:
        return jpeg2000.max_halvings(_frame(dataset))
    return 0


def _jpeg2000(dataset: Dataset, halvings: int) -> np.ndarray:
    frame = _frame(dataset)
    image = Image.open(BytesIO(frame), formats=["JPEG2000"])
    if image.size != (dataset.Columns, dataset.Rows):
        raise Refusal(Reason.UNREADABLE, "the compressed image is not of the size in the header")
    if not halvings:
        return imagecodecs.jpeg2k_decode(frame)
    jpeg2000.draft(image, halvings)
    values = np.asarray(image)
    return values >> (8 * values.itemsize - jpeg2000.precision(frame))  # Pillow fills the whole word


def _frame(dataset: Dataset) -> bytes:
    frame = get_frame(dataset.PixelData, 0, number_of_frames=int(dataset.get("NumberOfFrames") or 1))
    if _END_OF_IMAGE not in frame[-1024:]:  # libjpeg would fill the rest with grey
        raise Refusal(Reason.UNREADABLE, "the compressed image is cut short")
    return frame


def _room(dataset: Dataset) -> Any:
    """A buffer for the size in the header, so that a larger image is refused before it is decoded."""
    return bytearray(2 * dataset.Rows * dataset.Columns * dataset.SamplesPerPixel)


def _with_sign(values: np.ndarray, bits: int) -> np.ndarray:
    """Most codecs know no sign, and give the two's complement in `bits` bits."""
    if values.dtype.kind == "i":
        return values
    spare = max(8 * values.itemsize - bits, 0)
    return (values << spare).view(f"i{values.itemsize}") >> spare
