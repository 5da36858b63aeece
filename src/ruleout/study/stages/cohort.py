"""The cohort, its labels after corrections, and the account of what was left out."""

import logging

import pandas as pd

from ruleout.cohort.build import by_fold, count_labels, drop_leaking_images, official_splits, patient_splits
from ruleout.cohort.selection import Selection
from ruleout.errors import RuleoutError
from ruleout.review.corrections import apply_corrections, read_corrections, unmatched
from ruleout.study.job import Job
from ruleout.tables import results, schemas
from ruleout.tables.grades import grade_matrix
from ruleout.tables.ids import among
from ruleout.tables.write import write_table
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def build(job: Job) -> None:
    settings = job.settings
    labels = _labels(job)
    excluded = [schemas.EXCLUDED.read(path) for path in job.input.excluded]
    selection = Selection(schemas.MANIFEST.read(job.input.manifest), excluded)
    try:
        _select(job, selection, labels)
        splits = _splits(job, selection.images, labels)
        leaking = drop_leaking_images(selection, splits)
    finally:  # not an output, which Snakemake would delete just when the user needs it
        write_table(selection.excluded, job.private / "excluded.csv", schemas.EXCLUDED)
    if leaking and settings["identical_images"] == "error":
        raise RuleoutError(
            f"{leaking} images are identical to an image in another split; the study's private/excluded.csv "
            "names them. Mend their patient ids, or set `cohort: {identical_images: exclude}`."
        )
    cohort = by_fold(selection.images, splits)
    labels = labels[among(labels["report_id"], cohort["report_id"])]
    schemas.COHORT.write(cohort, job.output.cohort)
    schemas.LABELS.write(labels, job.output.labels)
    counts = count_labels(cohort, labels, settings["findings"])
    results.write(results.COUNTS, counts, job.output.counts, settings["description"])
    results.write(results.EXCLUSIONS, selection.counts(), job.output.exclusions, settings["description"])
    log.info("%d images kept, %d images and reports excluded", len(selection.images), len(selection.excluded))


def _labels(job: Job) -> pd.DataFrame:
    findings = job.settings["findings"]
    source = job.input.published if job.settings["published_labels"] else job.input.labels
    labels = schemas.LABELS.read(source)
    if job.settings["published_labels"] and (missing := set(findings) - set(labels["finding"].unique())):
        raise RuleoutError(f"The data set has no published labels for: {', '.join(sorted(missing))}.")
    if hasattr(job.input, "corrections"):
        corrections = read_corrections(job.input.corrections)
        if idle := len(unmatched(labels, corrections)):
            log.warning(
                "%d of %d corrections name a report or finding that this study lacks.", idle, len(corrections)
            )
        labels = apply_corrections(labels, corrections)
    return labels[labels["finding"].isin(findings)]


def _select(job: Job, selection: Selection, labels: pd.DataFrame) -> None:
    selection.keep_packed_frontals([schemas.PACKED.read(path) for path in job.input.packed])
    selection.drop(~among(selection.images["report_id"], labels["report_id"]), "its report has no labels")
    if hasattr(job.input, "trained_cohort"):
        seen = schemas.COHORT.read(job.input.trained_cohort, ["pixel_hash"])["pixel_hash"]
        selection.drop(among(selection.images["pixel_hash"], seen), "also in the trained study")
    selection.check_faults(job.settings["max_faults"], job.settings["partial"], job.private / "excluded.csv")
    if selection.images.empty:
        raise RuleoutError(
            "No frontal image with a labelled report is left: see the study's private/excluded.csv."
        )


def _splits(job: Job, images: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    settings = job.settings
    if settings["external"]:
        return pd.DataFrame(Split.TEST.value, images.index, range(settings["folds"]))
    if settings["split"] == "official":
        splits = official_splits(images)
    else:
        grades = grade_matrix(labels, images["report_id"], settings["findings"])
        splits = patient_splits(
            images, grades, job.private / "splits", settings["split_seed"], settings["folds"]
        )
    if (splits.nunique() < len(Split)).any():
        raise RuleoutError(f"{images['patient_id'].nunique()} patients are too few to fill every split.")
    return splits
