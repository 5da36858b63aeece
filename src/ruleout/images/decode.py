"""Opening an image file of any supported format, which is told by its content and not by its name."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ruleout.images.dicom.reader import DicomSource, is_dicom
from ruleout.images.raster import RasterSource
from ruleout.images.source import Source
from ruleout.screening import MAX_BYTES, Reason, Refusal, quiet

_GZIP = b"\x1f\x8b"


def decode(path: Path | str) -> np.ndarray:
    """The whole image as a viewer shows it: uint8 [rows, columns], bone white. Raises `Refusal`."""
    with quiet(), opened(path) as source:
        return source.grey(0)


@contextmanager
def opened(path: Path | str) -> Iterator[Source]:
    """Whatever goes wrong with the file, here or while the block decodes it, is raised as a `Refusal`."""
    try:
        with Path(path).open("rb") as stream:
            file = _unzipped(stream)
            head = file.read(132)
            file.seek(0)
            yield DicomSource(file) if is_dicom(head) else RasterSource(file)
    except (Refusal, MemoryError):  # a job that is short of memory must fail, and not blame the file
        raise
    except FileNotFoundError:
        raise Refusal(Reason.MISSING) from None
    except Exception as error:  # damaged files make the decoders raise errors of every type
        raise Refusal(Reason.UNREADABLE, f"{type(error).__name__}: {error}") from None


def _unzipped(file: BinaryIO) -> BinaryIO:
    is_zipped = file.read(2) == _GZIP
    file.seek(0)
    if not is_zipped:
        return file
    content = gzip.GzipFile(fileobj=file).read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refusal(Reason.TOO_LARGE, "when unzipped")
    return BytesIO(content)
