"""The simulated studies, gathered into a data set."""

from pathlib import Path

import pandas as pd

from ruleout.datasets.dataset import Dataset
from ruleout.datasets.simulated import phantom, radiologist
from ruleout.datasets.simulated.patients import FINDINGS, Study, studies_of
from ruleout.datasets.simulated.prose import write_report
from ruleout.datasets.simulated.scanner import write_dicom
from ruleout.errors import RuleoutError
from ruleout.tables import schemas
from ruleout.vocabulary import STATE_OF, State, View


def simulate(patients: int, seed: int, miss_rate: float, folder: Path) -> Dataset:
    """A patient depends only on the seed and their number, and their images not on `miss_rate`."""
    if patients < 1 or seed < 0 or not 0 <= miss_rate <= 1:
        raise RuleoutError("A simulation needs patients ≥ 1, seed ≥ 0 and a miss_rate from 0 to 1.")
    images, reports, gold, truth = [], [], [], []
    for study in (study for patient in range(patients) for study in studies_of(patient, seed)):
        images.append(_image(study, study.view, folder))
        if study.has_lateral:
            images.append(_image(study, View.LATERAL, folder))
        opinions = radiologist.read(study, miss_rate)
        reports.append({"report_id": study.report_id, "text": write_report(study, opinions)})
        for finding in FINDINGS:
            key = {"report_id": study.report_id, "finding": finding}
            certainty = opinions.get(finding)
            state = STATE_OF[certainty] if certainty else State.NO_MENTION
            gold.append({**key, "state": state, "certainty": certainty, "conflict": False, "implied": False})
            truth.append({**key, "present": finding in study.lesions})
    return Dataset(
        manifest=schemas.MANIFEST.conform(pd.DataFrame(images)).to_pandas(),
        reports=schemas.REPORTS.conform(pd.DataFrame(reports)).to_pandas(),
        gold=schemas.LABELS.conform(pd.DataFrame(gold)).to_pandas(),
        truth=schemas.TRUTH.conform(pd.DataFrame(truth)).to_pandas(),
    )


def _image(study: Study, view: View, folder: Path) -> dict[str, object]:
    """Write one view of a study, and give its row of the manifest."""
    image_id = f"{study.report_id}-{view}"
    path = folder / f"seed-{study.seed}" / f"{image_id}.dcm"
    write_dicom(phantom.lateral(study) if view is View.LATERAL else phantom.frontal(study), study, view, path)
    return {
        "image_id": image_id,
        "report_id": study.report_id,
        "patient_id": study.patient_id,
        "path": str(path),
        "view": view,
        "sex": study.sex,
        "age": study.age,
    }
