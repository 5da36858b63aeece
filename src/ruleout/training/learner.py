"""One run in training: its model, optimiser and record, with a checkpoint after every epoch."""

import copy
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

from ruleout.files import atomic, write_text
from ruleout.training import networks
from ruleout.training.epochs import History, note_epoch
from ruleout.training.networks.classifier import Classifier
from ruleout.training.randomness import Stream, seeded
from ruleout.training.recipe import Recipe


def initial_model(recipe: Recipe) -> Classifier:
    with seeded(recipe.run.seed, Stream.WEIGHTS):
        return networks.build(recipe.network, recipe.method.outputs, len(recipe.findings))


class Learner:
    def __init__(self, model: Classifier, recipe: Recipe, device: torch.device, checkpoint: Path) -> None:
        """Goes on from `checkpoint` if that exists."""
        self.model, self.recipe, self.checkpoint = model, recipe, checkpoint
        model.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.optimiser = torch.optim.Adam(
            model.parameters(), recipe.training["learning_rate"], fused=True, capturable=device.type == "cuda"
        )
        self.history: History = []
        self.best: dict[str, Tensor] = {}  # the weights of the epoch to keep
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location=device, weights_only=True)
            model.load_state_dict(saved["model"])
            self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": saved["optimiser"]})
            self.history, self.best = saved["history"], saved["best"]

    def end_epoch(self, loss: float, validation_auc: float, seconds: float) -> None:
        if note_epoch(self.recipe.run, self.history, loss, validation_auc, seconds):
            self.best = copy.deepcopy(self.model.state_dict())
        state = {"model": self.model.state_dict(), "optimiser": self.optimiser.state_dict()["state"]}
        with atomic(self.checkpoint) as scratch:
            torch.save({**state, "history": self.history, "best": self.best}, scratch)
        curve = pd.DataFrame(self.history).to_csv(index=False)
        write_text(self.checkpoint.with_name("learning_curve.csv"), curve)
