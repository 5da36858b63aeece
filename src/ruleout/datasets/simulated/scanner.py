"""Phantoms as DICOM files, in the differing conventions of real detectors."""

from pathlib import Path

import numpy as np
from pydicom import Dataset
from pydicom.uid import ComputedRadiographyImageStorage, generate_uid

from ruleout.datasets.simulated.patients import Study
from ruleout.files import atomic
from ruleout.vocabulary import View

# Bits, photometric interpretation, and the part of the stored range that the window shows.
_DETECTORS = (
    (12, "MONOCHROME2", (0.0, 1.0)),
    (12, "MONOCHROME1", (0.2, 0.8)),
    (10, "MONOCHROME1", (0.0, 1.0)),
    (14, "MONOCHROME2", (0.1, 0.5)),
)
_VIEW_POSITION = {View.PA: "PA", View.AP: "AP", View.LATERAL: "LL"}


def write_dicom(density: np.ndarray, study: Study, view: View, path: Path) -> None:
    bits, photometric, window = _DETECTORS[(study.patient + study.visit) % len(_DETECTORS)]
    low, high = (round(share * (2**bits - 1)) for share in window)
    signal = 1 - density if photometric == "MONOCHROME1" else density

    dataset = Dataset()
    dataset.SOPClassUID = ComputedRadiographyImageStorage
    dataset.StudyInstanceUID = _uid(study, "study")
    dataset.SeriesInstanceUID = _uid(study, f"{view} series")
    dataset.SOPInstanceUID = _uid(study, f"{view} image")
    dataset.Modality = "CR"
    dataset.BodyPartExamined = "CHEST"
    dataset.ViewPosition = _VIEW_POSITION[view]
    dataset.ImageComments = "Simulated phantom, not a patient"
    dataset.PatientID = study.patient_id
    dataset.AccessionNumber = study.report_id
    dataset.PatientSex = study.sex[0].upper()
    dataset.PatientAge = f"{study.age:03d}Y"
    dataset.WindowCenter, dataset.WindowWidth = (low + high + 1) / 2, high - low + 1
    stored = np.rint(low + signal * (high - low)).astype(np.uint16)
    dataset.set_pixel_data(stored, photometric, bits, generate_instance_uid=False)
    with atomic(path) as scratch:
        dataset.save_as(scratch, enforce_file_format=True)


def _uid(study: Study, part: str) -> str:
    return generate_uid(entropy_srcs=[f"ruleout {study.seed} {study.report_id} {part}"])
