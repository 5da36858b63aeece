"""Training beside plain PyTorch and, on a GPU, beside the best stock way.

It needs only torch, numpy, pandas, pyarrow, Pillow, PyYAML and tabulate, so it runs on a bare GPU node:
`PYTHONPATH=src python -m benchmarks.training`. Each way runs in a process of its own, with an empty compiler
cache. Start-up is the first epoch's excess over the second.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
import yaml
from PIL import Image
from tabulate import tabulate

from benchmarks import plain_torch
from ruleout.hardware import pick_device
from ruleout.training.loop import Examples, fit, initial_model
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run
from ruleout.training.step import Acceleration
from ruleout.training.store import Store

CONFIG = yaml.safe_load((Path(__file__).parents[1] / "config.yaml").read_bytes())
PAPER_IMAGES, PAPER_EPOCHS, PAPER_RUNS = 143_000, 20, 10
PLAIN = "plain PyTorch"
WAYS = {
    "cpu": {"ruleout": Acceleration(), "ruleout, fp32": Acceleration(bf16=False)},
    "cuda": {
        "ruleout": Acceleration(),
        "ruleout, CUDA graphs": Acceleration(cuda_graphs=True),
        "ruleout, compiled, CUDA graphs (the best stock way)": Acceleration(compile=True, cuda_graphs=True),
    },
}
BATCHES_AN_EPOCH = {"cpu": {"dilated": 12, "densenet201": 1}, "cuda": {"dilated": 200, "densenet201": 50}}


def epoch_seconds(architecture, way, batch_size, folder):
    """The times of two epochs, on smooth random images."""
    device, network = pick_device(), CONFIG["networks"][architecture]
    torch.backends.cudnn.benchmark = True
    count = batch_size * BATCHES_AN_EPOCH[device.type][architecture]
    training = {**CONFIG["training"], "epochs": 2, "batch_size": batch_size}
    recipe = Recipe(Run(architecture, "modifier", 0.9), CONFIG["findings"], network, training, {})
    coarse = np.random.default_rng(0).integers(256, size=(count, 16, 16), dtype=np.uint8)
    images = [Image.fromarray(image).resize((network["size"],) * 2) for image in coarse]
    if way == PLAIN:
        paths = [folder / f"{number}.jpg" for number in range(count)]
        for image, path in zip(images, paths, strict=True):
            image.save(path, quality=90)
        workers = 0 if device.type == "cpu" else min(os.cpu_count(), 16)
        epochs = plain_torch.train(
            initial_model(recipe), paths, torch.rand(count, 6).round(), batch_size, device, workers
        )
        marks = [time.perf_counter() for _ in zip(range(3), epochs, strict=False)]
        return np.diff(marks).tolist()
    np.save(folder / "store.npy", np.stack(images))
    places = np.stack([np.zeros(count, int), np.arange(count)], axis=1)
    grades = torch.randint(6, (count, 3))
    parts = [Examples(Store([folder / "store.npy"], places[:n], device), grades[:n]) for n in (count, 1)]
    history = fit(initial_model(recipe), recipe, *parts, folder / "checkpoint.pt", WAYS[device.type][way])
    return [epoch["seconds"] for epoch in history]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch-size", type=int, default=64)
    parser.add_argument("--architectures", nargs="+", default=["dilated", "densenet201"])
    parser.add_argument("--way", help=argparse.SUPPRESS)
    arguments, device = parser.parse_args(), pick_device().type
    if arguments.way:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TORCHINDUCTOR_CACHE_DIR"] = folder
            print(
                json.dumps(
                    epoch_seconds(*arguments.architectures, arguments.way, arguments.batch_size, Path(folder))
                )
            )
        return
    rows = []
    for architecture in arguments.architectures:
        images, hours = arguments.batch_size * BATCHES_AN_EPOCH[device][architecture], {}
        for way in [PLAIN, *WAYS[device]]:
            command = [
                sys.executable,
                "-m",
                __spec__.name,
                *sys.argv[1:],
                "--architectures",
                architecture,
                "--way",
                way,
            ]
            pages = {"THP_MEM_ALLOC_ENABLE": "0" if way == PLAIN else "1"}  # as the workflow sets it
            first, second = json.loads(subprocess.check_output(command, env={**os.environ, **pages}))
            start_up = max(first - second, 0)
            hours[way] = PAPER_RUNS * (start_up + PAPER_EPOCHS * PAPER_IMAGES * second / images) / 3600
            rows.append(
                (
                    architecture,
                    way,
                    images / second,
                    start_up,
                    hours[way],
                    f"{hours[PLAIN] / hours[way]:.1f}×",
                )
            )
    headers = [f"On the {device}", "Way", "Images a second", "Start-up, s", "Hours for the sweep", "Ratio"]
    print(tabulate(rows, headers, "github", floatfmt=".1f"), "\n")


if __name__ == "__main__":
    main()
