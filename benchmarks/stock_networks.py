"""ruleout's networks as a textbook would write them: the peers' models, and the tests' reference."""

import torch
from torch import nn

from ruleout.training.networks.densenet import DenseBlock
from ruleout.training.networks.random_layers import ChannelDropout, GaussianNoise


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


class Noise(nn.Module):
    def __init__(self, spread):
        super().__init__()
        self.spread = spread

    def forward(self, images):
        return images + self.spread * torch.randn_like(images) if self.training else images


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


def stock_classifier(model):
    """A fresh ruleout classifier's layers, with torch's own dropout and output layer."""
    body = textbook(model.body)
    for name, layer in list(body.named_modules()):
        if isinstance(layer, ChannelDropout):
            body.set_submodule(name, nn.Dropout2d(layer.probability))
        elif isinstance(layer, GaussianNoise):
            body.set_submodule(name, Noise(layer.spread))
    head = nn.Linear(model.weight.shape[-1], model.bias.numel())
    return nn.Sequential(
        body, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(model.dropout.probability), head
    )
