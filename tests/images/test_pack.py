import tracemalloc

import imagecodecs
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pydicom import uid

from ruleout.images.decode import decode, opened
from ruleout.images.pack import pack_shard, prepare
from ruleout.images.resize import Decodings


def manifest_of(paths):
    return pd.DataFrame({"image_id": map(str, range(len(paths))), "path": map(str, paths), "view": "pa"})


def enlarged(chest, columns, rows):
    return np.asarray(Image.fromarray(chest).resize((columns, rows), Image.Resampling.BICUBIC))


def assert_reduced_is_like_plain(path, size=128):
    whole = decode(path)
    with opened(path) as source:
        assert Decodings(source).at_least(size).size < whole.size / 3
    plain = np.asarray(Image.fromarray(whole).resize((size, size), Image.Resampling.BILINEAR))
    assert np.abs(prepare(path, size).pixels.astype(int) - plain).mean() < 1


@pytest.mark.parametrize("threads", [1, 3])
def test_a_shard_holds_what_prepare_gives_whatever_the_other_sizes(tmp_path, dicom, chest, threads):
    Image.fromarray(enlarged(chest, 1100, 1300)).save(tmp_path / "large.jpg")
    Image.fromarray(chest).save(tmp_path / "copy.png")
    paths = [tmp_path / "large.jpg", tmp_path / "gone", dicom(chest), tmp_path / "copy.png"]
    stores = {size: tmp_path / f"{size}.npy" for size in (32, 224, 600)}
    packed = pack_shard(manifest_of(paths), stores, threads)

    assert packed["row"].tolist() == [0, pd.NA, 1, 2]
    assert packed["fault"].tolist() == [False, True, False, False]
    assert packed["pixel_hash"][2] == packed["pixel_hash"][3] != packed["pixel_hash"][0]
    for size, store in stores.items():
        alone = [prepare(path, size) for path in paths if path.exists()]
        assert np.array_equal(np.load(store, mmap_mode="r"), [image.pixels for image in alone])
        assert packed["pixel_hash"].dropna().tolist() == [image.pixel_hash for image in alone]


@pytest.mark.parametrize("names", [[], ["gone"]])
def test_a_shard_without_images(tmp_path, names):
    packed = pack_shard(manifest_of([tmp_path / name for name in names]), {16: tmp_path / "16.npy"})
    assert len(packed) == len(names)
    assert np.load(tmp_path / "16.npy").shape == (0, 16, 16)


def test_memory_does_not_grow_with_the_shard(tmp_path, chest):
    Image.fromarray(chest).save(tmp_path / "image.jpg")
    tracemalloc.start()
    pack_shard(manifest_of([tmp_path / "image.jpg"] * 200), {256: tmp_path / "256.npy"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (tmp_path / "256.npy").stat().st_size / 4


@pytest.mark.parametrize("name", ["image.jpg", "image.jp2"])
@pytest.mark.parametrize("shape", [(1024, 1024), (1025, 1101)])
def test_reduced_decoding_of_plain_files(tmp_path, chest, name, shape):
    Image.fromarray(enlarged(chest, *shape)).save(tmp_path / name)
    assert_reduced_is_like_plain(tmp_path / name)


@pytest.mark.parametrize("levels", [1, 5])
def test_reduced_decoding_of_jpeg_2000_in_dicom(dicom, chest, levels):
    stored = 16 * enlarged(chest, 1025, 1101).astype(np.uint16)
    frame = imagecodecs.jpeg2k_encode(stored, 0, codecformat="j2k", bitspersample=12, resolutions=levels + 1)
    window = {"WindowCenter": 2000, "WindowWidth": 3600}
    assert_reduced_is_like_plain(dicom(stored, 12, syntax=uid.JPEG2000Lossless, frame=frame, **window))


def test_reduced_decoding_of_a_real_radiograph(shared):
    assert_reduced_is_like_plain(shared / "data/dicom/RG1_J2KI", 224)
