import numpy as np
import pytest
from pydicom import Dataset, uid
from pydicom.encaps import encapsulate

from ruleout.datasets.simulated import phantom
from ruleout.datasets.simulated.patients import studies_of


@pytest.fixture(scope="session")
def chest():
    """A frontal phantom that spans 0 to 255."""
    density = phantom.frontal(studies_of(1, seed=7)[0])
    return np.rint(255 * (density - density.min()) / np.ptp(density)).astype(np.uint8)


@pytest.fixture
def dicom(tmp_path):
    """Write pixels, or a compressed `frame` of them, as a chest radiograph with the given elements."""

    def write(
        pixels, bits=None, photometric="MONOCHROME2", syntax=None, frame=None, name="image.dcm", **tags
    ):
        dataset = Dataset()
        dataset.SOPClassUID, dataset.Modality = uid.ComputedRadiographyImageStorage, "CR"
        dataset.set_pixel_data(pixels, photometric, bits or 8 * pixels.itemsize)
        dataset.update(tags)
        if syntax:
            dataset.file_meta.TransferSyntaxUID = syntax
        if frame:
            dataset.PixelData = encapsulate([bytes(frame)])
        dataset.save_as(tmp_path / name, enforce_file_format=True)
        return tmp_path / name

    return write
