"""MIMIC-CXR, from its published layout: JPEG or DICOM, one root or two, reports in folders or the zip."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ruleout.datasets import FILE_MISSING
from ruleout.datasets.archives import is_archive, members, refusing_damage
from ruleout.datasets.assembly import REPORT_EXCLUDED, Sieve, as_splits, as_views
from ruleout.datasets.dataset import Dataset
from ruleout.datasets.exclusions import exclude
from ruleout.datasets.folders import DICOM, PICTURES, walk
from ruleout.datasets.mimic_layout import survey
from ruleout.datasets.reports.version import UNREADABLE
from ruleout.errors import RuleoutError
from ruleout.tables.cells import refuse_rows
from ruleout.tables.chexpert import from_chexpert
from ruleout.tables.gold import read_gold
from ruleout.tables.ids import among, as_ids
from ruleout.tables.read import naming, read_table
from ruleout.vocabulary import View

_REPORT = re.compile(r"s(\d{8})\.txt")
_IMAGE = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{8}){4}")
_FOLDERS = r"p(?P<patient_id>\d{8})[/\\]s(?P<report_id>\d{8})[/\\][^/\\]*$"
_IDS = {"dicom_id": "image_id", "study_id": "report_id", "subject_id": "patient_id"}
_VIEW_COLUMNS = ("ViewPosition", "ViewCodeSequence_CodeMeaning")


@dataclass
class _Files:
    """Paths by id."""

    reports: dict[str, str] = field(default_factory=dict)
    jpeg: dict[str, str] = field(default_factory=dict)
    dicom: dict[str, str] = field(default_factory=dict)


def load(settings: Mapping[str, Any], workdir: Path) -> Dataset:
    roots = [Path(settings[key]).absolute() for key in ("path", "reports", "tables") if settings.get(key)]
    tables = survey(roots).files
    files = _find_files([Path(settings[key]).absolute() for key in ("path", "reports") if settings.get(key)])
    archive = next(filter(is_archive, roots), tables.get("reports"))
    if not files.reports and not archive:
        raise RuleoutError(
            "No MIMIC-CXR reports were found, and mimic-cxr-jpg has none. "
            "Set dataset.reports to the folder of the mimic-cxr project, or to mimic-cxr-reports.zip."
        )
    sieve = Sieve(_images(files, tables, settings["image_format"]))
    sieve.drop_missing(sieve.images["path"].isna(), detail="report_id")
    sieve.drop(sieve.images["report_id"].isna(), "image is in no table and no study's folder", fault=True)

    gold_path = settings.get("gold") or tables.get("gold")
    gold = read_gold(gold_path, coded=True, id_column="study_id").labels if gold_path else None
    wanted = {*sieve.images["report_id"].tolist(), *([] if gold is None else gold["report_id"].tolist())}
    texts = dict(_texts(wanted, files.reports, archive))
    reports = pd.DataFrame({"report_id": list(texts), "text": list(texts.values())}, dtype="str")
    unreadable = reports["report_id"][reports["text"].isna()]
    sieve.excluded.append(exclude("report", unreadable, UNREADABLE, fault=True))
    sieve.drop(among(sieve.images["report_id"], unreadable), REPORT_EXCLUDED, fault=False)
    sieve.drop(~among(sieve.images["report_id"], reports["report_id"]), FILE_MISSING, fault=True)

    labels = None if settings["labels"] == "reports" else _published_labels(settings["labels"], tables)
    if labels is not None:
        unlabelled = ~among(sieve.images["report_id"], labels["report_id"])
        sieve.drop(unlabelled, "study is not in the published labels", fault=True)
    dataset = sieve.dataset(reports.dropna(), gold)
    if labels is not None:
        dataset.labels = labels[among(labels["report_id"], dataset.reports["report_id"])].reset_index(
            drop=True
        )
    return dataset


def _find_files(roots: list[Path]) -> _Files:
    """Of two files with one id, the one below the first root counts."""
    files = _Files()
    for root in filter(Path.is_dir, dict.fromkeys(roots)):
        for entry in walk(root):
            name = entry.name
            if report := _REPORT.fullmatch(name):
                files.reports.setdefault(report[1], entry.path)
            elif (image := _IMAGE.match(name)) and name.lower().endswith(PICTURES + DICOM):
                (files.dicom if name.lower().endswith(DICOM) else files.jpeg).setdefault(image[0], entry.path)
    return files


def _images(files: _Files, tables: dict[str, Path], image_format: str) -> pd.DataFrame:
    """Every image that a table lists or a folder holds, all of one format: the JPEGs are equalised."""
    paths = (files.dicom or files.jpeg) if image_format == "dicom" else (files.jpeg or files.dicom)
    if not paths:
        raise RuleoutError(
            "dataset.path holds no MIMIC-CXR images, such as files/p10/p10000032/s50414267/*.jpg."
        )
    held = pd.DataFrame({"image_id": list(paths), "path": list(paths.values())}, dtype="str")
    held = held.join(held["path"].str.extract(_FOLDERS))
    listed = {role: _image_table(tables[role]) for role in ("metadata", "split", "records") if role in tables}
    ids = pd.concat(part[list(_IDS.values())] for part in (*listed.values(), held)).drop_duplicates()
    placed = ids.dropna()
    disputed = (
        placed["image_id"].duplicated().sum()
        + placed.iloc[:, 1:].drop_duplicates()["report_id"].duplicated().sum()
    )
    if disputed:
        raise RuleoutError(
            f"The tables and folders disagree {disputed:,} times on an image's study or a study's patient."
        )
    images = ids.drop_duplicates("image_id").merge(held[["image_id", "path"]], "left", "image_id")
    for role, column in ("metadata", "view"), ("split", "official_split"):
        known = listed[role].set_index("image_id")[column] if role in listed else {}
        images[column] = images["image_id"].map(known).astype("str")
    return images.fillna({"view": View.UNKNOWN.value})


def _image_table(path: Path) -> pd.DataFrame:
    table = read_table(path, list(_IDS), [*_VIEW_COLUMNS, "split"], numbered=True)
    with naming(path):
        images = pd.DataFrame({ours: as_ids(table[theirs]) for theirs, ours in _IDS.items()})
        refuse_rows(images.isna().any(axis=1), "An id is missing")
        position, code = (as_views(names) for _, names in table.reindex(columns=_VIEW_COLUMNS).items())
        images["view"] = position.mask(position == View.UNKNOWN.value, code)
        images["official_split"] = as_splits(table["split"]) if "split" in table else None
        images = images.drop_duplicates()
        refuse_rows(images["image_id"].duplicated(keep=False), "One dicom_id has different values")
    return images


def _texts(wanted: set[str], paths: dict[str, str], archive: Path | None) -> Iterator[tuple[str, str | None]]:
    """The zip serves for the reports that no folder has. The text of an unreadable one is None."""
    for study, path in paths.items():
        if study in wanted:
            try:
                with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - Path would take a third longer
                    yield study, _text(file.read())
            except OSError:
                yield study, None
    lacking = wanted - paths.keys()
    if archive and lacking:
        with refusing_damage(archive):
            for member in members(archive):
                if (report := _REPORT.fullmatch(member.name.rpartition("/")[2])) and report[1] in lacking:
                    with member.open() as packed:
                        yield report[1], _text(packed.read())


def _text(data: bytes) -> str | None:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None


def _published_labels(labeller: str, tables: dict[str, Path]) -> pd.DataFrame:
    if labeller not in tables:
        raise RuleoutError(
            f"dataset.labels is '{labeller}', but mimic-cxr-2.0.0-{labeller}.csv.gz was not found. "
            "Name its folder in dataset.tables."
        )
    table = read_table(tables[labeller], ["study_id"], numbered=True).drop_duplicates()
    with naming(tables[labeller]):
        refuse_rows(table["study_id"].duplicated(keep=False), "One study_id has different labels")
        return from_chexpert(table, "study_id")
