import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageOps
from sklearn.datasets import load_sample_images

from ruleout.datasets.simulated import phantom
from ruleout.datasets.simulated.patients import studies_of
from ruleout.images.decode import decode
from ruleout.images.pack import prepare
from ruleout.images.resize import resize
from ruleout.images.view import THUMBNAIL, view_from_pixels
from ruleout.view_names import view_named


def seen(pixels):
    return view_from_pixels(resize(np.asarray(pixels, np.uint8), THUMBNAIL))


def spoiled(pixels):
    return [255 - pixels, *(np.rot90(pixels, turns) for turns in (1, 2, 3))]


def test_new_phantoms():
    studies = [studies_of(patient, seed=5)[0] for patient in range(100)]
    assert {seen(255 * phantom.frontal(study)) for study in studies} == {"frontal"}
    assert {seen(255 * phantom.lateral(study)) for study in studies} == {"lateral"}


def test_other_pictures_are_not_frontal(chest):
    noise = np.random.default_rng(0).integers(0, 256, (200, 200))
    page = np.full((400, 300), 255)
    page[40:360:12, 30:270] = 0
    photographs = [image.mean(2) for image in load_sample_images().images]
    assert "frontal" not in map(seen, [noise, page, np.zeros((9, 9)), *photographs, *spoiled(chest)])


def test_a_header_does_not_vouch_for_the_pixels(dicom, chest):
    assert prepare(dicom(chest, ViewPosition="PA"), 32).looks_frontal
    assert not prepare(dicom(255 - chest, ViewPosition="PA"), 32).looks_frontal


def test_real_radiographs_from_other_sources(shared):
    for path in (shared / "data/dicom").iterdir():
        pixels = decode(path)
        if path.name in ("CR-MONO1-10-chest", "RG1_J2KI"):
            image = Image.fromarray(pixels)
            variants = [
                image,
                image.resize((512, 624)),
                ImageOps.pad(image, (640, 512)),
                ImageOps.mirror(image),
            ]
            assert set(map(seen, variants)) == {"frontal"}
            assert "frontal" not in map(seen, spoiled(pixels))
        else:
            assert seen(pixels) != "frontal", path.name


def test_the_coefficients_fit_the_features(shared):
    """These images were in the fit: its recall on others is what scripts/fit_view.py prints."""
    folder = shared / "data/openi"
    table = pd.read_csv(folder / "indiana_projections.csv")
    table["path"] = [folder / "images" / name.replace(".png", ".jpg") for name in table["filename"]]
    for view, rows in table[[path.exists() for path in table["path"]]].groupby("projection"):
        assert np.mean([seen(decode(path)) == view.lower() for path in rows["path"][:300]]) >= 0.98


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("pa", "pa"),
        ("AP_ERECT", "ap"),
        ("antero-posterior", "ap"),
        ("Frontal", "frontal"),
        ("frontal (PA)", "pa"),
        ("left lateral", "lateral"),
        ("left lateral decubitus", "other"),
        ("PA and lateral", "unknown"),
        ("apical", "unknown"),
        ("", "unknown"),
    ],
)
def test_view_names(name, view):
    assert view_named(name) == view
