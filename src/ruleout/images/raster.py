"""PNG, JPEG and the other plain image formats, through Pillow."""

from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps

from ruleout.images.source import Header, check_size, to_bytes

FORMATS = ("JPEG", "PNG", "JPEG2000", "TIFF", "BMP", "GIF", "WEBP", "PPM")


class RasterSource:
    header = Header()

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        image = Image.open(file, formats=FORMATS)
        self.shape = (image.height, image.width)
        check_size(*self.shape)
        self.max_halvings = 3 if image.format == "JPEG" else 0

    def grey(self, halvings: int) -> np.ndarray:
        image = Image.open(self._file, formats=FORMATS)
        image.draft("L", (image.width >> halvings, image.height >> halvings))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):
            values = np.asarray(image)
            return to_bytes(values, values.min(), values.max())
        return np.asarray(image.convert("L"))
