"""Whose each image is. The split is by patient, so a wrong answer here would leak test data into training."""

import pandas as pd

from ruleout.datasets.assembly import Sieve
from ruleout.datasets.table.join import DAMAGED
from ruleout.errors import RuleoutError
from ruleout.tables.ids import as_a_spreadsheet_keeps


def assign_patients(sieve: Sieve, reports: pd.DataFrame, source: str, one_study_each: bool) -> None:
    """`source` is "images", "reports", or "both", in which case the two must agree."""
    studies = sieve.images["report_id"]
    nobody = pd.Series(index=studies.index, dtype="str")
    of_image = nobody if source == "reports" else sieve.images["patient_id"]
    of_report = (
        nobody
        if source == "images"
        else studies.map(reports.set_index("report_id")["patient_id"]).astype("str")
    )
    stated = of_image.fillna(of_report)
    if len(studies) and stated.isna().all() and not one_study_each:
        raise RuleoutError(
            "There are no patient ids, so one patient's studies could land in both training and test. Give a "
            "patient_id column, or set dataset.one_study_per_patient: true if no patient has a second study."
        )
    by_study = stated.groupby(studies)
    patients = stated.fillna(by_study.transform("first"))
    sieve.images = sieve.images.assign(patient_id=patients.fillna(studies) if one_study_each else patients)
    differs = of_image.notna() & of_report.notna() & (of_image != of_report)
    sieve.drop(
        differs & (as_a_spreadsheet_keeps(of_image) == as_a_spreadsheet_keeps(of_report)), DAMAGED, fault=True
    )
    disputed = differs | (of_report.isna() & (by_study.transform("nunique") > 1))
    sieve.drop(disputed, "image and report name different patients", fault=True)
    sieve.drop(sieve.images["patient_id"].isna(), "image has no patient id", fault=True)
