"""The methods under comparison: each is a way to treat findings that the report does not mention.

Logits have the shape [..., image, output, finding]. Leading axes hold independent models.
"""

from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional

from ruleout.training.targets import Targets


@dataclass(frozen=True)
class LossSettings:
    mu: Tensor = field(default_factory=lambda: torch.zeros(()))  # broadcasts to [..., image, 1, finding]
    sigma: float = 0.05
    smoothing: float = 0.1
    focusing: float = 4.0
    margin: float = 0.05


def class_weight(ones: Tensor, counted: Tensor) -> Tensor:
    """The paper's w1 = f0 / (f0 + f1) for each output."""
    return 1 - (ones * counted).sum(0) / counted.sum(0).clamp(min=1)


class Baseline:
    """Weighted binary cross-entropy on A and "no A". Silence is a zero for both."""

    outputs = 2

    def __init__(self, training: Targets, settings: LossSettings) -> None:
        self.settings = settings
        self.w1 = class_weight(self.ones(training), self.counted(training))

    def __call__(self, logits: Tensor, targets: Targets, noise: Tensor) -> Tensor:
        """The mean over images and outputs. `noise` is standard normal, of shape [image, 1, finding]."""
        return (self.terms(logits, targets, noise) * self.counted(targets)).mean((-3, -2, -1))

    def ones(self, targets: Targets) -> Tensor:
        return targets.pair

    def counted(self, targets: Targets) -> Tensor:
        return targets.counted

    def w0(self, targets: Targets, noise: Tensor) -> Tensor:
        return 1 - self.w1

    def terms(self, logits: Tensor, targets: Targets, noise: Tensor) -> Tensor:
        y = targets.pair
        w0 = self.w0(targets, noise)
        return self.w1 * y * functional.softplus(-logits) + w0 * (1 - y) * functional.softplus(logits)

    @staticmethod
    def log_odds(logits: Tensor) -> Tensor:
        """The log odds of A and of "no A"."""
        return logits


class Modifier(Baseline):
    """The paper's method: for a (0,0) pair, A's w0 is multiplied by m ~ N(µ, σ), and "no A"'s by 1 − m."""

    def w0(self, targets: Targets, noise: Tensor) -> Tensor:
        m = (self.settings.mu + self.settings.sigma * noise).clamp(0, 1)
        return (1 - self.w1) * torch.where(targets.silent > 0, torch.cat([m, 1 - m], dim=-2), 1.0)


class Mask(Baseline):
    """Silence is left out of the loss and of the class weights."""

    def counted(self, targets: Targets) -> Tensor:
        return targets.counted * (1 - targets.silent)


class Smoothing(Baseline):
    """The baseline with each target moved towards one half. A case keeps the weight of its own class."""

    def terms(self, logits: Tensor, targets: Targets, noise: Tensor) -> Tensor:
        y = targets.pair
        smoothed = y + self.settings.smoothing * (0.5 - y)
        return (self.w1 * y + (1 - self.w1) * (1 - y)) * (functional.softplus(logits) - smoothed * logits)


class Asymmetric(Baseline):
    """Asymmetric loss: easy zeros are damped and very easy ones dropped, in place of class weights."""

    def terms(self, logits: Tensor, targets: Targets, noise: Tensor) -> Tensor:
        y = targets.pair
        shifted = (logits.sigmoid() - self.settings.margin).clamp(0, 1 - 1e-6)
        zero_term = -(shifted**self.settings.focusing) * torch.log1p(-shifted)
        return y * functional.softplus(-logits) + (1 - y) * zero_term


class ThreeWay(Baseline):
    """A softmax over affirmed, negated and no mention, whose classes weigh the same in total."""

    outputs = 3

    def ones(self, targets: Targets) -> Tensor:
        return torch.cat([targets.pair, targets.silent], dim=-2)

    def terms(self, logits: Tensor, targets: Targets, noise: Tensor) -> Tensor:
        rarity = torch.where(self.w1 < 1, 1 / (1 - self.w1), 0.0)
        return -rarity / rarity.sum(0).clamp(min=1) * self.ones(targets) * logits.log_softmax(-2)

    @staticmethod
    def log_odds(logits: Tensor) -> Tensor:
        """Those of p(affirmed) / (p(affirmed) + p(negated)), and of its complement."""
        difference = logits[..., 0, :] - logits[..., 1, :]
        return torch.stack([difference, -difference], dim=-2)


METHODS: dict[str, type[Baseline]] = {
    "baseline": Baseline,
    "modifier": Modifier,
    "mask": Mask,
    "smoothing": Smoothing,
    "asymmetric": Asymmetric,
    "three_way": ThreeWay,
}
MOST_OUTPUTS = max(method.outputs for method in METHODS.values())
