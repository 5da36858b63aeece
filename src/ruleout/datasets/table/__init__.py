"""A hospital's own export: reports in any format, and images in a table or a tree of DICOM files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ruleout.datasets.dataset import Dataset
from ruleout.datasets.reports import read_reports
from ruleout.datasets.table.image_table import read_image_table
from ruleout.datasets.table.join import join
from ruleout.datasets.table.patients import assign_patients
from ruleout.errors import RuleoutError
from ruleout.tables.gold import read_gold
from ruleout.tables.ids import REMEDY, among, damaged

_NOTHING_LEFT = (
    "Images find their reports by report id, accession number or study UID: see dataset.report_columns and "
    "dataset.image_columns. If the two name patients differently, set dataset.patient_ids."
)


def load(settings: Mapping[str, Any], workdir: Path) -> Dataset:
    read = read_reports(settings["reports"], settings["report_columns"])
    images = Path(settings["images"]).absolute()
    if images.is_dir():
        from ruleout.datasets.table.dicom_tree import read_dicom_tree

        sieve = read_dicom_tree(images, workdir / "dicom_headers.parquet")
    else:
        root = Path(settings.get("image_root") or images.parent).absolute()
        sieve = read_image_table(images, settings["image_columns"], root)
    sieve.excluded.append(read.excluded)
    join(sieve, read, partial=settings["partial"])
    assign_patients(sieve, read.reports, settings["patient_ids"], settings["one_study_per_patient"])
    sieve.drop_missing(~sieve.images["exists"])
    gold = _gold(settings["gold"], read.reports["report_id"]) if settings.get("gold") else None
    return sieve.dataset(read.reports, gold, _NOTHING_LEFT)


def _gold(path: str, report_ids: pd.Series) -> pd.DataFrame:
    gold = read_gold(path).labels
    judged = gold["report_id"].drop_duplicates()
    strays = judged[~among(judged, report_ids)]
    if count := damaged(strays, report_ids[~among(report_ids, judged)]).sum():
        raise RuleoutError(f"dataset.gold: A spreadsheet has damaged {count:,} report ids. {REMEDY}")
    if len(strays) == len(judged):
        raise RuleoutError("dataset.gold: None of its report ids is among the reports.")
    return gold
