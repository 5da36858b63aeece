import gzip

import imagecodecs
import numpy as np
import pytest
from PIL import Image
from pydicom import uid

from ruleout.cli import main
from ruleout.images import decode as decoding
from ruleout.images.decode import decode
from ruleout.images.dicom import reader
from ruleout.images.pack import prepare
from ruleout.screening import Reason, Refusal


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P"])
def test_png_of_any_mode(tmp_path, chest, mode):
    Image.fromarray(chest).convert(mode).save(tmp_path / "misnamed.dcm", "PNG")
    assert np.array_equal(decode(tmp_path / "misnamed.dcm"), chest)


@pytest.mark.parametrize("channels", [1, 2, 3])
@pytest.mark.parametrize("step", [4, 16, 257])
def test_16_bit_png_keeps_its_range(tmp_path, chest, step, channels):
    deep = np.dstack([step * chest.astype(np.uint16)] * channels)
    (tmp_path / "deep.png").write_bytes(imagecodecs.png_encode(deep))
    assert np.array_equal(decode(tmp_path / "deep.png"), chest)


def test_tiff_in_which_zero_is_white(tmp_path, chest):
    negative = 257 * (255 - chest).astype(np.uint16)
    (tmp_path / "film.tif").write_bytes(imagecodecs.tiff_encode(negative, photometric="miniswhite"))
    assert np.array_equal(decode(tmp_path / "film.tif"), chest)


def test_exif_orientation_is_applied(tmp_path, chest):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(chest)).save(tmp_path / "turned.png", exif=exif)
    assert np.array_equal(decode(tmp_path / "turned.png"), chest)


def test_broken_files_are_faults(tmp_path, chest):
    jpeg = imagecodecs.jpeg8_encode(chest)
    contents = {
        "empty": b"",
        "text": b"No pixels here.",
        "cut": jpeg[:-500],
        "zip": gzip.compress(jpeg)[:-500],
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    Image.new("L", (64, 64), 9).save(tmp_path / "blank", "PNG")
    expected = dict.fromkeys([*contents, "."], Reason.UNREADABLE) | {
        "blank": Reason.BLANK,
        "gone": Reason.MISSING,
    }
    for name, reason in expected.items():
        image = prepare(tmp_path / name, 32)
        assert (image.pixels, image.reason, image.fault) == (None, reason, True), name


@pytest.mark.parametrize("side", [8001, 60000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, dicom, chest, side):
    (tmp_path / "huge.pgm").write_bytes(f"P5 {side} {side} 255 ".encode())
    for path in tmp_path / "huge.pgm", dicom(chest, Rows=side, Columns=side):
        with pytest.raises(Refusal, match="64,000,000 pixels"):
            decode(path)


def test_expansion_is_limited(tmp_path, dicom, chest, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 10_000)
    monkeypatch.setattr(reader, "MAX_BYTES", 10_000)
    (tmp_path / "image.gz").write_bytes(gzip.compress(dicom(chest).read_bytes()))
    for path in tmp_path / "image.gz", dicom(chest, syntax=uid.DeflatedExplicitVRLittleEndian):
        assert prepare(path, 32).reason == Reason.TOO_LARGE


def test_preview_shows_what_the_network_sees(tmp_path, dicom, chest):
    path, output = dicom(chest), tmp_path / "preview.png"
    assert main(["preview", str(path), "-o", str(output), "--size", "48"]) == 0
    assert np.array_equal(Image.open(output), prepare(path, 48).pixels)


def test_preview_shows_an_image_that_a_study_excludes(tmp_path, dicom, chest, capsys):
    assert main(["preview", str(dicom(chest, Modality="CT")), "-o", str(tmp_path / "preview.png")]) == 0
    assert np.array_equal(Image.open(tmp_path / "preview.png"), chest)
    assert "another modality" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("image.png -o image.png", "would replace"),
        ("image.png -o out.jpg", "must end in .png"),
        ("image.png -o out.png --size 0", "--size"),
        ("gone.png -o image.png", "No such file"),
    ],
)
def test_preview_refuses(tmp_path, chest, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(chest).save("image.png")
    assert main(["preview", *arguments.split()]) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["image.png"]
