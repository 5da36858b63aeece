"""PNG, JPEG and the other plain image formats, through Pillow."""

from typing import BinaryIO

import imagecodecs
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, TiffImagePlugin, UnidentifiedImageError

from ruleout.images import jpeg2000
from ruleout.images.source import check_size, to_bytes
from ruleout.screening import Header, Reason, Refusal

_FORMATS = ("JPEG", "PNG", "JPEG2000", "TIFF", "BMP", "GIF", "PPM", "WEBP")
_LUMINANCE = np.array([0.299, 0.587, 0.114], dtype=np.float32)


class RasterSource:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        image = self._open()
        self.shape = (image.height, image.width)
        check_size(*self.shape)
        is_stack = image.format != "MPO" and getattr(image, "is_animated", False)  # MPO: JPEG with a preview
        self.header = Header(foreign=Refusal(Reason.SEVERAL_FRAMES) if is_stack else None)
        self.is_wavelet = image.format == "JPEG2000"
        self.max_halvings = 0
        if image.format == "JPEG" and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
            self.max_halvings = 3
        elif self.is_wavelet and image.mode == "L":  # a deeper image needs its exact range
            self.max_halvings = jpeg2000.max_halvings(self._bytes())

    def grey(self, halvings: int) -> np.ndarray:
        image = self._open()
        if image.format == "PNG" and image.tile[0].args in ("LA;16B", "RGB;16B", "RGBA;16B"):
            deep = imagecodecs.png_decode(self._bytes())  # Pillow would keep only the high byte
            return _stretched(deep[..., 0] if deep.shape[2] == 2 else deep[..., :3] @ _LUMINANCE)
        if self.is_wavelet and halvings:
            jpeg2000.draft(image, halvings)
        else:
            image.draft("L", (image.width >> halvings, image.height >> halvings))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):
            grey = _stretched(np.asarray(image))
            return 255 - grey if _white_is_zero(image) else grey
        return np.asarray(image if image.mode == "L" else image.convert("L"))

    def _open(self) -> ImageFile.ImageFile:
        try:
            return Image.open(self._file, formats=_FORMATS)
        except Image.DecompressionBombError:
            raise Refusal(Reason.TOO_LARGE) from None
        except UnidentifiedImageError:
            raise Refusal(Reason.UNREADABLE, "not DICOM, PNG, JPEG or another known format") from None

    def _bytes(self) -> bytes:
        self._file.seek(0)
        return self._file.read()


def _stretched(values: np.ndarray) -> np.ndarray:
    """A deep image does not say how many of its bits are in use, so its own range is shown."""
    return to_bytes(values, float(values.min()), float(values.max()))


def _white_is_zero(image: Image.Image) -> bool:
    """Pillow inverts such a TIFF only at 8 bits."""
    return getattr(image, "tag_v2", {}).get(TiffImagePlugin.PHOTOMETRIC_INTERPRETATION) == 0
