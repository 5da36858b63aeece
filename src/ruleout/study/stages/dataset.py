"""The adapter's tables."""

import logging
from pathlib import Path

from ruleout import datasets
from ruleout.study.job import Job
from ruleout.tables import schemas

log = logging.getLogger(__name__)


def read(job: Job) -> None:
    dataset = datasets.load(job.settings["dataset"], Path(job.settings["workdir"]).absolute())
    schemas.MANIFEST.write(dataset.manifest.sort_values("image_id"), job.output.manifest)
    schemas.REPORTS.write(dataset.reports.sort_values("report_id"), job.output.reports)
    schemas.EXCLUDED.write(dataset.excluded, job.output.excluded)
    schemas.LABELS.write(dataset.gold, job.output.gold)
    schemas.LABELS.write(dataset.labels, job.output.labels)
    schemas.TRUTH.write(dataset.truth, job.output.truth)
    log.info("%d reports, %d images", len(dataset.reports), len(dataset.manifest))
