"""What the stages that train share: a fold's data, claiming run folders, and the predictions table."""

import hashlib
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch

from ruleout import __version__
from ruleout.folders import RunFolder
from ruleout.study.job import Job
from ruleout.tables import schemas
from ruleout.tables.grades import grade_matrix
from ruleout.training.epochs import History, best_epoch
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run
from ruleout.vocabulary import Split


@dataclass(frozen=True)
class Part:
    """One split of one fold."""

    images: pd.DataFrame
    grades: torch.Tensor

    @property
    def places(self) -> np.ndarray:
        return self.images[["shard", "row"]].to_numpy()


@dataclass(frozen=True)
class Fold:
    parts: dict[Split, Part]  # without the splits that are empty
    data_hash: str  # of the pixels and labels that a model learns from, or is chosen on

    @classmethod
    def read(cls, cohort_file: Path, labels_file: Path, findings: list[str], fold: int) -> "Fold":
        cohort = schemas.COHORT.read(cohort_file, filters=[("fold", "=", fold)])
        labels = schemas.LABELS.read(labels_file)
        parts, digest = {}, hashlib.sha256()
        for split, images in cohort.groupby("split"):
            grades = grade_matrix(labels, images["report_id"], findings)
            parts[Split(str(split))] = Part(images, torch.from_numpy(grades))
            if split != Split.TEST:
                digest.update(f"{split}{images['pixel_hash'].str.cat()}".encode() + grades.tobytes())
        return cls(parts, digest.hexdigest()[:16])

    @property
    def scored(self) -> dict[Split, Part]:
        return {split: part for split, part in self.parts.items() if split != Split.TRAIN}


def recipes(settings: dict[str, Any]) -> list[Recipe]:
    """From `Study.training`."""
    return [
        Recipe(
            run, settings["findings"], settings["network"], settings["training"], settings["loss"][run.method]
        )
        for run in map(Run.from_name, settings["runs"])
    ]


def weights_hash(folder: Path | None) -> str | None:
    if folder is None:
        return None
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


class Claim:
    """A run's folder, made ready for it. `pending` says whether the run has still to be trained."""

    def __init__(self, job: Job, recipe: Recipe, fold: Fold, pretrained: str | None) -> None:
        study = Path(job.settings["folder"])
        self.recipe = recipe
        self.folder = RunFolder(study / "runs" / recipe.run.name)
        self._dataset = job.settings["dataset"]
        self._origin = {
            "recipe": asdict(recipe),
            "data": fold.data_hash,
            "code": job.code,
            "pretrained": pretrained,
        }
        superseded = study / "superseded" / recipe.run.name
        self.pending = not job.settings["external"] and not self.folder.claim(self._origin, superseded)

    def finish(self, history: History) -> None:
        self.folder.finish(
            {
                **self._origin,
                "dataset": self._dataset,
                "versions": {"ruleout": __version__, **_VERSIONS},
                "kept": best_epoch(history),
                "history": history,
            }
        )


_VERSIONS = {package: version(package) for package in ("torch", "numpy", "pandas", "pillow", "pydicom")}


def prediction_rows(recipe: Recipe, split: Split, part: Part, logits: torch.Tensor) -> pd.DataFrame:
    scores = recipe.scores(logits)
    return pd.DataFrame(
        {
            "run": recipe.run.name,
            "split": split.value,
            "image_id": part.images["image_id"].repeat(len(recipe.findings)).array,
            "finding": recipe.findings * len(part.images),
            "score": scores[:, 0].ravel(),
            "score_negated": scores[:, 1].ravel(),
        }
    )
