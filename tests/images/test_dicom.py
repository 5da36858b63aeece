import gzip
import logging
import shutil
import subprocess

import imagecodecs
import numpy as np
import pytest
from PIL import Image
from pydicom import Dataset, config, dcmread, uid

from ruleout.images.decode import decode
from ruleout.images.pack import prepare
from ruleout.screening import Reason

RAMP = np.array([[0, 1000, 2000, 3000, 4000]], dtype=np.uint16)


def lut(first, bits, data):
    item = Dataset()
    item.add_new("LUTDescriptor", "US", [len(data), first, bits])
    item.add_new("LUTData", "OW", np.asarray(data, "<u2" if bits > 8 else "u1").tobytes())
    return [item]


def code(meaning):
    item = Dataset()
    item.CodeMeaning = meaning
    return [item]


WINDOW = {"WindowCenter": 2000, "WindowWidth": 2001}


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ({}, [0, 64, 128, 191, 255]),
        (WINDOW, [0, 0, 128, 255, 255]),
        ({"WindowCenter": [2000, 9], "WindowWidth": [2001, 9]}, [0, 0, 128, 255, 255]),
        ({"WindowCenter": "", "WindowWidth": ""}, [0, 64, 128, 191, 255]),
        ({"WindowCenter": 0, "WindowWidth": 0}, [0, 64, 128, 191, 255]),
        (WINDOW | {"VOILUTFunction": "SIGMOID"}, [5, 30, 128, 225, 250]),
        (WINDOW | {"RescaleSlope": 2, "RescaleIntercept": -4000}, [0, 0, 0, 128, 255]),
        ({"RescaleSlope": -1, "RescaleIntercept": 0}, [255, 191, 128, 64, 0]),
        (WINDOW | {"photometric": "MONOCHROME1"}, [255, 255, 127, 0, 0]),
        (WINDOW | {"photometric": "MONOCHROME1", "PresentationLUTShape": "INVERSE"}, [255, 255, 127, 0, 0]),
        (WINDOW | {"PresentationLUTShape": "INVERSE"}, [255, 255, 127, 0, 0]),
        (WINDOW | {"VOILUTSequence": lut(1999, 12, [4095, 1024, 0])}, [255, 255, 64, 0, 0]),
        ({"VOILUTSequence": lut(1999, 16, [0, 1024, 4095])}, [0, 0, 64, 255, 255]),
        ({"VOILUTSequence": lut(1999, 8, [0, 10, 20, 255])}, [0, 0, 10, 255, 255]),
        (WINDOW | {"ModalityLUTSequence": lut(999, 12, [0, 2000, 4000])}, [0, 128, 255, 255, 255]),
    ],
)
def test_grey_levels(dicom, tags, expected):
    assert decode(dicom(RAMP, 12, **tags))[0].tolist() == expected


def test_padding_is_black_and_does_not_set_the_range(dicom):
    path = dicom(np.array([[-30000, -29999, -100, 0, 100]], np.int16), photometric="MONOCHROME1")
    dataset = dcmread(path)
    dataset.add_new("PixelPaddingValue", "US", 2**16 - 30000)
    dataset.add_new("PixelPaddingRangeLimit", "SS", -29000)
    dataset.save_as(path)
    assert decode(path)[0].tolist() == [0, 0, 255, 127, 0]


def test_bits_above_those_stored_are_ignored(dicom):
    path = dicom(RAMP, 12, PixelData=(RAMP | np.uint16([0x8000, 0, 0x1000, 0, 0])).tobytes())
    assert decode(path)[0].tolist() == [0, 64, 128, 191, 255]


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(
    ("syntax", "encode"),
    [
        (uid.JPEGLosslessSV1, lambda a: imagecodecs.jpeg8_encode(a, lossless=True, bitspersample=12)),
        (uid.JPEGLSLossless, imagecodecs.jpegls_encode),
        (
            uid.JPEG2000Lossless,
            lambda a: imagecodecs.jpeg2k_encode(a, 0, codecformat="j2k", bitspersample=12),
        ),
        (uid.DeflatedExplicitVRLittleEndian, None),
        (uid.ImplicitVRLittleEndian, None),
    ],
)
def test_lossless_syntaxes(dicom, chest, syntax, encode, signed):
    stored = 16 * chest.astype(np.int16) - 2048 if signed else 16 * chest.astype(np.uint16)
    frame = encode and encode(stored.view(np.uint16) & 0xFFF)
    assert np.array_equal(decode(dicom(stored, 12, syntax=syntax, frame=frame)), chest)


