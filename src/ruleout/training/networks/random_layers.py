"""Noise and dropout that are handed their random numbers.

Runs that train side by side then share one draw, and a compiled or recorded step draws what a plain one does.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class RandomLayer(nn.Module):
    drawn: Tensor  # for the next training pass

    def draw(self, images: Tensor, generator: torch.Generator) -> Tensor:
        """What the layer needs for this batch of the network's input."""
        raise NotImplementedError


class GaussianNoise(RandomLayer):
    """On the network's input."""

    def __init__(self, spread: float) -> None:
        super().__init__()
        self.spread = spread

    def draw(self, images: Tensor, generator: torch.Generator) -> Tensor:
        return torch.empty_like(images).normal_(0, self.spread, generator=generator)

    def forward(self, images: Tensor) -> Tensor:
        return images + self.drawn if self.training else images


class ChannelDropout(RandomLayer):
    """Drops whole channels of maps [image, channel, row, column]."""

    def __init__(self, channels: int, probability: float) -> None:
        super().__init__()
        self.channels, self.probability = channels, probability

    def draw(self, images: Tensor, generator: torch.Generator) -> Tensor:
        kept = 1 - self.probability
        return images.new_empty(len(images), self.channels, 1, 1).bernoulli_(kept, generator=generator) / kept

    def forward(self, maps: Tensor) -> Tensor:
        return maps * self.drawn.to(maps.dtype) if self.training else maps


class RandomLayers:
    """All those of one model, in a fixed order."""

    def __init__(self, model: nn.Module) -> None:
        self._layers = [layer for layer in model.modules() if isinstance(layer, RandomLayer)]

    def draw(self, images: Tensor, generator: torch.Generator) -> list[Tensor]:
        return [layer.draw(images, generator) for layer in self._layers]

    def hand_out(self, draws: Sequence[Tensor]) -> None:
        for layer, drawn in zip(self._layers, draws, strict=True):
            layer.drawn = drawn
