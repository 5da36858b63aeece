"""Open-i, the Indiana University chest X-ray collection: the publisher's archives, or the Kaggle layout."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ruleout.datasets import FILE_MISSING
from ruleout.datasets.archives import is_archive, members, refusing_damage, unpack
from ruleout.datasets.assembly import REPORT_EXCLUDED, Sieve, as_views
from ruleout.datasets.dataset import Dataset
from ruleout.datasets.download import IMAGE_ARCHIVES, REPORTS_ARCHIVE
from ruleout.datasets.exclusions import exclude
from ruleout.datasets.folders import DICOM, PICTURES, walk
from ruleout.datasets.reports.citation import SECTIONS, citation_text, read_citation
from ruleout.datasets.reports.history import Reports, settle
from ruleout.datasets.reports.version import Version
from ruleout.errors import RuleoutError
from ruleout.tables.gold import read_gold
from ruleout.tables.ids import among, as_ids
from ruleout.tables.read import naming, read_table

# CXR1_1_IM-0001-3001.png, 1_IM-0001-3001.dcm and 1_IM-0001-3001.dcm.png are one image.
_IMAGE_NAME = re.compile(r"(?:CXR)?(\d+)_(?:\d+_)?(IM(?:-\d+)+)")


def load(settings: Mapping[str, Any], workdir: Path) -> Dataset:
    folder = Path(settings["path"]).absolute()
    files = [Path(entry.path) for entry in walk(folder)]
    named = {file.name: file for file in reversed(files)}
    read, listed = _reports(files, named)
    views = _views(named.get("indiana_projections.csv"))
    paths = _image_paths(files, settings["image_format"], workdir)
    ids = pd.Series(sorted({*listed, *views, *paths}), dtype="str")
    studies = ids.str.partition("_")[0]  # there are no patient ids: each study counts as one patient
    images = pd.DataFrame({"image_id": ids, "report_id": studies, "patient_id": studies})
    images = images.assign(path=ids.map(paths), view=as_views(ids.map(views)))

    reports, sieve = read.reports, Sieve(images, read.excluded)
    blank = reports["text"] == ""
    imageless = ~blank & ~among(reports["report_id"], studies)
    sieve.excluded += [  # the collection is published with both kinds
        exclude("report", reports["report_id"][blank], "report has no findings or impression", fault=False),
        exclude("report", reports["report_id"][imageless], "report has no image", fault=False),
    ]
    dropped = pd.concat([reports["report_id"][blank], read.withdrawn["report_id"]])
    sieve.drop(among(sieve.images["report_id"], dropped), REPORT_EXCLUDED, fault=False)
    sieve.drop_missing(sieve.images["path"].isna())
    sieve.drop(~among(sieve.images["report_id"], reports["report_id"]), FILE_MISSING, fault=True)
    gold = settings.get("gold") or named.get("gold.csv")
    return sieve.dataset(reports[~blank], read_gold(gold).labels if gold else None)


def _image_id(name: str) -> str | None:
    match = _IMAGE_NAME.match(name)
    return f"CXR{match[1]}_{match[2]}" if match else None


def _reports(files: list[Path], named: dict[str, Path]) -> tuple[Reports, list[str]]:
    """The reports, and the images that they list. The publisher's XML comes first, as it has every report."""
    archive = next((file for file in files if is_archive(file) and "NLMCXR_reports" in file.name), None)
    unpacked = [file for file in files if re.fullmatch(r"\d+\.xml", file.name)]
    if archive:
        with refusing_damage(archive):
            return _citations(_archived_xml(archive))
    if unpacked:
        return _citations((file.name, file.read_bytes()) for file in unpacked)
    if table := named.get("indiana_reports.csv"):
        return _kaggle_reports(table), []
    raise RuleoutError(
        f"dataset.path holds no Open-i reports: no {REPORTS_ARCHIVE}, XML files or indiana_reports.csv."
    )


def _archived_xml(archive: Path) -> Iterator[tuple[str, bytes]]:
    for member in members(archive):
        if member.name.endswith(".xml"):
            with member.open() as file:
                yield member.name, file.read()


def _citations(documents: Iterable[tuple[str, bytes]]) -> tuple[Reports, list[str]]:
    rows = []
    listed: list[str] = []
    for name, data in documents:
        version, images = read_citation(data)
        rows.append((*version._replace(report_id=version.report_id or f"CXR{Path(name).stem}"), name))
        listed += filter(None, map(_image_id, images))
    versions = pd.DataFrame(rows, range(1, len(rows) + 1), columns=[*Version._fields, "source"])
    return settle(versions, "XML file"), listed


def _kaggle_reports(path: Path) -> Reports:
    table = read_table(path, ["uid", "findings", "impression"], SECTIONS, numbered=True)
    texts = [citation_text(row) for row in table.fillna("").to_dict("records")]
    with naming(path):
        return settle(pd.DataFrame({"report_id": "CXR" + as_ids(table["uid"]), "text": texts}))


def _views(projections: Path | None) -> dict[str, str]:
    if projections is None:
        return {}
    table = read_table(projections, ["filename", "projection"]).fillna("")
    pairs = zip(table["filename"].str.strip().map(_image_id), table["projection"], strict=True)
    return {image_id: view for image_id, view in pairs if isinstance(image_id, str)}


def _image_paths(files: list[Path], image_format: str, workdir: Path) -> dict[str, str]:
    """Of the preferred format if there is any, unpacked before packed."""
    for kind in sorted(IMAGE_ARCHIVES, key=lambda kind: kind != image_format):
        stem = IMAGE_ARCHIVES[kind].partition(".")[0]
        archive = next((file for file in files if is_archive(file) and file.name.startswith(stem)), None)
        paths = _images_of_kind(files, kind)
        if archive and not paths:
            paths = _images_of_kind(
                (Path(e.path) for e in walk(unpack(archive, workdir.absolute() / stem))), kind
            )
        if paths:
            return paths
    raise RuleoutError(
        f"dataset.path holds no Open-i images: no {' or '.join(IMAGE_ARCHIVES.values())}, "
        "and no file with a name like 1_IM-0001-3001.dcm.png."
    )


def _images_of_kind(files: Iterable[Path], kind: str) -> dict[str, str]:
    suffixes = DICOM if kind == "dicom" else PICTURES
    images = (file for file in files if file.name.lower().endswith(suffixes))
    return {image_id: str(file) for file in images if (image_id := _image_id(file.name))}