def test_colour_and_palette(dicom, chest):
    colour = np.dstack([chest] * 3)
    assert np.array_equal(decode(dicom(colour, photometric="RGB")), chest)
    frame = imagecodecs.jpeg8_encode(colour, 100)
    jpeg = dicom(colour, photometric="YBR_FULL", syntax=uid.JPEGBaseline8Bit, frame=frame)
    assert np.abs(decode(jpeg).astype(int) - chest).max() <= 2

    dataset = dcmread(path := dicom(255 - chest, photometric="PALETTE COLOR"))
    for channel in ("Red", "Green", "Blue"):
        dataset.add_new(f"{channel}PaletteColorLookupTableDescriptor", "US", [256, 0, 16])
        dataset.add_new(
            f"{channel}PaletteColorLookupTableData", "OW", np.arange(65535, -1, -257, "<u2").tobytes()
        )
    dataset.save_as(path)
    assert np.array_equal(decode(path), chest)


@pytest.mark.parametrize("implicit", [False, True])
def test_zipped_file_without_meta_or_extension(dicom, chest, tmp_path, implicit):
    dataset = Dataset(dcmread(dicom(chest)))
    dataset.save_as(tmp_path / "bare", implicit_vr=implicit, little_endian=True)
    content = (tmp_path / "bare").read_bytes()
    assert b"DICM" not in content
    (tmp_path / "zipped").write_bytes(gzip.compress(content))
    assert np.array_equal(decode(tmp_path / "bare"), chest)
    assert np.array_equal(decode(tmp_path / "zipped"), chest)


@pytest.mark.parametrize("compressed", [False, True])
def test_a_file_cut_short_anywhere_is_a_fault(dicom, chest, compressed):
    jpeg = {"syntax": uid.JPEGBaseline8Bit, "frame": imagecodecs.jpeg8_encode(chest)}
    path = dicom(chest, **jpeg) if compressed else dicom(chest)
    content = path.read_bytes()
    for length in [*range(0, 700, 3), *range(700, len(content) - 20, 997)]:
        path.write_bytes(content[:length])
        assert prepare(path, 32).reason == Reason.UNREADABLE, length


def test_a_compressed_image_must_be_whole_and_of_the_stated_size(dicom, chest):
    frame = imagecodecs.jpeg8_encode(chest)
    for pixels, data in (chest, frame[: len(frame) // 2]), (chest[:8], frame), (chest[:100], frame):
        assert prepare(dicom(pixels, syntax=uid.JPEGBaseline8Bit, frame=data), 32).reason == Reason.UNREADABLE


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        ({"BodyPartExamined": "PORT CHEST"}, None),
        ({"BodyPartExamined": "UNKNOWN"}, None),
        ({"Modality": ""}, None),
        ({"Modality": "OT", "BodyPartExamined": "THORAX"}, None),
        ({"StudyDescription": "Chest and abdomen"}, None),
        ({"Modality": "CT", "BodyPartExamined": "CHEST"}, Reason.OTHER_MODALITY),
        ({"Modality": "OT"}, Reason.OTHER_MODALITY),
        ({"BodyPartExamined": "KNEE"}, Reason.OTHER_BODY_PART),
        ({"AnatomicRegionSequence": code("Thoracic spine")}, Reason.OTHER_BODY_PART),
        ({"StudyDescription": "Chest and abdomen", "SeriesDescription": "Abdomen"}, Reason.OTHER_BODY_PART),
        ({"ConversionType": "SD", "BodyPartExamined": "CHEST"}, Reason.SCANNED_DOCUMENT),
        ({"SeriesDescription": "Request form"}, Reason.SCANNED_DOCUMENT),
        ({"NumberOfFrames": 2}, Reason.SEVERAL_FRAMES),
    ],
)
def test_what_is_no_chest_radiograph_is_excluded_without_fault(dicom, chest, tags, reason):
    image = prepare(dicom(chest, **tags), 32)
    assert (image.reason, image.fault, image.pixels is None) == (reason, False, reason is not None)


