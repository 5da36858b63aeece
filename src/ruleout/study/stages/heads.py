"""Training all the heads of one frozen network, and scoring their validation and test images."""

import logging
import os
import shutil
from collections import defaultdict
from pathlib import Path

import pandas as pd
import torch

from ruleout.study.job import Job
from ruleout.study.progress import bar
from ruleout.study.runs import Claim, Fold, prediction_rows, recipes, weights_hash
from ruleout.tables.schemas import PREDICTIONS
from ruleout.training.heads import Basis, Head, Projected, fit_heads
from ruleout.training.model_files import BACKBONE, PRECISION_FILE, load_weights, save_weights
from ruleout.training.store import Store
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def train(job: Job) -> None:
    torch.set_num_threads(job.threads)
    pretrained = f"{weights_hash(job.input.weights)}-{job.input.precision.read_text()}"
    every, predictions = recipes(job.settings), []
    for number in bar(sorted({recipe.run.fold for recipe in every}), "folds"):
        fold = Fold.read(job.input.cohort, job.input.labels, job.settings["findings"], number)
        stores = {
            split: Store(job.input.shards, p.places, torch.device("cpu")) for split, p in fold.parts.items()
        }
        claims = [Claim(job, recipe, fold, pretrained) for recipe in every if recipe.run.fold == number]
        pending = [claim for claim in claims if claim.pending]
        log.info("Fold %d: %d of %d heads are to be trained", number, len(pending), len(claims))
        if pending:
            _train(job, pending, fold, stores, _kept_backbone(job, pretrained))
        for split, part in fold.scored.items():
            features = stores[split][torch.arange(len(part.images))].float()
            for claim in claims:
                logits = Head(**load_weights(claim.folder.path))(features)
                predictions.append(prediction_rows(claim.recipe, split, part, logits))
    PREDICTIONS.write(pd.concat(predictions), job.output.predictions)


def _train(job: Job, claims: list[Claim], fold: Fold, stores: dict[Split, Store], backbone: Path) -> None:
    basis = Basis.fit(stores[Split.TRAIN], job.settings["training"]["components"])
    data = [
        Projected(basis.project(stores[s]), fold.parts[s].grades) for s in (Split.TRAIN, Split.VALIDATION)
    ]
    together = defaultdict(list)
    for claim in claims:
        together[claim.recipe.run.seed, claim.recipe.run.hedges].append(claim)
    for group in together.values():
        for claim, (head, history) in zip(
            group, fit_heads([c.recipe for c in group], basis, *data), strict=True
        ):
            save_weights(head.state_dict(), claim.folder.path)
            _link(backbone, claim.folder.path / BACKBONE)
            claim.finish(history)


def _kept_backbone(job: Job, pretrained: str) -> Path:
    """The study's own copy, which later changes to the user's folder cannot reach."""
    folder = Path(job.settings["folder"], "backbones", pretrained)
    if not (folder / PRECISION_FILE).exists():  # which is copied last
        folder.mkdir(parents=True, exist_ok=True)
        for pattern in "config.json", "preprocessor_config.json", "model*.safetensors*":
            for file in job.input.weights.glob(pattern):
                shutil.copyfile(file, folder / file.name)
        shutil.copyfile(job.input.precision, folder / PRECISION_FILE)
    return folder


def _link(backbone: Path, folder: Path) -> None:
    """Each run is self-contained. Its backbone is a set of hard links, which take no room."""
    shutil.rmtree(folder, ignore_errors=True)
    try:
        shutil.copytree(backbone, folder, copy_function=os.link)
    except OSError:  # a file system without hard links, or without room for more
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(backbone, folder)
