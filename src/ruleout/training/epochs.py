"""What an epoch draws, and what it leaves on record."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from ruleout.errors import RuleoutError
from ruleout.training.randomness import Stream, generator
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run

History = list[dict[str, float | None]]  # for each epoch: epoch, loss, validation_auc, seconds


@dataclass(frozen=True)
class Batches:
    """An epoch's order of images and the modifiers' noise. Both depend on the seed and epoch alone."""

    order: Tensor
    noise: Tensor
    size: int

    @classmethod
    def draw(cls, recipe: Recipe, count: int, epoch: int) -> "Batches":
        seed = recipe.run.seed
        return cls(
            torch.randperm(count, generator=generator(seed, Stream.ORDER, epoch)),
            torch.randn(count, 1, len(recipe.findings), generator=generator(seed, Stream.MODIFIERS, epoch)),
            recipe.training["batch_size"],
        )

    def split(self, *tensors: Tensor) -> Iterator[tuple[Tensor, ...]]:
        return zip(*(tensor.split(self.size) for tensor in tensors), strict=True)


def note_epoch(run: Run, history: History, loss: float, validation_auc: float, seconds: float) -> bool:
    """Add an epoch, and say whether it is the one to keep."""
    epoch = len(history) + 1
    if not math.isfinite(loss):
        raise RuleoutError(
            f"The loss of {run.name} is not finite in epoch {epoch}. Try a lower learning rate."
        )
    auc = None if math.isnan(validation_auc) else validation_auc
    history.append({"epoch": epoch, "loss": loss, "validation_auc": auc, "seconds": seconds})
    return best_epoch(history)["epoch"] == epoch


def best_epoch(history: History) -> dict[str, float | None]:
    """The highest validation AUC. Of equals, or where there is none, the latest."""
    return max(reversed(history), key=lambda epoch: epoch["validation_auc"] or 0)
