"""Finding each image's report."""

from collections.abc import Iterator

import pandas as pd

from ruleout.datasets import FILE_MISSING
from ruleout.datasets.assembly import REPORT_EXCLUDED, Sieve
from ruleout.datasets.exclusions import exclude
from ruleout.datasets.reports.history import Reports
from ruleout.tables.ids import among, damaged

DAMAGED = "a spreadsheet has damaged its id (leading zeros or last digits lost, or decimals added)"
_KEYS = ("report_id", "accession", "study_uid")


def join(sieve: Sieve, read: Reports, partial: bool) -> None:
    """Give the sieve's images their `report_id`, and exclude the images and reports that have no partner."""
    images, reports = sieve.images, read.reports
    found, ambiguous = _match(images, reports)
    withdrawn, _ = _match(images, read.withdrawn.fillna({"report_id": "without id"}))
    lone_images, lone_reports = images[found.isna()], reports[~among(reports["report_id"], found)]
    hurt_images, hurt_reports = pd.Series(False, images.index), pd.Series(False, lone_reports.index)
    for ours, theirs in _key_pairs(images, reports):
        lone = ~among(lone_images[ours], reports[theirs])
        hurt_images |= (lone & damaged(lone_images[ours], lone_reports[theirs])).reindex(
            images.index, fill_value=False
        )
        hurt_reports |= ~among(lone_reports[theirs], images[ours]) & damaged(
            lone_reports[theirs], lone_images[ours]
        )

    sieve.images = images.assign(report_id=found)
    for reason in images["foreign"].dropna().unique():
        sieve.drop(images["foreign"] == reason, reason, fault=False)
    sieve.drop(found.isna() & withdrawn.notna(), REPORT_EXCLUDED, fault=False)
    sieve.drop(found.isna() & ambiguous, "image matches several reports", fault=True)
    sieve.drop(images[list(_KEYS)].isna().all(axis=1), "image has no id to find its report by", fault=True)
    sieve.drop(hurt_images, DAMAGED, fault=True)
    sieve.drop(found.isna(), FILE_MISSING if partial else "image has no report", fault=True)
    lone_ids = lone_reports["report_id"]
    sieve.excluded += [
        exclude("report", lone_ids[hurt_reports], DAMAGED, fault=True),
        exclude(
            "report", lone_ids[~hurt_reports], FILE_MISSING if partial else "report has no image", fault=True
        ),
    ]


def _match(images: pd.DataFrame, reports: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each image's report id, by the first key that names one report; and whether any key named several."""
    found, ambiguous = pd.Series(index=images.index, dtype="str"), pd.Series(False, images.index)
    for ours, theirs in _key_pairs(images, reports):
        keyed = reports[reports[theirs].notna()]
        shared = keyed[theirs].duplicated(keep=False)
        ids = keyed["report_id"][~shared].set_axis(keyed[theirs][~shared])
        found = found.fillna(images[ours].map(ids).astype("str"))
        ambiguous |= among(images[ours], keyed[theirs][shared])
    return found, ambiguous


def _key_pairs(images: pd.DataFrame, reports: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Like keys. Only where there are none may a report's id, such as its file's name, be of another kind."""
    ours, theirs = ([key for key in _KEYS if table[key].notna().any()] for table in (images, reports))
    if like := [key for key in ours if key in theirs]:
        yield from zip(like, like, strict=True)
    else:
        yield from ((key, "report_id") for key in ours)
