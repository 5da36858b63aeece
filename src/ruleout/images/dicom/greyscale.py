"""DICOM's greyscale pipeline (PS3.3 C.11): modality LUT, VOI LUT or window, and at most one inversion."""

import numpy as np
from pydicom import Dataset
from pydicom.multival import MultiValue

from ruleout.images.source import to_bytes


def render(stored: np.ndarray, dataset: Dataset) -> np.ndarray:
    """Stored values as uint8 with bone white. Padding is black."""
    padding = _padding(stored, dataset)
    body = stored if padding is None or padding.all() else stored[~padding]
    extremes = np.array([body.min(), body.max()])
    if stored.dtype.kind in "iu" and stored.itemsize <= 2:
        # Far fewer values are possible than there are pixels, so render each value once.
        codes = stored.astype(f"u{stored.itemsize}", copy=False)
        count = int(codes.max()) + 1
        grey = _grey_levels(np.arange(count).astype(stored.dtype), extremes, dataset).take(codes)
    else:
        grey = _grey_levels(stored, extremes, dataset)
    if padding is not None:
        grey[padding] = 0
    return grey


def is_fixed(dataset: Dataset) -> bool:
    """Whether the header alone sets the grey levels, so that a reduced decoding gets the same ones."""
    has_voi = bool(dataset.get("VOILUTSequence") or _window(dataset))
    return has_voi and dataset.get("PixelPaddingValue") is None


def _grey_levels(stored: np.ndarray, extremes: np.ndarray, dataset: Dataset) -> np.ndarray:
    values = _modality(stored, dataset)
    if dataset.get("VOILUTSequence"):
        table = _table(dataset, "VOILUTSequence")
        white = 2 ** int(table.max()).bit_length() - 1  # tables often use fewer bits than they declare
        grey = to_bytes(_look_up(values, table, dataset.VOILUTSequence[0]), 0, white)
    elif window := _window(dataset):
        grey = _windowed(values, *window, dataset.get("VOILUTFunction"))
    elif dataset.BitsAllocated == 8 and stored.dtype.kind == "u" and np.array_equal(values, stored):
        grey = to_bytes(values, 0, 2**dataset.BitsStored - 1)
    else:
        grey = to_bytes(values, *sorted(_modality(extremes, dataset)))
    # INVERSE beside MONOCHROME1 restates it, and is no second inversion.
    is_negative = (
        dataset.PhotometricInterpretation == "MONOCHROME1" or dataset.get("PresentationLUTShape") == "INVERSE"
    )
    return 255 - grey if is_negative else grey


def _modality(stored: np.ndarray, dataset: Dataset) -> np.ndarray:
    values = stored.astype(np.float64)
    if dataset.get("ModalityLUTSequence"):
        return _look_up(values, _table(dataset, "ModalityLUTSequence"), dataset.ModalityLUTSequence[0])
    return values * (_number(dataset, "RescaleSlope") or 1) + (_number(dataset, "RescaleIntercept") or 0)


def _window(dataset: Dataset) -> tuple[float, float] | None:
    centre, width = _number(dataset, "WindowCenter"), _number(dataset, "WindowWidth")
    return (centre, width) if centre is not None and width is not None and width > 0 else None


def _windowed(values: np.ndarray, centre: float, width: float, function: str | None) -> np.ndarray:
    if function == "SIGMOID":
        return to_bytes(np.tanh(2 * (values - centre) / width), -1, 1)
    low = centre - width / 2
    return to_bytes(values, low, low + (width if function == "LINEAR_EXACT" or width < 1 else width - 1))


def _table(dataset: Dataset, sequence: str) -> np.ndarray:
    """The first LUT of a sequence. pydicom's own functions fail on 12-bit and on packed 8-bit tables."""
    item = dataset[sequence][0]
    entries = item.LUTDescriptor[0] % 2**16 or 2**16
    if not isinstance(item.LUTData, bytes):
        return np.array(item.LUTData, dtype=np.float64, ndmin=1)
    word = "<u2" if dataset.file_meta.TransferSyntaxUID.is_little_endian else ">u2"
    kind = word if len(item.LUTData) >= 2 * entries else "u1"
    return np.frombuffer(item.LUTData, kind, entries).astype(np.float64)


def _look_up(values: np.ndarray, table: np.ndarray, item: Dataset) -> np.ndarray:
    return table.take(np.rint(values - item.LUTDescriptor[1]).astype(np.intp), mode="clip")


def _padding(stored: np.ndarray, dataset: Dataset) -> np.ndarray | None:
    value, limit = dataset.get("PixelPaddingValue"), dataset.get("PixelPaddingRangeLimit")
    if value is None:
        return None
    # The cast mends a value that was written as unsigned for signed pixels.
    low, high = np.sort(np.array([value, value if limit is None else limit]).astype(stored.dtype))
    return (stored >= low) & (stored <= high)


def _number(dataset: Dataset, keyword: str) -> float | None:
    """The element's first value, or None if it is absent or empty."""
    value = dataset.get(keyword)
    first = value[0] if isinstance(value, MultiValue) else value
    return None if first in (None, "") else float(first)
