"""A DICOM file as an image source."""

import zlib
from functools import cached_property
from typing import BinaryIO

import numpy as np
from PIL import Image
from pydicom import Dataset, dcmread, uid
from pydicom.pixels import apply_color_lut

from ruleout.images.dicom import codecs, greyscale
from ruleout.images.source import check_size, to_bytes
from ruleout.screening import MAX_BYTES, Reason, Refusal, read_header

_SYNTAX_OF_ENCODING = {
    (True, True): uid.ImplicitVRLittleEndian,
    (False, True): uid.ExplicitVRLittleEndian,
    (False, False): uid.ExplicitVRBigEndian,
}


def is_dicom(head: bytes) -> bool:
    """A file without the preamble starts with an element of the meta or the identifying group."""
    return head[128:132] == b"DICM" or head[:2] in (b"\x02\x00", b"\x08\x00", b"\x00\x08")


class DicomSource:
    is_wavelet = True  # only JPEG 2000 is ever halved

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        _check_deflation(file)
        self._tags = tags = dcmread(file, force=True, stop_before_pixels=True)
        if "Rows" not in tags and not _is_another_kind_of_object(tags):
            raise Refusal(Reason.UNREADABLE, "the DICOM header describes no image: it may be cut short")
        self.header = read_header(tags)
        self.shape = (tags.get("Rows", 0), tags.get("Columns", 0))

    @cached_property
    def max_halvings(self) -> int:
        return codecs.max_halvings(self._dataset) if greyscale.is_fixed(self._tags) else 0

    def grey(self, halvings: int) -> np.ndarray:
        dataset = self._dataset
        stored = codecs.stored_values(dataset, halvings)
        if dataset.PhotometricInterpretation == "PALETTE COLOR":
            colours = apply_color_lut(stored, dataset)[..., :3]
            return _luminance(colours, 255 if colours.max() < 256 else 65535)
        if stored.ndim == 3:
            return _luminance(stored, 2**dataset.BitsStored - 1)
        return greyscale.render(stored, dataset)

    @cached_property
    def _dataset(self) -> Dataset:
        """The whole file, which is read only for an image within the limit."""
        if "Rows" not in self._tags:
            raise Refusal(Reason.NO_PIXELS)
        check_size(*self.shape)
        self._file.seek(0)
        dataset = dcmread(self._file, force=True)
        if not dataset.file_meta.get("TransferSyntaxUID"):
            implicit, little = dataset.original_encoding
            dataset.file_meta.TransferSyntaxUID = _SYNTAX_OF_ENCODING[bool(implicit), bool(little)]
        return dataset


def _is_another_kind_of_object(tags: Dataset) -> bool:
    """True of a structured report, a PDF or a DICOMDIR, which are sound files without pixels."""
    kind = tags.get("SOPClassUID") or tags.file_meta.get("MediaStorageSOPClassUID")
    if not kind or "Image Storage" in kind.name:
        return False
    return kind.type == "SOP Class" or "Modality" in tags  # a private class, unless the file is cut short


def _check_deflation(file: BinaryIO) -> None:
    """pydicom inflates a deflated file whole, however large it becomes."""
    head = file.read(1024)
    if uid.DeflatedExplicitVRLittleEndian.encode() in head:
        file.seek(144 + int.from_bytes(head[140:144], "little"))  # past the meta group
        if len(zlib.decompressobj(-zlib.MAX_WBITS).decompress(file.read(), MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal(Reason.TOO_LARGE, "when inflated")
    file.seek(0)


def _luminance(colours: np.ndarray, white: int) -> np.ndarray:
    return np.asarray(Image.fromarray(to_bytes(colours, 0, white)).convert("L"))
