"""A study's predictions, lined up with its cases, and the choice of µ."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ruleout.evaluation.operating_point import log_odds
from ruleout.folders import RunFolder
from ruleout.tables import schemas
from ruleout.tables.grades import grade_matrix
from ruleout.training.run import Run
from ruleout.vocabulary import Split

COMPLEMENT = "complement"


@dataclass(frozen=True)
class Cases:
    images: pd.DataFrame  # rows of COHORT
    grades: np.ndarray  # [image, finding]


@dataclass(frozen=True)
class Arm:
    """A method with its µ in each fold: the runs that are averaged over seeds and pooled over folds."""

    architecture: str
    hedges: str
    method: str
    mu_by_fold: tuple[float | None, ...]

    def run(self, seed: int, fold: int) -> Run:
        return Run(self.architecture, self.method, self.mu_by_fold[fold], seed, fold, self.hedges)

    @property
    def columns(self) -> dict[str, Any]:
        """µ is empty where the folds chose differently."""
        mu = self.mu_by_fold[0] if len(set(self.mu_by_fold)) == 1 else None
        return {"architecture": self.architecture, "hedges": self.hedges, "method": self.method, "mu": mu}


class Outcomes:
    """`scores[run, split]` has the shape [image, polarity, finding], in the order of `cases[fold, split]`."""

    def __init__(
        self, cohort: Path, labels: Path, predictions: Iterable[Path], findings: list[str], study: Path
    ) -> None:
        self.findings = findings
        self._study = study
        images, label_table = schemas.COHORT.read(cohort), schemas.LABELS.read(labels)
        self.folds = range(images["fold"].max() + 1)
        self.splits = [split for split in (Split.VALIDATION, Split.TEST) if (images["split"] == split).any()]
        self.cases: dict[tuple[int, Split], Cases] = {}
        for fold in self.folds:
            for split in self.splits:
                rows = images[(images["fold"] == fold) & (images["split"] == split)]
                self.cases[fold, split] = Cases(rows, grade_matrix(label_table, rows["report_id"], findings))
        self.scores: dict[tuple[Run, Split], np.ndarray] = {}
        for path in predictions:
            self._add(schemas.PREDICTIONS.read(path))
        self.runs = list(dict.fromkeys(run for run, _ in self.scores))
        self.trained_runs = [run for run in self.runs if run.method != COMPLEMENT]
        self.seeds = sorted({run.seed for run in self.runs})

    def _add(self, predictions: pd.DataFrame) -> None:
        for (name, split_name), rows in predictions.groupby(["run", "split"], sort=False):
            run, split = Run.from_name(str(name)), Split(str(split_name))
            image_ids = self.cases[run.fold, split].images["image_id"]
            if not np.array_equal(rows["image_id"].array[:: len(self.findings)], image_ids.array):
                raise ValueError(f"The predictions of {name} are not those of this cohort.")
            scores = rows[["score", "score_negated"]].to_numpy().reshape(len(image_ids), -1, 2).swapaxes(1, 2)
            self.scores[run, split] = scores
            if run.method == "baseline":
                self.scores[replace(run, method=COMPLEMENT), split] = np.stack(
                    [scores[:, 0], 1 - scores[:, 0]], 1
                )

    def folder(self, run: Run) -> RunFolder:
        return RunFolder(self._study / "runs" / run.name)

    @cached_property
    def records(self) -> dict[Run, dict[str, Any]]:
        return {run: self.folder(run).record() for run in self.trained_runs}

    @cached_property
    def arms(self) -> list[Arm]:
        """Every method, and every µ of the sweep."""
        arms = (
            Arm(run.architecture, run.hedges, run.method, (run.mu,) * len(self.folds)) for run in self.runs
        )
        return list(dict.fromkeys(arms))

    @cached_property
    def chosen_arms(self) -> list[Arm]:
        """Each method at the µ that is best on each fold's validation split, averaged over seeds."""
        sweeps = defaultdict(list)
        for arm in self.arms:
            sweeps[arm.architecture, arm.hedges, arm.method].append(arm)
        return [
            Arm(*key, tuple(self._best_mu(arms, fold) for fold in self.folds)) for key, arms in sweeps.items()
        ]

    def _best_mu(self, sweep: Sequence[Arm], fold: int) -> float | None:
        def validation_auc(arm: Arm) -> float:
            return sum(
                self.records[arm.run(seed, fold)]["kept"]["validation_auc"] or 0 for seed in self.seeds
            )

        best = max(reversed(sweep), key=validation_auc) if len(sweep) > 1 else sweep[0]
        return best.mu_by_fold[fold]

    @cached_property
    def selected(self) -> set[Run]:
        return {arm.run(seed, fold) for arm in self.chosen_arms for seed in self.seeds for fold in self.folds}

    def columns(self, run: Run) -> dict[str, Any]:
        return {**vars(run), "selected": run in self.selected}

    def pooled_cases(self, split: Split) -> Cases:
        parts = [self.cases[fold, split] for fold in self.folds]
        images = pd.concat([part.images for part in parts], ignore_index=True)
        return Cases(images, np.concatenate([part.grades for part in parts]))

    def pooled_scores(self, arm: Arm, split: Split) -> np.ndarray:
        """Scores [seed, image, polarity, finding] in the order of `pooled_cases`."""
        return np.stack(
            [
                np.concatenate([self._comparable(arm.run(seed, fold), split) for fold in self.folds])
                for seed in self.seeds
            ]
        )

    def _comparable(self, run: Run, split: Split) -> np.ndarray:
        """Folds' models differ in offset and scale, so their log odds are standardised on validation."""
        if len(self.folds) == 1:
            return self.scores[run, split]
        scores, reference = (log_odds(self.scores[run, s]) for s in (split, self.splits[0]))
        return (scores - reference.mean(0)) / reference.std(0).clip(min=1e-12)
