"""Linear heads on frozen features. Those that share their batches are trained side by side, independently."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor, nn

from ruleout.training.epochs import Batches, History, note_epoch
from ruleout.training.losses import MOST_OUTPUTS
from ruleout.training.recipe import Recipe
from ruleout.training.store import Store
from ruleout.training.targets import Targets
from ruleout.training.validation import mean_auc

_MOST_ROWS_FOR_BASIS = 4096
_ROWS_AT_ONCE = 2048


class Head(nn.Module):
    """Features to logits [image, output, finding]."""

    def __init__(self, weight: Tensor, bias: Tensor, centre: Tensor) -> None:
        super().__init__()
        self.weight, self.bias, self.centre = nn.Buffer(weight), nn.Buffer(bias), nn.Buffer(centre)

    def forward(self, features: Tensor) -> Tensor:
        return torch.einsum("id,dof->iof", features.float() - self.centre, self.weight) + self.bias

    def on(self, features: Store) -> Tensor:
        return torch.cat([self(features[rows]) for rows in torch.arange(len(features)).split(_ROWS_AT_ONCE)])


@dataclass(frozen=True)
class Basis:
    """The leading principal components of the standardised training features, whose variances sum to 1."""

    centre: Tensor
    projection: Tensor  # [feature, component]

    @classmethod
    def fit(cls, training: Store, components: int) -> "Basis":
        sample = training[torch.arange(0, len(training), -(-len(training) // _MOST_ROWS_FOR_BASIS))].float()
        centre, scale = sample.mean(0), sample.std(0).clamp(min=1e-6) * sample.shape[1] ** 0.5
        standard = (sample - centre) / scale
        variances, vectors = torch.linalg.eigh(standard @ standard.T)  # features outnumber the rows
        leading = (variances > 1e-6 * variances[-1]).nonzero()[-components:, 0]
        return cls(centre, standard.T @ vectors[:, leading] / variances[leading].sqrt() / scale[:, None])

    def project(self, features: Store) -> Tensor:
        return Head(self.projection[..., None], torch.zeros(()), self.centre).on(features)[..., 0]

    def head(self, weight: Tensor, bias: Tensor) -> Head:
        return Head(torch.einsum("dc,cof->dof", self.projection, weight), bias, self.centre)


@dataclass(frozen=True)
class Projected:
    components: Tensor  # [image, component]
    grades: Tensor


def fit_heads(
    recipes: Sequence[Recipe], basis: Basis, training: Projected, validation: Projected
) -> list[tuple[Head, History]]:
    """Train the runs of one seed, fold and hedge policy, and give each at its own best epoch.

    A head's weights are the sum of a part for each finding and a part that its findings share, through which
    rare findings learn from common ones. They start at zero, so stopping early is what regularises them.
    """
    settings, findings = recipes[0].training, len(recipes[0].findings)
    shape = len(recipes), training.components.shape[1], MOST_OUTPUTS
    own, shared = nn.Parameter(torch.zeros(*shape, findings)), nn.Parameter(torch.zeros(*shape, 1))
    bias = nn.Parameter(torch.zeros(len(recipes), 1, MOST_OUTPUTS, findings))
    optimiser = torch.optim.Adam([own, shared, bias], settings["learning_rate"], fused=True)

    targets = Targets.from_grades(training.grades, recipes[0].run.hedges)
    methods = [list(alike) for _, alike in groupby(recipes, lambda recipe: recipe.run.method)]
    losses = [
        alike[0].criterion(targets, torch.tensor([r.mu for r in alike])[:, None, None]) for alike in methods
    ]

    def logits_by_method(components: Tensor) -> list[Tensor]:
        logits = torch.einsum("ic,rcof->riof", components, own + shared) + bias
        parts = logits.split([len(alike) for alike in methods])
        return [part[:, :, : loss.outputs] for part, loss in zip(parts, losses, strict=True)]

    histories: list[History] = [[] for _ in recipes]
    kept: dict[int, tuple[Tensor, Tensor]] = {}
    for epoch in range(settings["epochs"]):
        start, total = time.perf_counter(), torch.zeros(len(recipes))
        batches = Batches.draw(recipes[0], len(training.grades), epoch)
        for rows, noise in batches.split(batches.order, batches.noise):
            pairs = zip(losses, logits_by_method(training.components[rows]), strict=True)
            values = torch.cat([loss(logits, targets[rows], noise) for loss, logits in pairs])
            optimiser.zero_grad()
            values.sum().backward()
            optimiser.step()
            total += values.detach() * len(rows) / len(training.grades)
        with torch.no_grad():
            pairs = zip(losses, logits_by_method(validation.components), strict=True)
            aucs = mean_auc(torch.cat([loss.log_odds(logits) for loss, logits in pairs]), validation.grades)
            seconds = (time.perf_counter() - start) / len(recipes)
            for run, (recipe, history) in enumerate(zip(recipes, histories, strict=True)):
                if note_epoch(recipe.run, history, total[run].item(), aucs[run].item(), seconds):
                    used = slice(recipe.method.outputs)
                    kept[run] = (own + shared)[run, :, used], bias[run, 0, used].clone()
    return [(basis.head(*kept[run]), history) for run, history in enumerate(histories)]
