"""DICOM images."""

from typing import BinaryIO

import numpy as np
import pydicom
from pydicom.pixels import apply_modality_lut, apply_voi_lut

from ruleout.images.source import Header, check_size, to_bytes
from ruleout.vocabulary import View


class DicomSource:
    max_halvings = 0

    def __init__(self, file: BinaryIO) -> None:
        self._dataset = dataset = pydicom.dcmread(file, force=True)
        self.shape = (dataset.Rows, dataset.Columns)
        check_size(*self.shape)
        views = {"PA": View.PA, "AP": View.AP, "LL": View.LATERAL}
        self.header = Header(views.get(dataset.get("ViewPosition", ""), View.UNKNOWN))

    def grey(self, halvings: int) -> np.ndarray:
        dataset = self._dataset
        values = apply_voi_lut(apply_modality_lut(dataset.pixel_array, dataset), dataset)
        grey = to_bytes(values, 0, 2**dataset.BitsStored - 1)
        return 255 - grey if dataset.PhotometricInterpretation == "MONOCHROME1" else grey
