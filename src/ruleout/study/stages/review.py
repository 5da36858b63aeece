"""Checking the labels: against the data set's gold, and by eye."""

import logging

import pandas as pd

from ruleout.review.agreement import agreement
from ruleout.review.corrections import read_corrections
from ruleout.review.page import write_page
from ruleout.study.job import Job
from ruleout.tables import results, schemas
from ruleout.tables.write import write_table

log = logging.getLogger(__name__)


def evaluate(job: Job) -> None:
    """Scores the labeller as it is, before any correction. Without gold the tables are empty."""
    gold = schemas.LABELS.read(job.input.gold)
    scores, disagreements = pd.DataFrame(), pd.DataFrame(columns=["report_id", "finding"])
    if len(gold):
        found = agreement(schemas.LABELS.read(job.input.labels), gold)
        scores, disagreements = found.scores, found.disagreements
        log.info("%s", " ".join(found.notes))
    results.write(results.LABELLER, scores, job.output.agreement, job.settings)
    write_table(disagreements, job.output.disagreements)


def page(job: Job) -> None:
    corrections = read_corrections(job.input.corrections) if hasattr(job.input, "corrections") else None
    tables = (
        (schemas.REPORTS, job.input.reports),
        (schemas.LABELS, job.input.labels),
        (schemas.MENTIONS, job.input.mentions),
    )
    reports, labels, mentions = (schema.read(path) for schema, path in tables)
    write_page(job.output.page, reports, labels, mentions, corrections)
