"""The paper's Fig. 4. It shows images and reports, so it is private."""

from ruleout.files import write_text
from ruleout.reporting.corrected import corrected_cases, render_cases
from ruleout.reporting.results import provenance
from ruleout.study.job import Job
from ruleout.study.outcomes import read_outcomes
from ruleout.tables import schemas


def page(job: Job) -> None:
    groups = corrected_cases(read_outcomes(job))
    shown = [report_id for group in groups for report_id in group.examples["report_id"]]
    reports, mentions = schemas.REPORTS.read(job.input.reports), schemas.MENTIONS.read(job.input.mentions)
    reports, mentions = (table[table["report_id"].isin(shown)] for table in (reports, mentions))
    write_text(
        job.output.page, render_cases(groups, reports, mentions, job.input.shards, provenance(job.settings))
    )
