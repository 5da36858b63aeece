"""One optimiser step, and the ways to make it quick. Nothing in a step waits for the GPU."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ruleout.hardware import has_native_bf16
from ruleout.training.augmentation import transform
from ruleout.training.losses import Baseline
from ruleout.training.networks.classifier import to_unit_range
from ruleout.training.targets import Targets

Step = Callable[[Tensor, Tensor, Tensor, Tensor], Tensor]  # pixels, rows, matrices, noise -> loss


@dataclass(frozen=True)
class Acceleration:
    """Choices that change a model by rounding only."""

    bf16: bool = True  # where the hardware has it
    compile: bool = False
    cuda_graphs: bool = False


def make_step(
    model: nn.Module, optimiser: torch.optim.Optimizer, loss: Baseline, targets: Targets, speed: Acceleration
) -> Step:
    device = targets.pair.device
    bf16 = speed.bf16 and has_native_bf16(device)
    forward = torch.compile(model) if speed.compile else model

    def step(pixels: Tensor, rows: Tensor, matrices: Tensor, noise: Tensor) -> Tensor:
        optimiser.zero_grad()
        images = transform(to_unit_range(pixels), matrices)
        with torch.autocast(device.type, torch.bfloat16, enabled=bf16, cache_enabled=False):
            logits = forward(images)
        value = loss(logits, targets[rows], noise)
        value.backward()
        optimiser.step()
        return value.detach()

    return GraphedStep(step) if speed.cuda_graphs and device.type == "cuda" else step


class GraphedStep:
    """Replays a step as one CUDA graph. An epoch's shorter last batch runs without it."""

    WARM_UP_STEPS = 3

    def __init__(self, step: Step) -> None:
        self.step = step
        self.steps_taken = 0
        self.stream = torch.cuda.Stream()
        self.graph: torch.cuda.CUDAGraph | None = None
        self.inputs: list[Tensor] = []
        self.loss = torch.empty(0)

    def __call__(self, *batch: Tensor) -> Tensor:
        self.inputs = self.inputs or [tensor.clone() for tensor in batch]
        if len(batch[0]) != len(self.inputs[0]):
            return self.step(*batch)
        for static, tensor in zip(self.inputs, batch, strict=True):
            static.copy_(tensor)
        self.steps_taken += 1
        if self.steps_taken <= self.WARM_UP_STEPS:
            return self._warm_up()
        if self.graph is None:
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph, stream=self.stream):  # records the step without taking it
                self.loss = self.step(*self.inputs)
        self.graph.replay()
        return self.loss

    def _warm_up(self) -> Tensor:
        """A real step on the stream that will record, so that what it allocates once exists by then."""
        self.stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self.stream):
            loss = self.step(*self.inputs)
        torch.cuda.current_stream().wait_stream(self.stream)
        return loss
