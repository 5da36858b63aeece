"""Training one network, and scoring its validation and test images."""

import logging
from collections.abc import Iterable

import pandas as pd

from ruleout.study.devices import device_for, nearby
from ruleout.study.job import Job
from ruleout.study.progress import bar
from ruleout.study.runs import Claim, Fold, prediction_rows, recipes, weights_hash
from ruleout.tables.schemas import PREDICTIONS
from ruleout.training.epochs import History
from ruleout.training.inference import apply_in_batches
from ruleout.training.loop import Examples, fit, initial_model
from ruleout.training.model_files import load_weights, save_weights
from ruleout.training.step import Acceleration
from ruleout.training.store import Store
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def network(job: Job) -> None:
    (recipe,) = recipes(job.settings)
    fold = Fold.read(job.input.cohort, job.input.labels, recipe.findings, recipe.run.fold)
    with device_for(job) as device, nearby(job.input.shards, job.how["scratch"]) as shards:
        claim = Claim(job, recipe, fold, weights_hash(getattr(job.input, "weights", None)))
        parts = fold.parts if claim.pending else fold.scored
        examples = {split: Examples(Store(shards, p.places, device), p.grades) for split, p in parts.items()}
        if claim.pending:
            _train(job, claim, examples)
        else:
            log.info("This run is finished already, so it is only scored.")
        model = initial_model(recipe).to(device).eval()
        model.load_state_dict(load_weights(claim.folder.path))
        predictions = [
            prediction_rows(recipe, split, part, apply_in_batches(model, examples[split].images))
            for split, part in fold.scored.items()
        ]
    PREDICTIONS.write(pd.concat(predictions), job.output.predictions)


def _train(job: Job, claim: Claim, examples: dict[Split, Examples]) -> None:
    recipe, checkpoint = claim.recipe, claim.folder.path / "checkpoint.pt"
    model = initial_model(recipe)
    if hasattr(job.input, "weights"):
        from safetensors.torch import load_file

        model.body.load_imagenet(load_file(job.input.weights / "model.safetensors"))  # type: ignore[operator]

    def progress(batches: list, history: History) -> Iterable:
        epoch = f"epoch {len(history) + 1} of {recipe.training['epochs']}"
        log.info("Starting %s; last: %s", epoch, history[-1] if history else None)
        return bar(batches, f"{recipe.run.name}, {epoch}")

    training, validation = examples[Split.TRAIN], examples[Split.VALIDATION]
    log.info(
        "%d images on %s%s", len(training.images), training.images.device, ", resuming" * checkpoint.exists()
    )
    speed = Acceleration(job.how["bf16"], job.how["compile"], job.how["cuda_graphs"])
    history = fit(model, recipe, training, validation, checkpoint, speed, progress)
    save_weights(model.state_dict(), claim.folder.path)
    claim.finish(history)
    checkpoint.unlink()
