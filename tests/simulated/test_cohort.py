from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ruleout.datasets.simulated import load, phantom, radiologist
from ruleout.datasets.simulated.patients import FINDINGS, studies_of
from ruleout.datasets.simulated.scanner import write_dicom
from ruleout.errors import RuleoutError
from ruleout.images.decode import decode

STUDIES = [study for patient in range(1500) for study in studies_of(patient, seed=0)]


def contents(dataset):
    return [Path(path).read_bytes() for path in dataset.manifest["path"]]


def readings(miss_rate):
    rows = []
    for study in STUDIES:
        opinions = radiologist.read(study, miss_rate)
        for finding in FINDINGS:
            severity = study.lesions[finding].severity if finding in study.lesions else np.nan
            rows.append((study.context, finding, severity, opinions.get(finding, "silent")))
    return pd.DataFrame(rows, columns=["context", "finding", "severity", "said"])


def test_more_patients_keep_the_earlier_ones(tmp_path):
    few, more = (load({"patients": count}, tmp_path / str(count)) for count in (12, 20))
    assert contents(few) == contents(more)[: len(few.manifest)]
    for table in ("reports", "gold", "truth"):
        assert_frame_equal(getattr(few, table), getattr(more, table).head(len(getattr(few, table))))


def test_the_miss_rate_changes_reports_alone_and_the_seed_everything(tmp_path):
    careful, careless = (load({"patients": 20, "miss_rate": rate}, tmp_path / str(rate)) for rate in (0, 0.6))
    assert contents(careful) == contents(careless)
    assert_frame_equal(careful.truth, careless.truth)
    assert not careful.reports.equals(careless.reports)
    assert not set(contents(careful)) & set(contents(load({"patients": 20, "seed": 1}, tmp_path)))


@pytest.mark.parametrize("miss_rate", [0, 0.2, 0.7, 1])
def test_the_miss_rate_is_the_share_of_lesions_missed(miss_rate):
    lesions = readings(miss_rate).dropna()
    missed = lesions["said"].isin(["silent", "denial"])
    assert missed.mean() == pytest.approx(miss_rate, abs=0.03)
    if 0 < miss_rate < 1:
        assert lesions["severity"][missed].mean() < lesions["severity"][~missed].mean() - 0.1


def test_prevalence_and_ambiguity():
    table = readings(0.2)
    assert table["severity"].notna().groupby(table["finding"]).mean().between(0.2, 0.35).all()
    reported = table["said"].isin(["definite", "likely", "may_represent"]).groupby(table["finding"]).mean()
    silent = table["said"].eq("silent").groupby(table["finding"]).mean()
    paper = {"consolidation": 0.50, "pneumothorax": 0.23, "pulmonary_edema": 0.66}
    assert silent[list(paper)].to_dict() == pytest.approx(paper, abs=0.04)
    assert reported[list(paper)].min() > 0.24  # enough for a rule-out threshold in the demo
    healthy = table[table["severity"].isna() & table["finding"].eq("pulmonary_edema")]
    denied = healthy["said"].eq("denial").groupby(healthy["context"]).mean()
    assert denied["dyspnea"] > 3 * denied["routine"]


def test_every_detector_gives_the_phantom_back(tmp_path):
    for study in STUDIES[:8]:
        density = phantom.frontal(study)
        write_dicom(density, study, study.view, tmp_path / "phantom.dcm")
        assert np.abs(decode(tmp_path / "phantom.dcm") - 255 * density).max() < 1


@pytest.mark.parametrize("settings", [{"patients": 0}, {"miss_rate": 1.5}, {"seed": -1}])
def test_impossible_settings(tmp_path, settings):
    with pytest.raises(RuleoutError, match=next(iter(settings))):
        load(settings, tmp_path)
