"""The least time that a GPU needs for the paper's sweeps, and a projection for the default settings.

Nothing is timed: the operations and bytes of one step are counted, in bf16, and divided by the card's rates.
"""

import argparse

import torch
from tabulate import tabulate
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.training import CONFIG, PAPER_EPOCHS, PAPER_IMAGES, PAPER_RUNS
from ruleout.training import networks
from ruleout.training.networks.random_layers import RandomLayers

BATCH = CONFIG["training"]["batch_size"]
ADAM_BYTES = 7 * 4  # for each weight: four fp32 values read, and three written
SHARE_OF_BANDWIDTH, SECONDS_A_CALL = 0.6, 15e-6  # assumed for eager kernels


class Traffic(TorchDispatchMode):
    """The bytes that calls read and write. The least are the convolutions' own, with all else fused in."""

    def __init__(self):
        super().__init__()
        self.calls = self.bytes = self.least_bytes = 0

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **(kwargs or {}))
        if not operation.is_view and "empty" not in operation.name():
            moved = sum(leaf.nbytes for leaf in tree_leaves((args, result)) if torch.is_tensor(leaf))
            self.calls += 1
            self.bytes += moved
            self.least_bytes += moved * ("convolution" in operation.name())
        return result


def count(network):
    """One step's floating-point operations, least bytes, eager bytes and eager calls."""
    with torch.device("meta"):
        body = networks.build(network, outputs=2, findings=3).body.bfloat16()
        images = torch.empty(BATCH, 1, network["size"], network["size"], dtype=torch.bfloat16)
    random_layers = RandomLayers(body)
    random_layers.hand_out(random_layers.draw(images, None))
    with FlopCounterMode(display=False) as operations, Traffic() as traffic:
        body(images).sum().backward()
    adam = ADAM_BYTES * sum(weight.numel() for weight in body.parameters())
    return operations.get_total_flops(), traffic.least_bytes + adam, traffic.bytes + adam, traffic.calls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tflops", type=float, default=800, help="in bf16; the default is an H100's")
    parser.add_argument("--terabytes", type=float, default=3.0, help="a second")
    card = parser.parse_args()
    hours = PAPER_RUNS * PAPER_EPOCHS * PAPER_IMAGES / BATCH / 3600  # of a sweep whose steps take a second
    columns = {}
    for architecture in CONFIG["architectures"]:
        flops, least, eager, calls = count(CONFIG["networks"][architecture])
        by_operations, by_bytes = flops / card.tflops / 1e12, least / card.terabytes / 1e12
        projected = max(eager / card.terabytes / 1e12 / SHARE_OF_BANDWIDTH, calls * SECONDS_A_CALL)
        columns[architecture] = {
            "GFLOP a step": flops / 1e9,
            "GB a step, convolutions and Adam only": least / 1e9,
            "GB a step, eager": eager / 1e9,
            "Calls a step, eager": calls,
            "Floor from operations, hours": hours * by_operations,
            "Floor from bytes, hours": hours * by_bytes,
            "Projection for the default settings, hours": hours * projected,
        }
    rows = [[name, *(column[name] for column in columns.values())] for name in columns[architecture]]
    print(tabulate(rows, ["Counted, not timed", *columns], "github", floatfmt=",.2f"), "\n")


if __name__ == "__main__":
    main()
