"""Training networks on the same batches. Each ends as it would have alone."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ruleout.training.augmentation import Augmentation, transform
from ruleout.training.epochs import Batches
from ruleout.training.inference import apply_in_batches
from ruleout.training.lanes import Steps, in_lanes, in_turn
from ruleout.training.learner import Learner
from ruleout.training.networks.classifier import to_body_input, to_unit_range
from ruleout.training.networks.random_layers import RandomLayers
from ruleout.training.randomness import Stream, generator
from ruleout.training.step import Acceleration, make_step
from ruleout.training.store import Store
from ruleout.training.validation import mean_auc

Progress = Callable[[list, int], Iterable]  # wraps an epoch's batches, and is told how many epochs are done


@dataclass(frozen=True)
class Examples:
    images: Store
    grades: Tensor  # [image, finding]


def fit(
    learners: Sequence[Learner],
    training: Examples,
    validation: Examples,
    speed: Acceleration,
    progress: Progress = lambda batches, _: batches,
) -> None:
    """Train to the last epoch. Those that resume from a later epoch join once the others have caught up."""
    shared = [(each.recipe.run.seed, each.recipe.network, each.recipe.training) for each in learners]
    if any(settings != shared[0] for settings in shared):
        raise ValueError("only runs of one seed, network and schedule see the same batches")
    device, epochs = training.images.device, learners[0].recipe.training["epochs"]
    together = in_lanes if speed.cuda_graphs and device.type == "cuda" else in_turn
    grades = training.grades.to(device)
    active: list[Learner] = []
    for epoch in range(min(len(learner.history) for learner in learners), epochs):
        start, due = time.perf_counter(), [learner for learner in learners if len(learner.history) == epoch]
        if due != active:
            active = due
            steps = together([make_step(e.model, e.optimiser, e.recipe, grades, speed) for e in active])
        for learner in active:
            learner.model.train()
        losses = _train_epoch(steps, active[0], training.images, progress)
        aucs = [_validation_auc(learner, validation, speed) for learner in active]
        seconds_each = (time.perf_counter() - start) / len(active)
        for learner, loss, auc in zip(active, losses, aucs, strict=True):
            learner.end_epoch(loss, auc, seconds_each)


def _train_epoch(steps: Steps, leader: Learner, store: Store, progress: Progress) -> list[float]:
    """Each model's mean loss. What is drawn on the CPU reaches the device at once, before the first step."""
    recipe, epoch, device = leader.recipe, len(leader.history), store.device
    batches = Batches.draw(recipe, len(store), epoch)
    augmentation = Augmentation(**recipe.training["augmentation"])
    all_matrices = augmentation.draw(len(store), generator(recipe.run.seed, Stream.AUGMENTATION, epoch))
    on_device = (tensor.to(device) for tensor in (batches.order, all_matrices, batches.noise))
    plan = list(batches.split(batches.order.to(store.index_device), *on_device))
    random_layers = RandomLayers(leader.model)
    dropout = generator(recipe.run.seed, Stream.DROPOUT, epoch, device)
    totals = torch.zeros((), device=device)
    for lookup, rows, matrices, noise in progress(plan, epoch):
        images = to_body_input(transform(to_unit_range(store[lookup]), matrices))
        losses = steps([images, rows, noise, *random_layers.draw(images, dropout)])
        totals = totals.add(losses, alpha=len(rows))
    return (totals / len(store)).tolist()


def _validation_auc(learner: Learner, validation: Examples, speed: Acceleration) -> float:
    with speed.precision(validation.images.device):
        logits = apply_in_batches(learner.model.eval(), validation.images)
    return mean_auc(learner.recipe.method.log_odds(logits), validation.grades).item()
