"""Annotations to a corpus, and reports to annotation tasks."""

import json
import logging
from pathlib import Path

import pandas as pd

from ruleout.certainty import preannotations
from ruleout.certainty.annotations import read_annotations
from ruleout.certainty.annotations.votes import Vote, fleiss_kappa, read_rulings, vote
from ruleout.certainty.corpus import of_split, split_reports, write_corpus
from ruleout.certainty.scoring import class_counts
from ruleout.certainty.starter import starter_reports
from ruleout.certainty.weak import rule_labelled, without_held_out
from ruleout.datasets.reports import read_reports
from ruleout.errors import RuleoutError
from ruleout.files import write_text
from ruleout.folders import digest
from ruleout.study.job import Job
from ruleout.tables.write import write_table
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def build(job: Job) -> None:
    """Where there are annotations, they alone choose and score the model. All else only trains it."""
    language, seed, sentences = (job.settings[key] for key in ("language", "seed", "starter_sentences"))
    starter = starter_reports(language, sentences, seed) if sentences else []
    voted = _voted(job)
    if voted.reports:
        reports, extra = split_reports(voted.reports, seed), of_split(starter, Split.TRAIN)
    elif starter:
        reports, extra = starter, []
    else:
        raise RuleoutError(
            "There is nothing to train on: set `certainty.annotations` or `starter_sentences`."
        )
    if count := job.settings["weak_sentences"]:
        extra += rule_labelled(_unlabelled(job), language, count, seed)
    reports += without_held_out(extra, [r for r in reports if r.split != Split.TRAIN], language)
    write_corpus(reports, job.output.corpus)
    write_table(class_counts(reports), job.output.counts)
    agreement = {
        "terms": len(voted.ballots),
        "fleiss_kappa": fleiss_kappa(voted.ballots),
        "ties": len(voted.ties),
    }
    write_table(pd.DataFrame([agreement]), job.output.agreement)


def preannotate(job: Job) -> None:
    tasks = preannotations.tasks(_unlabelled(job), job.settings["language"], job.settings["tasks"])
    if not tasks:
        raise RuleoutError("The rules found no finding in the reports. Is `certainty.language` theirs?")
    write_text(job.output.tasks, json.dumps(tasks, ensure_ascii=False, indent=1))
    write_text(job.output.interface, preannotations.LABELLING_INTERFACE)
    log.info("%d tasks", len(tasks))


def _voted(job: Job) -> Vote:
    readings = read_annotations([Path(path) for path in job.settings["annotations"]])
    adjudications = job.settings["adjudications"]
    voted = vote(readings, read_rulings(Path(adjudications), readings) if adjudications else {})
    if voted.ties:
        # It may be filled in where it lies, so it is no output of the rule and is never written twice.
        path = job.output.corpus.with_name(f"ties-{digest(voted.ties)[:8]}.csv")
        if not path.exists():
            write_table(pd.DataFrame(voted.ties), path)
        log.warning(
            "%d terms are tied. Fill in %s, and name it in `certainty.adjudications`.", len(voted.ties), path
        )
    return voted


def _unlabelled(job: Job) -> pd.DataFrame:
    return read_reports(job.input.reports[0]).reports
