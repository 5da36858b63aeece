"""The settings that decide a model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ruleout.training.losses import METHODS, Baseline, LossSettings
from ruleout.training.run import Run
from ruleout.training.targets import Targets


@dataclass(frozen=True)
class Recipe:
    """`network`, `training` and `loss` are the parts of the config's blocks that apply to this run."""

    run: Run
    findings: list[str]
    network: dict[str, Any]
    training: dict[str, Any]
    loss: dict[str, Any]

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Recipe":
        return cls(**{**stored, "run": Run(**stored["run"])})

    @property
    def method(self) -> type[Baseline]:
        return METHODS[self.run.method]

    @property
    def mu(self) -> list[float]:
        """µ for each finding."""
        return [self.loss.get("fixed_mu", {}).get(finding, self.run.mu or 0.0) for finding in self.findings]

    def criterion(self, targets: Targets, mu: torch.Tensor | None = None) -> Baseline:
        """The loss, weighted for the training split's `targets`. Heads trained together bring their `mu`."""
        mu = torch.tensor(self.mu) if mu is None else mu
        constants = {name: value for name, value in self.loss.items() if name != "fixed_mu"}
        return self.method(targets, LossSettings(mu.to(targets.pair.device), **constants))

    def scores(self, logits: torch.Tensor) -> np.ndarray:
        """The outputs for A and "no A", in double precision so that none rounds to 0 or 1."""
        return self.method.log_odds(logits).double().sigmoid().numpy()
