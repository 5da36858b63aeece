"""The paper's tables, the figures, and the page that shows them all."""

import json

from ruleout.files import write_text
from ruleout.reporting import export, paper_tables
from ruleout.reporting.results import Results
from ruleout.study.job import Job


def tables(job: Job) -> None:
    results = Results.read(job.input, job.settings)
    for name, paths in vars(job.output).items():
        for path in paths:
            export.write(getattr(paper_tables, name)(results), results.provenance, path)


def figures(job: Job) -> None:
    from ruleout.reporting.figures import save_figure  # matplotlib is slow to import

    results = Results.read(job.input, job.settings)
    for name, paths in vars(job.output).items():
        for stem in dict.fromkeys(path.with_suffix("") for path in paths):
            architecture = stem.name.removeprefix(name).removeprefix("-")
            save_figure(name, results, architecture, [path for path in paths if path.stem == stem.name])


def page(job: Job) -> None:
    from ruleout.reporting.page import render_report

    config = job.settings["config"]
    pictures = [path for path in job.input.figures if path.suffix == ".png"]
    write_text(job.output.page, render_report(Results.read(job.input, job.settings), pictures, config))
    write_text(job.output.settings, json.dumps(config, indent=1))
