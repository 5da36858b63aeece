"""Independent random streams, so that runs under comparison differ in nothing but their loss."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import numpy as np
import torch


class Stream(IntEnum):
    WEIGHTS = 0
    ORDER = 1
    AUGMENTATION = 2
    DROPOUT = 3
    MODIFIERS = 4


def _seed(seed: int, stream: Stream, epoch: int) -> int:
    return int(np.random.SeedSequence([seed, stream, epoch]).generate_state(1)[0])


def generator(
    seed: int, stream: Stream, epoch: int = 0, device: torch.device | None = None
) -> torch.Generator:
    """Each epoch starts its streams afresh, so a resumed run needs no saved random state."""
    return torch.Generator(device or "cpu").manual_seed(_seed(seed, stream, epoch))


@contextmanager
def seeded(seed: int, stream: Stream) -> Iterator[None]:
    """For new layers, which draw from torch's global generator. The caller's state is put back."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(_seed(seed, stream, 0))
        yield