def test_a_structured_report_is_no_fault(dicom, chest):
    dataset = dcmread(path := dicom(chest, SOPClassUID=uid.BasicTextSRStorage, Modality="SR"))
    del dataset.Rows, dataset.Columns, dataset.PixelData
    dataset.save_as(path)
    assert (prepare(path, 32).reason, prepare(path, 32).fault) == (Reason.NO_PIXELS, False)


@pytest.mark.parametrize(
    ("tags", "stated", "view"),
    [
        ({"ViewPosition": "AP"}, "unknown", "ap"),
        ({"ViewPosition": "LL"}, "unknown", "lateral"),
        ({"ViewPosition": "LL"}, "pa", "pa"),
        ({"ViewPosition": "RAO"}, "unknown", "other"),
        ({"ViewCodeSequence": code("postero-anterior")}, "unknown", "pa"),
        ({"ViewPosition": "PA LAT"}, "unknown", "frontal"),
        ({}, "unknown", "frontal"),
    ],
)
def test_the_view_is_the_manifests_else_the_headers_else_the_pixels(dicom, chest, tags, stated, view):
    assert prepare(dicom(chest, **tags), 32, stated).view == view


def test_header_values_reach_no_log(dicom, chest, caplog, capfd, recwarn):
    with config.disable_value_validation():
        path = dicom(chest, SpecificCharacterSet="ISO_IR 100", SeriesDescription="SECRET" * 20)
    path.write_bytes(path.read_bytes().replace(b"ISO_IR 100", b"SECRET 100"))
    caplog.clear()
    with caplog.at_level(logging.DEBUG):
        assert prepare(path, 32).pixels is not None
    assert "SECRET" not in caplog.text + str(capfd.readouterr()) + str([w.message for w in recwarn])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("CR-MONO1-10-chest", "+Wi 1"),
        ("CR-ModalitySequenceLUT.dcm", "+Wm"),
        ("RG3_JPLL", "+Wi 1"),
        ("RG3_JPLY", "+Wi 1"),
        ("dx_image.dcm", "+Wi 1"),
        ("mlut_18.dcm", "+Wm"),
        ("vlut_04.dcm", "+Wl 1"),
    ],
)
@pytest.mark.skipif(not shutil.which("dcmj2pnm"), reason="DCMTK is not installed")
def test_real_files_match_dcmtk(shared, tmp_path, name, options):
    path = shared / "data/dicom" / name
    subprocess.run(["dcmj2pnm", "-q", *options.split(), path, tmp_path / "dcmtk.pgm"], check=True)
    difference = np.abs(decode(path).astype(int) - np.asarray(Image.open(tmp_path / "dcmtk.pgm")))
    # Lossy JPEG overshoots the stored bits in a few pixels, which DCMTK wraps around and ruleout clips.
    assert (difference > 1).sum() <= (10 if name == "RG3_JPLY" else 0)


def test_real_compressed_copies_agree(shared):
    names = ("RG3_JPLL", "RG3_JLSL", "RG3_JPLY", "RG3_J2KI")
    original, lossless, *lossy = (decode(shared / "data/dicom" / name).astype(int) for name in names)
    assert np.array_equal(original, lossless)
    assert all(np.abs(copy - original).max() < 16 for copy in lossy)
