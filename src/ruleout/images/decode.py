"""Opening an image file of any supported format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import UnidentifiedImageError

from ruleout.images.dicom import DicomSource
from ruleout.images.raster import RasterSource
from ruleout.images.source import Reason, Refusal, Source


def decode(path: Path | str) -> np.ndarray:
    """The whole image as a viewer shows it: uint8 [rows, columns], bone white. Raises `Refusal`."""
    with opened(path) as source:
        return source.grey(0)


@contextmanager
def opened(path: Path | str) -> Iterator[Source]:
    try:
        with Path(path).open("rb") as file:
            source: Source
            try:
                source = RasterSource(file)
            except UnidentifiedImageError:
                file.seek(0)
                source = DicomSource(file)
            yield source
    except Refusal:
        raise
    except FileNotFoundError:
        raise Refusal(Reason.MISSING) from None
    except Exception as error:
        raise Refusal(Reason.UNREADABLE, f"{type(error).__name__}: {error}") from None
