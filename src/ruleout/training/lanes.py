"""Taking the steps of several models on one batch, side by side.

A batch of 64 leaves most of a large GPU idle. So each model gets a lane there: a stream of its own, on which
its step is replayed as one CUDA graph. The models share nothing that they write to.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ruleout.training.step import Step

Steps = Callable[[Sequence[Tensor]], Tensor]  # the arguments of a step -> the loss of each model


def in_turn(steps: Sequence[Step]) -> Steps:
    return lambda batch: torch.stack([step(*batch) for step in steps])


def in_lanes(steps: Sequence[Step]) -> Steps:
    lanes = [Lane(step) for step in steps]

    def take(batch: Sequence[Tensor]) -> Tensor:
        # The two waits also keep either side from reusing memory that the other still reads.
        main, losses = torch.cuda.current_stream(), []
        for lane in lanes:
            lane.stream.wait_stream(main)
            with torch.cuda.stream(lane.stream):
                losses.append(lane.take(batch))
        for lane in lanes:
            main.wait_stream(lane.stream)
        return torch.stack(losses)

    return take


class Lane:
    WARM_UP_STEPS = 3  # real steps, in which all that is compiled, tuned or allocated once comes to be

    def __init__(self, step: Step) -> None:
        self.step = step
        self.steps_taken = 0
        self.stream = torch.cuda.Stream()
        self.graph: torch.cuda.CUDAGraph | None = None
        self.inputs: list[Tensor] = []
        self.loss = torch.empty(0)

    def take(self, batch: Sequence[Tensor]) -> Tensor:
        self.inputs = self.inputs or [torch.empty_like(tensor) for tensor in batch]
        if len(batch[0]) != len(self.inputs[0]):  # an epoch's shorter last batch
            return self.step(*batch)
        for recorded, tensor in zip(self.inputs, batch, strict=True):
            recorded.copy_(tensor)
        self.steps_taken += 1
        if self.steps_taken <= self.WARM_UP_STEPS:
            return self.step(*self.inputs)
        if self.graph is None:
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph, stream=self.stream):  # records the step without taking it
                self.loss = self.step(*self.inputs)
        self.graph.replay()
        return self.loss
