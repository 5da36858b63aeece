"""The predictions that a scoring job was given."""

from pathlib import Path

from ruleout.evaluation.outcomes import Outcomes
from ruleout.study.job import Job


def read_outcomes(job: Job) -> Outcomes:
    files, settings = job.input, job.settings
    return Outcomes(
        files.cohort, files.labels, files.predictions, settings["findings"], Path(settings["folder"])
    )
