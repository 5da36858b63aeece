"""One optimiser step of one model. Nothing in it draws a random number or waits for the GPU."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from ruleout.hardware import has_native_bf16
from ruleout.training import networks
from ruleout.training.networks.classifier import Classifier
from ruleout.training.networks.random_layers import RandomLayers
from ruleout.training.recipe import Recipe
from ruleout.training.targets import Targets

Step = Callable[..., Tensor]  # images, their rows, the modifiers' noise, each random layer's draw -> loss


@dataclass(frozen=True)
class Acceleration:
    """Choices that change a model by rounding only."""

    bf16: bool = True  # where the hardware has it
    compile: bool = False
    cuda_graphs: bool = False

    def precision(self, device: torch.device) -> torch.autocast:
        bf16 = self.bf16 and has_native_bf16(device)
        return torch.autocast(device.type, torch.bfloat16, enabled=bf16, cache_enabled=False)


def make_step(
    model: Classifier, optimiser: torch.optim.Optimizer, recipe: Recipe, grades: Tensor, speed: Acceleration
) -> Step:
    """`grades` are those of the training split, on the model's device."""
    targets = Targets.from_grades(grades, recipe.run.hedges)
    loss, random_layers = recipe.criterion(targets), RandomLayers(model)
    precision = speed.precision(grades.device)
    quickest = networks.compiled_for_training(model.body) if speed.compile else model.body

    def step(images: Tensor, rows: Tensor, noise: Tensor, *draws: Tensor) -> Tensor:
        optimiser.zero_grad()
        random_layers.hand_out(draws)
        # An epoch's shorter last batch is not worth compiling for.
        body = quickest if len(images) == recipe.training["batch_size"] else model.body
        with precision:
            maps = body(images)
        value = loss(model.read_out(maps), targets[rows], noise)
        value.backward()
        optimiser.step()
        return value.detach()

    return step
