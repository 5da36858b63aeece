"""Training beside plain PyTorch and the best stock way, with the hours of the paper's sweep projected.

It needs only torch, numpy, pandas, pyarrow, Pillow, PyYAML and tabulate, so it runs on a bare GPU node:
`PYTHONPATH=src python -m benchmarks.training`. Each way runs in a process of its own, with an empty compiler
cache. Start-up is the earlier epochs' excess over the last. It counts once in a sweep, whose runs can
share what is compiled.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import yaml
from PIL import Image
from tabulate import tabulate

from benchmarks import stock_training
from benchmarks.stock_networks import stock_classifier
from benchmarks.timing import wall_seconds
from ruleout.hardware import keep_freed_memory, pick_device
from ruleout.training.learner import Learner, initial_model
from ruleout.training.loop import Examples, fit
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run
from ruleout.training.step import Acceleration
from ruleout.training.store import Store

CONFIG = yaml.safe_load((Path(__file__).parents[1] / "config.yaml").read_bytes())
PAPER_IMAGES, PAPER_EPOCHS, PAPER_RUNS = 143_000, 20, 10
EPOCHS = 3
BATCHES_AN_EPOCH = {"cpu": {"dilated": 40, "densenet201": 2}, "cuda": {"dilated": 200, "densenet201": 30}}


@dataclass(frozen=True)
class Way:
    devices: tuple[str, ...] = ("cpu", "cuda")
    speed: Acceleration | None = None  # a peer has none
    runs: int = 1
    keeps_memory: bool = True  # as the workflow does on a CPU


PLAIN, STOCK = "plain PyTorch", "the best stock way"
FASTEST = Acceleration(compile=True, cuda_graphs=True)
WAYS = {
    PLAIN: Way(keeps_memory=False),
    "plain PyTorch, keeping freed memory": Way(("cpu",)),
    STOCK: Way(),
    "ruleout": Way(speed=Acceleration()),
    "ruleout, without bf16": Way(("cpu",), Acceleration(bf16=False)),
    "ruleout, compiled": Way(speed=Acceleration(compile=True)),
    "ruleout, compiled, CUDA graphs": Way(("cuda",), FASTEST),
    "ruleout, compiled, CUDA graphs, side by side": Way(("cuda",), FASTEST, PAPER_RUNS),
}


def epoch_seconds(name, architecture, count, batch_size, folder):
    """The time of each epoch for one run, on smooth random images."""
    way, device, network = WAYS[name], pick_device(), CONFIG["networks"][architecture]
    torch.backends.cudnn.benchmark = True
    if way.keeps_memory and device.type == "cpu":
        keep_freed_memory()
    training = {**CONFIG["training"], "epochs": EPOCHS, "batch_size": batch_size}
    recipes = [
        Recipe(Run(architecture, "modifier", 0.9 - 0.05 * run), CONFIG["findings"], network, training, {})
        for run in range(way.runs)
    ]
    coarse = np.random.default_rng(0).integers(256, size=(count, 16, 16), dtype=np.uint8)
    images = [Image.fromarray(image).resize((network["size"],) * 2) for image in coarse]
    if way.speed:
        return _our_seconds(recipes, images, way.speed, device, folder)
    model = initial_model(recipes[0])
    stock, targets = stock_classifier(model), torch.rand(count, model.bias.numel()).round()
    if name == STOCK:
        epoch = stock_training.tuned(stock, torch.from_numpy(np.stack(images)), targets, batch_size, device)
    else:
        paths = [folder / f"{number}.jpg" for number in range(count)]
        for image, path in zip(images, paths, strict=True):
            image.save(path, quality=90)
        workers = 0 if device.type == "cpu" else min(os.cpu_count(), 16)
        epoch = stock_training.plain(stock, paths, targets, batch_size, device, workers)
    return [wall_seconds(epoch) for _ in range(EPOCHS)]


def _our_seconds(recipes, images, speed, device, folder):
    count = len(images)
    np.save(folder / "store.npy", np.stack(images))
    places = np.stack([np.zeros(count, int), np.arange(count)], axis=1)
    grades = torch.randint(6, (count, len(recipes[0].findings)))
    parts = [Examples(Store([folder / "store.npy"], places[:n], device), grades[:n]) for n in (count, 1)]
    learners = [Learner(initial_model(r), r, device, folder / r.run.name / "checkpoint.pt") for r in recipes]
    fit(learners, *parts, speed)
    return [epoch["seconds"] for epoch in learners[0].history]


def measure(name, architecture, count, batch_size):
    """Images a second, seconds of start-up, and hours for the sweep."""
    command = [
        sys.executable,
        "-m",
        __spec__.name,
        "--one",
        json.dumps([name, architecture, count, batch_size]),
    ]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "TORCHINDUCTOR_CACHE_DIR": cache}
        *earlier, last = json.loads(subprocess.check_output(command, env=environment))
    rate, start_up = count / last, max(sum(earlier) - len(earlier) * last, 0) * WAYS[name].runs
    return rate, start_up, (start_up + PAPER_RUNS * PAPER_EPOCHS * PAPER_IMAGES / rate) / 3600


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--architectures", nargs="+", default=["dilated", "densenet201"])
    parser.add_argument("--compiled", action="store_true", help="on a CPU, also time the ways that compile")
    parser.add_argument("--one", type=json.loads, help=argparse.SUPPRESS)
    arguments, device = parser.parse_args(), pick_device().type
    if arguments.one:
        with tempfile.TemporaryDirectory() as folder:
            print(json.dumps(epoch_seconds(*arguments.one, Path(folder))))
        return
    names = [name for name, way in WAYS.items() if device in way.devices]
    if device == "cpu" and not arguments.compiled:
        names = [name for name in names if name != STOCK and "compiled" not in name]
    peers = [peer for peer in (PLAIN, STOCK) if peer in names]
    for architecture in arguments.architectures:
        count = arguments.batch_size * BATCHES_AN_EPOCH[device][architecture]
        found = {name: measure(name, architecture, count, arguments.batch_size) for name in names}
        rows = [
            [name, *figures, *(f"{found[peer][-1] / figures[-1]:.1f}×" for peer in peers)]
            for name, figures in found.items()
        ]
        headers = [f"{architecture} on the {device}", "Images a second", "Start-up, s", "Hours for the sweep"]
        print(
            tabulate(rows, headers + [f"To {peer}" for peer in peers], "github", floatfmt=".1f"),
            "\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
