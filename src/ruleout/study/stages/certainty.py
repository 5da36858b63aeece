"""Training the certainty model, and scoring it beside the rules."""

import logging
import shutil
from dataclasses import asdict
from pathlib import Path

from ruleout.certainty.comparison import compare
from ruleout.certainty.corpus import of_split, read_corpus
from ruleout.certainty.engine import KIND, ModelEngine
from ruleout.certainty.model.training import train_model
from ruleout.folders import RunFolder, digest
from ruleout.study.devices import device_for
from ruleout.study.job import Job
from ruleout.study.runs import weights_hash
from ruleout.tables.write import write_table
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def train(job: Job) -> None:
    reports = [report for report in read_corpus(job.input.corpus) if report.split != Split.TEST]
    settings, folder = job.settings["model"], _model_folder(job)
    origin = {
        "settings": settings,
        "data": digest([asdict(report) for report in reports]),
        "code": job.code,
        "pretrained": weights_hash(job.input.encoder),
    }
    if folder.claim(origin, Path(job.settings["folder"], "superseded", KIND)):
        log.info("This model is finished already.")
    else:
        with device_for(job) as device:
            train_model(reports, job.input.encoder, settings, folder, device, job.how["bf16"])
    shutil.copyfile(folder.path / "run.json", job.output.record)


def score(job: Job) -> None:
    test = of_split(read_corpus(job.input.corpus), Split.TEST)
    with device_for(job) as device:
        comparison = compare(ModelEngine(_model_folder(job).path, device), test)
    for name, table in vars(comparison).items():
        write_table(table, getattr(job.output, name))


def _model_folder(job: Job) -> RunFolder:
    return RunFolder(Path(job.settings["folder"], "runs", KIND))
