"""Applying a trained run to new image files."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from ruleout.errors import RuleoutError
from ruleout.evaluation.operating_point import load_operating_points
from ruleout.folders import RunFolder
from ruleout.images.pack import Prepared, prepare
from ruleout.training.heads import Head
from ruleout.training.learner import initial_model
from ruleout.training.model_files import BACKBONE, load_weights
from ruleout.training.networks.classifier import Classifier, to_unit_range
from ruleout.training.recipe import Recipe
from ruleout.vocabulary import FRONTAL_VIEWS, View

if TYPE_CHECKING:
    from ruleout.training.backbone import FrozenClassifier

COLUMNS = ["image", "finding", "probability", "ruled_out", "score", "flag", "note"]
_DECODED_AHEAD = 32


@dataclass(frozen=True)
class Prediction:
    """For one image. A flagged image has no scores."""

    path: Path
    flag: str | None
    pixels: np.ndarray | None = None
    scores: np.ndarray | None = None  # of A, for each finding
    heat: np.ndarray | None = None  # [finding, row, column]: each region's share in the score


class Predictor:
    """A run folder, ready for use on the CPU."""

    def __init__(self, run_folder: Path | str) -> None:
        folder = Path(run_folder)
        record = RunFolder(folder).record()
        if "recipe" not in record:
            raise RuleoutError(f"{folder} is not the folder of an image classifier.")
        self.simulated = record["dataset"] == "simulated"
        self.recipe = Recipe.from_dict(record["recipe"])
        self.points = load_operating_points(folder)
        self.model = _load_model(folder, self.recipe).eval().requires_grad_(False)

    def predict(self, paths: Iterable[Path | str]) -> pd.DataFrame:
        """A row for each image and finding."""
        return self.table(self.each(paths))

    def each(self, paths: Iterable[Path | str], heat: bool = False) -> Iterator[Prediction]:
        files, size = [Path(path) for path in paths], self.recipe.network["size"]
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            for start in range(0, len(files), _DECODED_AHEAD):
                batch = files[start : start + _DECODED_AHEAD]
                for path, image in zip(batch, pool.map(lambda path: prepare(path, size), batch), strict=True):
                    flag = _flag(image)
                    yield Prediction(path, flag) if flag else self._score(path, image, heat)

    def table(self, predictions: Iterable[Prediction]) -> pd.DataFrame:
        rows = []
        for prediction in predictions:
            for column, finding in enumerate(self.recipe.findings):
                row = {
                    "image": str(prediction.path),
                    "finding": finding,
                    "ruled_out": False,
                    "flag": prediction.flag,
                }
                if prediction.scores is not None:
                    row |= self._decide(finding, prediction.scores[column])
                rows.append(row)
        return pd.DataFrame(rows, columns=COLUMNS)

    def _score(self, path: Path, image: Prepared, heat: bool) -> Prediction:
        maps = self.model.feature_maps(to_unit_range(torch.tensor(image.pixels)[None])).requires_grad_(heat)
        logits = self.model.read_out(maps)
        contributions = _contributions(self.recipe.method.log_odds(logits)[0, 0], maps) if heat else None
        return Prediction(path, None, image.pixels, self.recipe.scores(logits.detach())[0, 0], contributions)

    def _decide(self, finding: str, score: np.ndarray) -> dict[str, object]:
        notes = ["trained on simulated data"] * self.simulated
        point = self.points.get(finding)
        if point is None or point.why_empty:
            notes.append(f"no threshold: {point.why_empty if point else 'the study has not been scored yet'}")
        return (point.decide(score) if point else {"score": score}) | {"note": "; ".join(notes) or None}


def _load_model(folder: Path, recipe: Recipe) -> "Classifier | FrozenClassifier":
    weights = load_weights(folder)
    if recipe.network["kind"] == "frozen":
        from ruleout.training.backbone import Backbone, FrozenClassifier  # transformers is slow to import

        return FrozenClassifier(Backbone(folder / BACKBONE, recipe.network["layers"]), Head(**weights))
    model = initial_model(recipe)
    model.load_state_dict(weights)
    return model


def _flag(image: Prepared) -> str | None:
    if image.pixels is None:
        return image.reason
    if image.view == View.LATERAL:
        return "lateral view"
    return (
        None
        if image.view in FRONTAL_VIEWS and image.looks_frontal
        else "not an upright frontal chest radiograph"
    )


def _contributions(log_odds: Tensor, maps: Tensor) -> np.ndarray:
    """Grad-CAM: the feature maps, each weighted by its mean gradient."""
    gradients = [torch.autograd.grad(one, maps, retain_graph=True)[0] for one in log_odds]
    return (torch.cat(gradients).mean((2, 3), keepdim=True) * maps.detach()).sum(1).numpy()
