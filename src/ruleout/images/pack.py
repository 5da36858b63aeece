"""What a network sees of an image, for one file or for a shard of the manifest."""

import hashlib
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
from numpy.lib import format as npy

from ruleout.files import atomic
from ruleout.images.decode import opened
from ruleout.images.resize import WORKING_SIZE, Decodings, resize
from ruleout.images.view import THUMBNAIL, view_from_pixels
from ruleout.screening import Reason, Refusal, quiet
from ruleout.tables.schemas import PACKED
from ruleout.vocabulary import View


@dataclass(frozen=True)
class Prepared:
    """One image, or why there is none."""

    pixels: np.ndarray | None = None  # uint8 [size, size]
    view: View = View.UNKNOWN
    pixel_hash: str | None = None
    reason: str | None = None
    fault: bool = False
    detail: str | None = None
    looks_frontal: bool = False  # the pixels show an upright frontal chest, whatever the header says


def prepare(path: Path | str, size: int, view: str = View.UNKNOWN) -> Prepared:
    """Exactly what training sees of one file. A `view` that is known overrides the header and the pixels."""
    with quiet():
        return _prepare_sizes(path, [size], View(view), always_look=True)[0]


def pack_shard(manifest: pd.DataFrame, stores: Mapping[int, Path], threads: int = 1) -> pd.DataFrame:
    """Write the manifest's images to one uint8 .npy [n, size, size] for each size; give the PACKED table."""
    sizes = list(stores)
    jobs = zip(manifest["path"], manifest["view"].fillna(View.UNKNOWN), strict=True)
    records, count = [], 0
    with quiet(), ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(threads))
        files = [stack.enter_context(stack.enter_context(atomic(Path(stores[s]))).open("wb")) for s in sizes]
        _write_headers(files, sizes, 0)
        while batch := list(islice(jobs, 16 * threads)):
            for images in pool.map(lambda job: _prepare_sizes(job[0], sizes, View(job[1])), batch):
                packed = images[0].pixels is not None
                records.append({**vars(images[0]), "pixels": None, "row": count if packed else None})
                count += packed
                for file, image in zip(files, images, strict=True):
                    if image.pixels is not None:
                        file.write(image.pixels.tobytes())
        _write_headers(files, sizes, count)
    table = pd.DataFrame(records).assign(image_id=manifest["image_id"].to_numpy())
    return PACKED.conform(table).to_pandas().astype({"row": "Int64"})


def _prepare_sizes(
    path: Path | str, sizes: list[int], view: View, always_look: bool = False
) -> list[Prepared]:
    try:
        header_view, working, squares = _decode_sizes(path, sizes)
    except Refusal as refusal:
        reason, detail = refusal.reason, refusal.detail or None
        return [Prepared(view=view, reason=reason.value, fault=reason.is_fault, detail=detail)] * len(sizes)
    stated = header_view if view is View.UNKNOWN else view
    must_look = always_look or stated is View.UNKNOWN
    seen = view_from_pixels(resize(working, THUMBNAIL)) if must_look else View.UNKNOWN
    view = seen if stated is View.UNKNOWN else stated
    pixel_hash = hashlib.sha256(working.tobytes()).hexdigest()[:32]
    return [Prepared(square, view, pixel_hash, looks_frontal=seen is View.FRONTAL) for square in squares]


def _decode_sizes(path: Path | str, sizes: list[int]) -> tuple[View, np.ndarray, list[np.ndarray]]:
    """The header's view, the working image, and a square of each size."""
    with opened(path) as source:
        if source.header.foreign:
            raise source.header.foreign
        decodings = Decodings(source)
        working = decodings.at_least(WORKING_SIZE)
        if working.min() == working.max():
            raise Refusal(Reason.BLANK)
        return source.header.view, working, [decodings.square(size) for size in sizes]


def _write_headers(files: Iterable[BinaryIO], sizes: list[int], count: int) -> None:
    """NumPy pads a header so that the first axis can grow in place."""
    for file, size in zip(files, sizes, strict=True):
        file.seek(0)
        header = {"descr": "|u1", "fortran_order": False, "shape": (count, size, size)}
        npy.write_array_header_1_0(file, header)
