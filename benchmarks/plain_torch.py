"""The peer for training: PyTorch as its tutorials use it.

A DataLoader decodes and augments resized JPEG files, and the network runs eagerly in fp32.
"""

import random

import numpy as np
import torch
from PIL import Image
from torch import nn
from torch.utils.data import DataLoader, Dataset

from ruleout.training.networks.densenet import DenseBlock


class JpegFiles(Dataset):
    def __init__(self, paths, targets):
        self.paths, self.targets = paths, targets

    def __len__(self):
        return len(self.paths)

    def __getitem__(self, index):
        image = Image.open(self.paths[index]).convert("L")
        if random.random() < 0.8:
            side, angle, scale = image.width, np.radians(random.uniform(-10, 10)), random.uniform(0.95, 1.05)
            linear = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) / scale
            offset = side / 2 - linear @ (side / 2 + side * np.random.uniform(-0.1, 0.1, 2))
            matrix = np.column_stack([linear, offset]).ravel().tolist()
            image = image.transform(image.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        return torch.from_numpy(np.array(image))[None] / 255, self.targets[index]


class TextbookBlock(nn.Module):
    """Each layer normalises a fresh concatenation of all that precedes it."""

    def __init__(self, block):
        super().__init__()
        self.layers = nn.ModuleList(block.values())

    def forward(self, features):
        parts = [features]
        for layer in self.layers:
            parts.append(layer(torch.cat(parts, dim=1)))
        return torch.cat(parts, dim=1)


def textbook(body):
    """The same function with the same weights, with a DenseNet's layers in their published order."""
    layers = []
    for name, layer in body.named_children():
        if isinstance(layer, DenseBlock):
            layers.append(TextbookBlock(layer))
        elif name.startswith("transition"):
            layers += [layer.norm, layer.relu, layer.conv, layer.pool]
        elif name == "relu0":
            layers.insert(-1, nn.ReLU(inplace=True))
        else:
            layers.append(layer)
    return nn.Sequential(*layers)


def train(model, paths, targets, batch_size, device, workers):
    """Yields before each epoch. `model` is a fresh ruleout classifier, of which only the layers are used."""
    head = nn.Linear(model.weight.shape[-1], targets.shape[1])
    network = nn.Sequential(
        textbook(model.body), nn.AdaptiveAvgPool2d(1), nn.Flatten(), model.dropout, head
    ).to(device)
    optimiser = torch.optim.Adam(network.parameters(), 1e-4)
    loader = DataLoader(JpegFiles(paths, targets), batch_size, shuffle=True, num_workers=workers)
    while True:
        yield
        for images, wanted in loader:
            optimiser.zero_grad()
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(images.to(device)), wanted.to(device)
            )
            loss.backward()
            optimiser.step()
            loss.item()
