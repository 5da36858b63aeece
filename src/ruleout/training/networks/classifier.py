"""What all architectures share: the input's scale, global average pooling and the output layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ruleout.training.losses import MOST_OUTPUTS
from ruleout.training.networks.random_layers import ChannelDropout

GREY_MEAN, GREY_SPREAD = 0.449, 0.226  # ImageNet's, averaged over its colours


def to_unit_range(pixels: Tensor) -> Tensor:
    """uint8 [image, side, side] to float [image, 1, side, side]."""
    return pixels.unsqueeze(1) / 255


def to_body_input(images: Tensor) -> Tensor:
    """From the unit range."""
    return ((images - GREY_MEAN) / GREY_SPREAD).to(memory_format=torch.channels_last)


class Classifier(nn.Module):
    """Grey images in [0, 1] to logits [image, output, finding]."""

    def __init__(
        self, body: nn.Sequential, channels: int, outputs: int, findings: int, dropout: float
    ) -> None:
        super().__init__()
        self.body = body
        self.dropout = ChannelDropout(channels, dropout)
        # Drawn for the widest method and then cut, so that all methods start from the same weights.
        weight = torch.empty(MOST_OUTPUTS, findings, channels).uniform_(-(channels**-0.5), channels**-0.5)
        self.weight = nn.Parameter(weight[:outputs].clone())
        self.bias = nn.Parameter(torch.zeros(outputs, findings))

    def feature_maps(self, images: Tensor) -> Tensor:
        return self.body(to_body_input(images))

    def read_out(self, maps: Tensor) -> Tensor:
        with torch.autocast(maps.device.type, enabled=False):
            pooled = self.dropout(functional.adaptive_avg_pool2d(maps, 1).float()).flatten(1)
            return torch.einsum("ic,ofc->iof", pooled, self.weight) + self.bias

    def forward(self, images: Tensor) -> Tensor:
        return self.read_out(self.feature_maps(images))
