"""The dilated bottleneck network: a reconstruction from the paper's text, which gives no widths or depth."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ruleout.training.networks.random_layers import ChannelDropout, GaussianNoise


def _activation(channels: int) -> list[nn.Module]:
    return [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]


class DilatedBottleneck(nn.Module):
    """A pre-activation bottleneck with an identity shortcut, whose middle sees two scales side by side."""

    def __init__(self, channels: int, spatial_dropout: float) -> None:
        super().__init__()
        narrow = channels // 4
        self.reduce = nn.Sequential(
            *_activation(channels), nn.Conv2d(channels, narrow, 1, bias=False), *_activation(narrow)
        )
        self.scales = nn.ModuleList(
            nn.Conv2d(narrow, narrow, 3, padding=rate, dilation=rate, bias=False) for rate in (1, 2)
        )
        widen = nn.Conv2d(2 * narrow, channels, 1, bias=False)
        nn.init.zeros_(widen.weight)  # start as the identity, or dropout's noise drowns the first epochs
        self.expand = nn.Sequential(
            *_activation(2 * narrow), ChannelDropout(2 * narrow, spatial_dropout), widen
        )

    def forward(self, features: Tensor) -> Tensor:
        reduced = self.reduce(features)
        return features + self.expand(torch.cat([scale(reduced) for scale in self.scales], dim=1))


class DilatedNetwork(nn.Sequential):
    """A stem that halves the image, then stages of blocks, each of which halves it again."""

    def __init__(
        self, widths: Sequence[int], blocks: Sequence[int], stem: int, spatial_dropout: float, noise: float
    ) -> None:
        layers = [GaussianNoise(noise), nn.Conv2d(1, stem, 5, stride=2, padding=2, bias=False)]
        channels = stem
        for width, count in zip(widths, blocks, strict=True):
            layers += [nn.MaxPool2d(2), *_activation(channels), nn.Conv2d(channels, width, 1, bias=False)]
            layers += [DilatedBottleneck(width, spatial_dropout) for _ in range(count)]
            channels = width
        super().__init__(*layers, *_activation(channels))
        self.channels = channels
