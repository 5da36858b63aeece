"""Training one network, with a checkpoint after every epoch."""

import copy
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from ruleout.files import atomic, write_text
from ruleout.training import networks
from ruleout.training.augmentation import Augmentation
from ruleout.training.epochs import Batches, History, note_epoch
from ruleout.training.inference import apply_in_batches
from ruleout.training.networks.classifier import Classifier
from ruleout.training.randomness import Stream, generator, seeded
from ruleout.training.recipe import Recipe
from ruleout.training.step import Acceleration, Step, make_step
from ruleout.training.store import Store
from ruleout.training.targets import Targets
from ruleout.training.validation import mean_auc

Progress = Callable[[list, History], Iterable]  # wraps the batches of an epoch


@dataclass(frozen=True)
class Examples:
    images: Store
    grades: Tensor  # [image, finding]


def initial_model(recipe: Recipe) -> Classifier:
    with seeded(recipe.run.seed, Stream.WEIGHTS):
        return networks.build(recipe.network, recipe.method.outputs, len(recipe.findings))


def _silently(batches: list, history: History) -> Iterable:
    return batches


def fit(
    model: Classifier,
    recipe: Recipe,
    training: Examples,
    validation: Examples,
    checkpoint: Path,
    speed: Acceleration,
    progress: Progress = _silently,
) -> History:
    """Train `model`, and leave it at its best epoch. Goes on from `checkpoint` if that exists."""
    device = training.images.device
    model.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.Adam(
        model.parameters(), recipe.training["learning_rate"], fused=True, capturable=device.type == "cuda"
    )
    history: History = []
    best = {}
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict({**optimiser.state_dict(), "state": saved["optimiser"]})
        history, best = saved["history"], saved["best"]

    targets = Targets.from_grades(training.grades.to(device), recipe.run.hedges)
    step = make_step(model, optimiser, recipe.criterion(targets), targets, speed)
    while len(history) < recipe.training["epochs"]:
        start = time.perf_counter()
        model.train()
        loss = _train_epoch(step, recipe, training.images, history, progress)
        log_odds = recipe.method.log_odds(apply_in_batches(model.eval(), validation.images))
        if note_epoch(
            history, loss, mean_auc(log_odds, validation.grades).item(), time.perf_counter() - start
        ):
            best = copy.deepcopy(model.state_dict())
        state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()["state"]}
        with atomic(checkpoint) as scratch:
            torch.save({**state, "history": history, "best": best}, scratch)
        write_text(checkpoint.with_name("learning_curve.csv"), pd.DataFrame(history).to_csv(index=False))
    model.load_state_dict(best)
    return history


def _train_epoch(step: Step, recipe: Recipe, images: Store, history: History, progress: Progress) -> float:
    """The epoch's mean loss. Its random numbers reach the device in one piece, before the first step."""
    epoch, seed, device = len(history), recipe.run.seed, images.device
    batches = Batches.draw(recipe, len(images), epoch)
    augmentation = Augmentation(**recipe.training["augmentation"])
    matrices = augmentation.draw(len(images), generator(seed, Stream.AUGMENTATION, epoch))
    on_device = (tensor.to(device) for tensor in (batches.order, matrices, batches.noise))
    steps = list(batches.split(batches.order.to(images.index_device), *on_device))
    total = torch.zeros((), device=device)
    with seeded(seed, Stream.DROPOUT, epoch, device):
        for lookup, *batch in progress(steps, history):
            total.add_(step(images[lookup], *batch), alpha=len(lookup))
    return total.item() / len(images)
