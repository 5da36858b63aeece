"""Telling from its pixels whether an image is an upright frontal chest radiograph, a lateral one, or neither.

The model compares an image's edge directions with prototypes of both views. An image that is far from all of
them is neither, so kinds of image that the fit never saw are turned away too. `scripts/fit_view.py` fits it.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from ruleout.vocabulary import View

THUMBNAIL = 64
CLASSES = (View.FRONTAL, View.LATERAL, View.UNKNOWN)
_DIRECTIONS = 8  # around the whole circle, so that a negative differs from its positive


@dataclass(frozen=True)
class ViewModel:
    mean: np.ndarray  # [features]
    axes: np.ndarray  # [features, components], orthonormal
    prototypes: np.ndarray  # [prototypes, components]
    reach: np.ndarray  # the squared distance at which likeness falls to 1/e
    weights: np.ndarray  # [prototypes, classes]
    bias: np.ndarray  # [classes]

    def likeness(self, features: np.ndarray) -> np.ndarray:
        """[images, prototypes]. What lies off the axes counts towards the distance too."""
        centred = features - self.mean
        distance = (centred**2).sum(1, keepdims=True) + (self.prototypes**2).sum(1)
        distance -= 2 * (centred @ self.axes) @ self.prototypes.T
        return np.exp(-distance / self.reach)

    def views(self, features: np.ndarray) -> list[View]:
        scores = self.likeness(features) @ self.weights + self.bias
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return [_decide(frontal, lateral) for frontal, lateral, _ in odds / odds.sum(1, keepdims=True)]


def view_from_pixels(thumbnail: np.ndarray) -> View:
    """Frontal, lateral or unknown, for a uint8 [THUMBNAIL, THUMBNAIL] image."""
    return _model().views(describe(thumbnail)[None])[0]


def describe(thumbnail: np.ndarray) -> np.ndarray:
    """Edge directions on two grids, and a coarse map of brightness: all of ranks, to cancel exposure."""
    counts = np.bincount(thumbnail.ravel(), minlength=256)
    ranks = ((counts.cumsum() - counts / 2) / thumbnail.size).astype(np.float32)[thumbnail]
    fine = _edge_histograms(ranks, cells=8)
    coarse = _edge_histograms(_pooled(ranks, THUMBNAIL // 4), cells=4)
    return np.concatenate([fine, 1.5 * coarse, 1.5 * _pooled(ranks, 8).ravel()], dtype=np.float32)


def _decide(frontal: float, lateral: float) -> View:
    """Only a frontal image goes on to be used, so it is that call which must be sure."""
    if frontal > 0.7:
        return View.FRONTAL
    return View.LATERAL if lateral > max(0.1, 2 * frontal) else View.UNKNOWN


def _edge_histograms(image: np.ndarray, cells: int) -> np.ndarray:
    down, right = np.gradient(image)
    angles = np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None] * (2 * np.pi / _DIRECTIONS)
    along = np.cos(angles) * right + np.sin(angles) * down
    strength = _pooled((along - 0.7 * np.hypot(down, right)).clip(0), cells)
    total = strength.sum(0)
    return np.sqrt(strength / (total + 0.2 * total.mean() + 1e-9)).ravel()


def _pooled(image: np.ndarray, cells: int) -> np.ndarray:
    """The means of a grid of `cells` × `cells` over the last two axes."""
    step = image.shape[-1] // cells
    averaging = np.eye(cells, dtype=np.float32).repeat(step, axis=1) / step
    return averaging @ image @ averaging.T


@cache
def _model() -> ViewModel:
    with (files(__package__) / "view.npz").open("rb") as file, np.load(file) as arrays:
        return ViewModel(**{name: array.astype(np.float32) for name, array in arrays.items()})
