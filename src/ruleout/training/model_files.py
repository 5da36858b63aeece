"""A run's weights on disk."""

from collections.abc import Mapping
from pathlib import Path
from pickle import UnpicklingError

import torch
from torch import Tensor

from ruleout.errors import RuleoutError
from ruleout.files import atomic

BACKBONE = "backbone"  # the folder of a frozen run's transformer
PRECISION_FILE = "precision.txt"  # in it: that of the features which the head was trained on


def save_weights(weights: Mapping[str, Tensor], folder: Path) -> None:
    with atomic(folder / "weights.pt") as scratch:
        torch.save({name: tensor.detach().cpu().clone() for name, tensor in weights.items()}, scratch)


def load_weights(folder: Path) -> dict[str, Tensor]:
    """Only tensors are accepted, so a file from elsewhere cannot run code."""
    try:
        return torch.load(folder / "weights.pt", map_location="cpu", weights_only=True)
    except (UnpicklingError, RuntimeError, EOFError):
        raise RuleoutError(f"{folder / 'weights.pt'} is damaged, or holds more than tensors.") from None
