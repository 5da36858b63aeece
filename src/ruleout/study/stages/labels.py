"""Reports to mentions and labels."""

import logging
from pathlib import Path

from ruleout.study.job import Job
from ruleout.tables import schemas
from ruleout.text.labeller import Labeller
from ruleout.text.lexicon import finding_names

log = logging.getLogger(__name__)


def label(job: Job) -> None:
    """Labels the study's findings, and those that the data set has gold for."""
    options = dict(job.settings)
    options["lexicon"] = options["lexicon"] and Path(options["lexicon"])
    known = finding_names(options["language"], options["lexicon"])
    in_gold = [
        name for name in schemas.LABELS.read(job.input.gold, ["finding"])["finding"].unique() if name in known
    ]
    options["findings"] = list(dict.fromkeys([*options["findings"], *in_gold]))
    reports = schemas.REPORTS.read(job.input.reports)
    labelled = Labeller(**options).label(reports, workers=job.threads)
    schemas.LABELS.write(labelled.labels, job.output.labels)
    schemas.MENTIONS.write(labelled.mentions, job.output.mentions)
    schemas.EXCLUDED.write(labelled.excluded, job.output.excluded)
    log.info(
        "%d reports, %d mentions, %d excluded", len(reports), len(labelled.mentions), len(labelled.excluded)
    )
