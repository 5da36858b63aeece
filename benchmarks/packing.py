"""Packing full-size images, beside opening and resizing them the stock way.

The images are phantoms, enlarged and given a detector's grain. The grain sets the size of the file, and with
it the time of entropy decoding, which no reduced decoding saves.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import imagecodecs
import numpy as np
import pandas as pd
from PIL import Image
from pydicom import Dataset, dcmread, uid
from pydicom.encaps import encapsulate
from pydicom.pixels import apply_voi_lut

from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.datasets.simulated import phantom
from ruleout.datasets.simulated.patients import studies_of
from ruleout.images.pack import pack_shard

COLUMNS, ROWS = 2500, 3000
GRAIN = 2  # grey levels of 255


def radiograph() -> np.ndarray:
    density = Image.fromarray(255 * phantom.frontal(studies_of(1, seed=0)[0]).astype(np.float32))
    large = np.asarray(density.resize((COLUMNS, ROWS), Image.Resampling.BICUBIC))
    return (large + np.random.default_rng(0).normal(0, GRAIN, large.shape)).clip(0, 255)


def write_dicom(grey: np.ndarray, path: Path, compressed: bool) -> None:
    stored = (16 * grey).astype(np.uint16)
    dataset = Dataset()
    dataset.SOPClassUID = uid.ComputedRadiographyImageStorage
    dataset.WindowCenter, dataset.WindowWidth = 2048, 4096
    dataset.set_pixel_data(stored, "MONOCHROME2", 12)
    if compressed:
        dataset.file_meta.TransferSyntaxUID = uid.JPEG2000Lossless
        frame = imagecodecs.jpeg2k_encode(stored, 0, codecformat="j2k", bitspersample=12)
        dataset.PixelData = encapsulate([bytes(frame)])
    dataset.save_as(path, enforce_file_format=True)


def with_pydicom(path: Path) -> Image.Image:
    dataset = dcmread(path)
    return Image.fromarray((apply_voi_lut(dataset.pixel_array, dataset) / 16).astype(np.uint8))


def compare(work: str, path: Path, sizes: list[int], count: int) -> Comparison:
    is_dicom = path.suffix == ".dcm"
    open_image: Callable[[Path], Image.Image] = with_pydicom if is_dicom else Image.open
    manifest = pd.DataFrame({"image_id": map(str, range(count)), "path": str(path), "view": "pa"})
    stores = {size: path.with_name(f"{size}.npy") for size in sizes}

    def stock() -> None:
        for image in map(open_image, manifest["path"]):
            for size in sizes:
                np.asarray(image.resize((size, size)))

    pack_shard(manifest.head(1), stores)  # imports and caches
    return Comparison(
        f"Packing {count} {work} of {path.stat().st_size / 1e6:.1f} MB at {' and '.join(map(str, sizes))} px",
        "pydicom, Pillow resize" if is_dicom else "Pillow open and resize",
        cpu_seconds(stock),
        cpu_seconds(lambda: pack_shard(manifest, stores)),
    )


def main() -> None:
    grey, comparisons = radiograph(), []
    with tempfile.TemporaryDirectory() as folder:
        jpeg, dicom = Path(folder, "image.jpg"), Path(folder, "image.dcm")
        for quality in (75, 95):
            Image.fromarray(grey.astype(np.uint8)).save(jpeg, quality=quality)
            for sizes in ([224], [128, 224]):
                comparisons.append(compare(f"JPEG files, quality {quality},", jpeg, sizes, 40))
        for kind, compressed, count in (("plain", False, 10), ("JPEG 2000", True, 3)):
            write_dicom(grey, dicom, compressed)
            comparisons.append(compare(f"{kind} DICOM files", dicom, [224], count))
    print_ratios(comparisons)


if __name__ == "__main__":
    main()
