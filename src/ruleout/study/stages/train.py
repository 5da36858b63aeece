"""Training networks, and scoring their validation and test images."""

import logging
from collections.abc import Iterable

import pandas as pd
import torch

from ruleout.study.devices import device_for, nearby
from ruleout.study.job import Job
from ruleout.study.progress import bar
from ruleout.study.runs import Claim, Fold, prediction_rows, recipes, weights_hash
from ruleout.tables.schemas import PREDICTIONS
from ruleout.training.inference import apply_in_batches
from ruleout.training.learner import Learner, initial_model
from ruleout.training.loop import Examples, fit
from ruleout.training.model_files import load_weights, save_weights
from ruleout.training.step import Acceleration
from ruleout.training.store import Store
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def networks(job: Job) -> None:
    """The job's runs share an architecture and a fold. Those that are finished already are only scored."""
    every, pretrained = recipes(job.settings), weights_hash(getattr(job.input, "weights", None))
    fold = Fold.read(job.input.cohort, job.input.labels, job.settings["findings"], every[0].run.fold)
    with device_for(job) as device, nearby(job.input.shards, job.how["scratch"]) as shards:
        claims = [Claim(job, recipe, fold, pretrained) for recipe in every]
        pending, together = [claim for claim in claims if claim.pending], job.how["side_by_side"]
        log.info("%d to train, %d finished already", len(pending), len(claims) - len(pending))
        parts = fold.parts if pending else fold.scored
        examples = {split: Examples(Store(shards, p.places, device), p.grades) for split, p in parts.items()}
        for start in range(0, len(pending), together):
            _train(job, pending[start : start + together], examples)
        predictions = []
        for claim in claims:
            model = initial_model(claim.recipe).to(device).eval()
            model.load_state_dict(load_weights(claim.folder.path))
            for split, part in fold.scored.items():
                logits = apply_in_batches(model, examples[split].images)
                predictions.append(prediction_rows(claim.recipe, split, part, logits))
    PREDICTIONS.write(pd.concat(predictions), job.output.predictions)


def _train(job: Job, claims: list[Claim], examples: dict[Split, Examples]) -> None:
    training, validation = examples[Split.TRAIN], examples[Split.VALIDATION]
    learners = [_learner(job, claim, training.images.device) for claim in claims]
    title = claims[0].recipe.run.name + f" and {len(claims) - 1} more" * (len(claims) > 1)
    resuming = any(learner.history for learner in learners)
    log.info("%d images on %s%s", len(training.images), training.images.device, ", resuming" * resuming)

    def progress(batches: list, done: int) -> Iterable:
        epoch = f"{title}, epoch {done + 1} of {job.settings['training']['epochs']}"
        log.info("Starting %s; last: %s", epoch, learners[0].history[done - 1] if done else None)
        return bar(batches, epoch)

    speed = Acceleration(job.how["bf16"], job.how["compile"], job.how["cuda_graphs"])
    fit(learners, training, validation, speed, progress)
    for claim, learner in zip(claims, learners, strict=True):
        save_weights(learner.best, claim.folder.path)
        claim.finish(learner.history)
        learner.checkpoint.unlink()


def _learner(job: Job, claim: Claim, device: torch.device) -> Learner:
    model = initial_model(claim.recipe)
    if hasattr(job.input, "weights"):
        from safetensors.torch import load_file

        model.body.load_imagenet(load_file(job.input.weights / "model.safetensors"))  # type: ignore[operator]
    return Learner(model, claim.recipe, device, claim.folder.path / "checkpoint.pt")
