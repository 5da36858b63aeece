"""The paper's augmentation, as one affine resampling of a whole batch on its device."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Augmentation:
    probability: float = 0.8
    degrees: float = 10.0
    shift: float = 0.1  # a share of the side
    zoom: float = 0.05

    def draw(self, count: int, generator: torch.Generator) -> Tensor:
        """Matrices [count, 2, 3] from output to input coordinates, which run from -1 to 1."""
        chosen = torch.rand(count, generator=generator) < self.probability
        turn, x, y, zoom = (2 * torch.rand(4, count, generator=generator) - 1) * chosen
        angle, scale = turn * math.radians(self.degrees), 1 + zoom * self.zoom
        cos, sin = angle.cos() / scale, angle.sin() / scale
        linear = torch.stack([cos, sin, -sin, cos], dim=1).view(count, 2, 2)
        shift = 2 * self.shift * torch.stack([x, y], dim=1).unsqueeze(2)
        return torch.cat([linear, -linear @ shift], dim=2)


def transform(images: Tensor, matrices: Tensor) -> Tensor:
    """Resample square images [image, 1, side, side]. What moves into view is black."""
    side = images.shape[-1]
    axis = (2 * torch.arange(side, device=images.device) + 1) / side - 1
    # Broadcast sums, where `affine_grid` multiplies matrices: quicker, and never in reduced precision.
    along_x, along_y, offset = matrices[:, None, None].unbind(-1)
    grid = along_x * axis.view(1, side, 1) + (along_y * axis.view(side, 1, 1) + offset)
    return functional.grid_sample(images, grid, align_corners=False)
