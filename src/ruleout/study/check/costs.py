"""The disk and hours that a study needs. Hours are projected from a few steps timed on this machine."""

import shutil
import time
from collections.abc import Callable

import torch

from ruleout.cohort.splits import TEST_SHARE, VALIDATION_SHARE
from ruleout.hardware import pick_device
from ruleout.study.plan import Study
from ruleout.study.runs import recipes
from ruleout.training.learner import initial_model
from ruleout.training.networks.classifier import to_body_input
from ruleout.training.networks.random_layers import RandomLayers
from ruleout.training.run import Run
from ruleout.training.step import Acceleration, make_step

_TIMED_BATCH_ON_CPU = 8
_FROZEN_BYTES = {"image": 20_000, "run": 600_000, "backbone": 700_000_000}  # those of a ViT-B


def disk(study: Study, images: int) -> str:
    store, models = images * sum(size * size for size in study.sizes), 0
    for architecture in study.networks:
        runs = study.runs_of(architecture)
        if study.is_frozen(architecture):
            store += images * _FROZEN_BYTES["image"]
            models += _FROZEN_BYTES["backbone"] + len(runs) * _FROZEN_BYTES["run"]
        else:
            model = initial_model(*recipes(study.training(runs[:1])))
            models += (len(runs) + 4) * sum(
                p.nbytes for p in model.parameters()
            )  # a checkpoint is four models
    free = shutil.disk_usage(study.private).free
    return f"Disk: {_size(store)} of images and {_size(models)} of models; {_size(free)} are free."


def hours(study: Study, images: int, pending: list[Run]) -> list[str]:
    compute = study.settings["compute"]
    device = pick_device("cpu" if compute["device"] == "cpu" else "auto")
    torch.set_num_threads(1)  # several threads time badly on a busy machine
    where = torch.cuda.get_device_name() if device.type == "cuda" else "one CPU core of this machine"
    lines = []
    for architecture in dict.fromkeys(run.architecture for run in pending):
        runs = [run for run in pending if run.architecture == architecture]
        if study.is_frozen(architecture):
            lines.append(f"{architecture}: {_feature_hours(study, architecture, images, device, where)}")
            continue
        passes = images * (1 - TEST_SHARE - VALIDATION_SHARE) * study.settings["training"]["epochs"]
        each = passes * _training_seconds_per_image(study, runs[0], device) / 3600
        lines.append(
            f"{architecture}: {len(runs)} × {_duration(each)} = {_duration(len(runs) * each)} on {where}."
        )
    return lines


def _training_seconds_per_image(study: Study, run: Run, device: torch.device) -> float:
    (recipe,) = recipes(study.training([run]))
    count = recipe.training["batch_size"] if device.type == "cuda" else _TIMED_BATCH_ON_CPU
    size, grades = recipe.network["size"], torch.zeros(count, len(recipe.findings), device=device)
    model = initial_model(recipe).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    step = make_step(model, optimiser, recipe, grades, Acceleration(study.settings["compute"]["bf16"]))
    images = to_body_input(torch.rand(count, 1, size, size, device=device))
    draws = RandomLayers(model).draw(images, torch.Generator(device))
    rows, noise = torch.arange(count, device=device), grades.unsqueeze(1)
    return _seconds(lambda: step(images, rows, noise, *draws).item()) / count


def _feature_hours(study: Study, architecture: str, images: int, device: torch.device, where: str) -> str:
    network, folder = study.networks[architecture], study.weights(architecture)["weights"]
    if not folder.exists():
        return "one pass over the images, which can be timed once the backbone has been downloaded."
    from ruleout.training.backbone import Backbone  # transformers is slow to import

    backbone = Backbone.on(device, folder, network["layers"], study.settings["compute"]["bf16"])
    batch = torch.rand(2 if device.type == "cpu" else 64, 1, network["size"], network["size"], device=device)
    seconds = _seconds(lambda: backbone(batch).cpu()) / len(batch)
    return f"{_duration(images * seconds / 3600)} for the features on {where}, unless they exist already."


def _seconds(work: Callable[[], object]) -> float:
    work()  # the first call sets up kernels
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _size(count: int) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def _duration(hours: float) -> str:
    return f"{hours:,.1f} h" if hours >= 1 else f"{60 * hours:.1f} min"
