"""Applying a network, without TF32, so that in fp32 a score depends on neither batch nor machine."""

from collections.abc import Callable, Iterator

import torch
from torch import Tensor

from ruleout.training.networks.classifier import to_unit_range
from ruleout.training.store import Store

_BATCH = {"cpu": 32, "cuda": 256}


def outputs_by_batch(network: Callable[[Tensor], Tensor], images: Store) -> Iterator[Tensor]:
    for rows in torch.arange(len(images), device=images.index_device).split(_BATCH[images.device.type]):
        with torch.no_grad(), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            outputs = network(to_unit_range(images[rows]))
        yield outputs


def apply_in_batches(network: Callable[[Tensor], Tensor], images: Store) -> Tensor:
    return torch.cat(list(outputs_by_batch(network, images))).cpu()
