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
    lone_reports = reports[~among(reports["report_id"], found)]
    hurt_images, hurt_reports = _damaged(images[found.isna()], lone_reports)

    sieve.images = images.assign(report_id=found)
    for reason in images["foreign"].dropna().unique():
        sieve.drop(images["foreign"] == reason, reason, fault=False)
    sieve.drop(found.isna() & withdrawn.notna(), REPORT_EXCLUDED, fault=False)
    sieve.drop(found.isna() & ambiguous, "image matches several reports", fault=True)
    sieve.drop(images[list(_KEYS)].isna().all(axis=1), "image has no id to find its report by", fault=True)
    sieve.drop(hurt_images.reindex(images.index, fill_value=False), DAMAGED, fault=True)
    sieve.drop(found.isna(), FILE_MISSING if partial else "image has no report", fault=True)
    lone_ids = lone_reports["report_id"]
    sieve.excluded += [
        exclude("report", lone_ids[hurt_reports], DAMAGED, fault=True),
        exclude(
            "report", lone_ids[~hurt_reports], FILE_MISSING if partial else "report has no image", fault=True
        ),
    ]


def _damaged(images: pd.DataFrame, reports: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Which of these lone images and reports would have joined, had no spreadsheet touched their keys."""
    hurt_images, hurt_reports = pd.Series(False, images.index), pd.Series(False, reports.index)
    for ours, theirs in _key_pairs(images, reports):
        hurt_images |= damaged(images[ours], reports[theirs]) & ~among(images[ours], reports[theirs])
        hurt_reports |= damaged(reports[theirs], images[ours]) & ~among(reports[theirs], images[ours])
    return hurt_images, hurt_reports


def _match(images: pd.DataFrame, reports: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each image's report id, if its keys name one report; and whether they named several."""
    found = pd.Series(index=images.index, dtype="str")
    ambiguous, disputed = pd.Series(False, images.index), pd.Series(False, images.index)
    for ours, theirs in _key_pairs(images, reports):
        keyed = reports[reports[theirs].notna()]
        shared = keyed[theirs].duplicated(keep=False)
        ids = keyed["report_id"][~shared].set_axis(keyed[theirs][~shared])
        named = images[ours].map(ids).astype("str")
        disputed |= found.notna() & named.notna() & (found != named)
        found = found.fillna(named)
        ambiguous |= among(images[ours], keyed[theirs][shared])
    return found.mask(disputed), ambiguous | disputed


def _key_pairs(images: pd.DataFrame, reports: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Like keys. Only where there are none may a report's id, such as its file's name, be of another kind."""
    ours, theirs = ([key for key in _KEYS if table[key].notna().any()] for table in (images, reports))
    if like := [key for key in ours if key in theirs]:
        yield from zip(like, like, strict=True)
    else:
        yield from ((key, "report_id") for key in ours)
