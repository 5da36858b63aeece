"""Compiling parts of a network, each once for all the layers and runs that have its shape."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor, nn

_SHAPES_OF_ONE_FUNCTION = 256


@cache
def compiled(function: Callable) -> Callable:
    """Sizes are fixed, except those that the caller marks as dynamic."""
    # Set around each call, since a GPU's backward pass runs in another thread, which has its own settings.
    limit = torch._dynamo.config.patch(recompile_limit=_SHAPES_OF_ONE_FUNCTION)
    return limit(torch.compile(function, dynamic=False, fullgraph=True))


def _in_turn(layers: list[nn.Module], features: Tensor) -> Tensor:
    for layer in layers:
        features = layer(features)
    return features


def compiled_layers(layers: list[nn.Module]) -> Callable[[Tensor], Tensor]:
    return lambda features: compiled(_in_turn)(layers, features)
