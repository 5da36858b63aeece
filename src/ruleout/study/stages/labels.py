"""Reports to mentions and labels."""

import logging
from pathlib import Path

from ruleout.study.job import Job
from ruleout.tables import schemas
from ruleout.text.labeller import Labeller

log = logging.getLogger(__name__)


def label(job: Job) -> None:
    """Labels the study's findings, and those that the data set has gold for."""
    options = dict(job.settings)
    gold_findings = schemas.LABELS.read(job.input.gold, ["finding"])["finding"].unique()
    options["findings"] = list(dict.fromkeys([*options["findings"], *gold_findings]))
    options["lexicon"] = options["lexicon"] and Path(options["lexicon"])
    reports = schemas.REPORTS.read(job.input.reports)
    labelled = Labeller(**options).label(reports, workers=job.threads)
    schemas.LABELS.write(labelled.labels, job.output.labels)
    schemas.MENTIONS.write(labelled.mentions, job.output.mentions)
    schemas.EXCLUDED.write(labelled.excluded, job.output.excluded)
    log.info(
        "%d reports, %d mentions, %d excluded", len(reports), len(labelled.mentions), len(labelled.excluded)
    )
