"""The peers for training, written with PyTorch alone. Each gives a function that trains for one epoch."""

import random

import numpy as np
import torch
from PIL import Image
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

AUGMENTED, RADIANS, ZOOM, SHIFT = 0.8, np.radians(10), 0.05, 0.1


class JpegFiles(Dataset):
    def __init__(self, paths, targets):
        self.paths, self.targets = paths, targets

    def __len__(self):
        return len(self.paths)

    def __getitem__(self, index):
        image = Image.open(self.paths[index]).convert("L")
        if random.random() < AUGMENTED:
            side, angle, scale = (
                image.width,
                random.uniform(-RADIANS, RADIANS),
                1 + random.uniform(-ZOOM, ZOOM),
            )
            linear = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) / scale
            offset = side / 2 - linear @ (side / 2 + side * np.random.uniform(-SHIFT, SHIFT, 2))
            matrix = np.column_stack([linear, offset]).ravel().tolist()
            image = image.transform(image.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        return torch.from_numpy(np.array(image))[None] / 255, self.targets[index]


def plain(network, paths, targets, batch_size, device, workers):
    """As the tutorials do: a DataLoader decodes and augments JPEG files, and the network runs in fp32."""
    optimiser = torch.optim.Adam(network.to(device).parameters(), 1e-4)
    files = JpegFiles(paths, targets)
    loader = DataLoader(files, batch_size, shuffle=True, num_workers=workers, persistent_workers=workers > 0)

    def epoch():
        for images, wanted in loader:
            optimiser.zero_grad()
            loss = functional.binary_cross_entropy_with_logits(network(images.to(device)), wanted.to(device))
            loss.backward()
            optimiser.step()
            loss.item()

    return epoch


def tuned(network, pixels, targets, batch_size, device):
    """The best stock way: data on the device, bf16, channels-last, torch.compile and a GPU's CUDA graphs."""
    network.to(device, memory_format=torch.channels_last)
    pixels, targets = pixels.to(device), targets.to(device)
    optimiser = torch.optim.Adam(network.parameters(), 1e-4, fused=True)

    @torch.compile(mode="reduce-overhead" if device.type == "cuda" else None)
    def loss_of(images, matrices, wanted):
        images = images[:, None] / 255
        grid = functional.affine_grid(matrices, images.shape, align_corners=False)
        images = functional.grid_sample(images, grid, align_corners=False)
        with torch.autocast(device.type, torch.bfloat16):
            return functional.binary_cross_entropy_with_logits(network(images), wanted)

    def epoch():
        matrices = _random_matrices(len(pixels), device)
        for rows in torch.randperm(len(pixels), device=device).split(batch_size):
            optimiser.zero_grad()
            loss = loss_of(pixels[rows], matrices[rows], targets[rows])
            loss.backward()
            optimiser.step()
        loss.item()

    return epoch


def _random_matrices(count, device):
    chosen = torch.rand(count, device=device) < AUGMENTED
    angle, zoom, across, down = (2 * torch.rand(4, count, device=device) - 1) * chosen
    cos, sin = (part(RADIANS * angle) / (1 + ZOOM * zoom) for part in (torch.cos, torch.sin))
    return torch.stack([cos, sin, 2 * SHIFT * across, -sin, cos, 2 * SHIFT * down], dim=1).view(count, 2, 3)
