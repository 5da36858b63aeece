"""Which finished runs a study would train again, and why."""

import csv
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from typing import Any

from ruleout.errors import RuleoutError
from ruleout.folders import RunFolder
from ruleout.study.launch import snakemake_command, source_hash
from ruleout.study.plan import Study
from ruleout.study.runs import Fold, recipes
from ruleout.training.run import Run

NEW, CURRENT = "not trained yet", "finished and current"
_MAKES_DATA = {"dataset": "the data set", "label": "the labels", "pack": "the images", "cohort": "the cohort"}


def outdated_data(snakemake_arguments: list[str]) -> list[str]:
    """The first of the stages before training that Snakemake would run again, each with its reason."""
    summary = subprocess.run(
        [*snakemake_command(), "cohort", "--summary", "--nolock", *snakemake_arguments],
        capture_output=True,
        text=True,
    )
    if summary.returncode:
        raise RuleoutError(f"Snakemake could not plan the study:\n{summary.stderr}")
    rows = csv.DictReader(summary.stdout.splitlines(), delimiter="\t")
    pending = {row["rule"]: row["status"] for row in rows if row.get("plan") == "update pending"}
    causes = {rule: status for rule, status in pending.items() if status != "ok"} or pending
    return [f"{_MAKES_DATA.get(rule, 'a missing table')} ({status})" for rule, status in causes.items()]


def runs_by_fate(study: Study, outdated: list[str]) -> dict[str, list[Run]]:
    """The study's runs, grouped by a phrase that says what will become of them."""

    @cache
    def data_hash(fold: int) -> str:
        return Fold.read(study.cohort_table, study.cohort_labels, study.settings["findings"], fold).data_hash

    def fate(run: Run) -> str:
        folder = RunFolder(study.trained / "runs" / run.name)
        if not folder.finished:
            return NEW
        if study.external:
            return CURRENT
        record = folder.record()
        (recipe,) = recipes(study.training([run]))
        changes = list(_differences(record["recipe"], asdict(recipe)))
        if record["code"] != source_hash(*study.training_code(run.architecture)):
            changes.append("the training code has changed")
        if not outdated and record["data"] != data_hash(run.fold):
            changes.append("its images or labels have changed")
        if changes:
            return f"finished, but will be set aside and trained again: {'; '.join(changes)}"
        if outdated:
            return f"finished; trained again only if redoing {', '.join(outdated)} changes their data"
        return CURRENT

    fates = defaultdict(list)
    for run in study.runs:
        fates[fate(run)].append(run)
    return fates


def _differences(old: Any, new: Any, key: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _differences(old.get(name), new.get(name), f"{key}.{name}".lstrip("."))
    elif old != new:
        yield f"{key} was {old} and is {new}"
