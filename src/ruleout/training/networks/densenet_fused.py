"""A DenseNet's training pass, arranged for the compiler so that it moves as few bytes as it can.

Every layer of a dense block normalises all earlier features, with the same batch statistics. So here a
feature is standardised once, and then spread to all the layers that will read it, scaled, shifted and
rectified for each. These inputs lie in one buffer [layer, channel, pixel], in which a feature's rows are
contiguous and a layer's 1×1 convolution is a matrix product. Nothing is concatenated until the block ends.

The backward pass mirrors that: a layer replaces its inputs with their gradients, and a feature gathers its
gradient from all its readers. Only the number of readers varies in a block, so each part compiles once.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ruleout.training.networks.compiler import compiled, compiled_layers
from ruleout.training.networks.densenet import DenseBlock, DenseLayer, DenseNet


def fused(network: DenseNet) -> Callable[[Tensor], Tensor]:
    stages: list[Callable[[Tensor], Tensor]] = []
    for dense, group in groupby(network, lambda layer: isinstance(layer, DenseBlock)):
        layers = list(group)
        stages += map(FusedBlock, layers) if dense else [compiled_layers(layers)]

    def forward(features: Tensor) -> Tensor:
        for stage in stages:
            features = stage(features)
        return features

    return forward


class FusedBlock:
    def __init__(self, block: Any) -> None:
        self.layers: list[DenseLayer] = list(block.values())
        self.norms: list[Any] = [layer.norm1 for layer in self.layers]
        self.widths = [norm.num_features for norm in self.norms]
        self.affine = [norm.weight for norm in self.norms] + [norm.bias for norm in self.norms]
        # For each feature: where the scales and shifts [2, reader, channel] lie among those of all layers.
        places = torch.arange(2 * sum(self.widths)).view(2, -1).split(self.widths, dim=1)
        self.by_feature = [
            torch.stack([reader[:, start:end] for reader in places[first:]], dim=1)
            for first, (start, end) in enumerate(zip([0, *self.widths], self.widths, strict=False))
        ]
        self.order = torch.cat([part.flatten() for part in self.by_feature]).to(self.affine[0].device)

    def __call__(self, features: Tensor) -> Tensor:
        images, _, rows, columns = features.shape
        inputs = features.new_empty(len(self.layers), self.widths[-1], images * rows * columns)
        affines = (
            torch.cat(self.affine).index_select(0, self.order).split([p.numel() for p in self.by_feature])
        )
        newest, statistics = compiled(_standardise)(features, self.norms[0].eps)
        parts, all_statistics = [features], []
        for number, (layer, affine) in enumerate(zip(self.layers, affines, strict=True)):
            all_statistics.append(statistics)
            affine = affine.view_as(self.by_feature[number])
            bottleneck = _Bottleneck.apply(newest, affine, layer.conv1.weight.flatten(1), inputs[number:])
            maps = bottleneck.view(images, rows, columns, -1).permute(0, 3, 1, 2)
            new, newest, statistics = compiled(_grow)(layer, maps)
            parts.append(new)
        self._track(torch.cat(all_statistics, dim=1))
        return torch.cat(parts, dim=1)

    def _track(self, statistics: Tensor) -> None:
        running = [kept for norm in self.norms for kept in (norm.running_mean, norm.running_var)]
        batch = [statistic[:width] for width in self.widths for statistic in statistics]
        torch._foreach_lerp_(running, batch, self.norms[0].momentum)
        torch._foreach_add_([norm.num_batches_tracked for norm in self.norms], 1)


class _Bottleneck(torch.autograd.Function):
    """Spreads the newest feature to its readers, and applies the first reader's 1×1 convolution.

    The later readers depend on this one's output, so their backward passes come before its own.
    """

    @staticmethod
    def forward(context: Any, newest: Tensor, affine: Tensor, weight: Tensor, inputs: Tensor) -> Tensor:
        width, weight = weight.shape[1], weight.to(inputs.dtype)
        context.own, context.spread = inputs[0, :width], inputs[:, width - len(newest) : width]
        context.save_for_backward(newest, affine, weight)
        _for_any_readers(_spread, context.spread, newest, affine)
        return context.own.T @ weight.T

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        newest, affine, weight = context.saved_tensors
        of_weight = gradient.T @ context.own.T
        torch.mm(weight.T, gradient.T, out=context.own)
        of_newest, of_affine = _for_any_readers(_gather, context.spread, newest, affine)
        del context.own, context.spread  # frees the buffer, and makes a second backward pass fail
        return of_newest, of_affine, of_weight, None


def _for_any_readers(function: Callable, spread: Tensor, standard: Tensor, affine: Tensor) -> Any:
    by_reader = [tensor.detach() for tensor in (spread, *affine.unsqueeze(-1))]
    for tensor in by_reader:
        torch._dynamo.maybe_mark_dynamic(tensor, 0)
    return compiled(function)(standard.detach(), *by_reader)


def _spread(standard: Tensor, inputs: Tensor, scale: Tensor, shift: Tensor) -> None:
    inputs.copy_((standard * scale + shift).relu())


def _gather(standard: Tensor, gradients: Tensor, scale: Tensor, shift: Tensor) -> tuple[Tensor, Tensor]:
    """The gradients of the standardised feature, and of its scales and shifts."""
    passed = torch.where(standard * scale + shift > 0, gradients.to(scale.dtype), 0)
    of_affine = torch.stack([(passed * standard).sum(-1), passed.sum(-1)])
    return (passed * scale).sum(0).to(standard.dtype), of_affine


def _standardise(features: Tensor, epsilon: float) -> tuple[Tensor, Tensor]:
    """The standardised features as [channel, pixel], and their mean and unbiased variance."""
    precise = torch.promote_types(features.dtype, torch.float32)
    mean, variance = (features.new_zeros(features.shape[1], dtype=precise) for _ in range(2))
    standard = functional.batch_norm(features, mean, variance, training=True, momentum=1, eps=epsilon)
    return standard.transpose(0, 1).flatten(1).contiguous(), torch.stack([mean, variance])


def _grow(layer: DenseLayer, bottleneck: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    new = layer.grow(bottleneck)
    return new, *_standardise(new, layer.norm1.eps)
