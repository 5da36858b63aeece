"""The memory, time and GPU that a job asks for. They follow its input's size, and double on each retry."""

import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ruleout.study.plan import Study

Resources = dict[str, Any]

_BASE_MB, _BASE_MINUTES = 1500, 15
# Cautious training rates, as `work` a second. They only size the request for time.
_GPU_RATE, _CPU_RATE_PER_THREAD = 5e9, 3e7
_LEAST_SECONDS_PER_IMAGE = 0.0005  # a small network waits for launches, not for arithmetic
_BYTES_PER_WORK = 11


def fixed(mem_mb: int, minutes: int) -> Resources:
    return {"mem_mb": _growing(lambda *_: mem_mb), "runtime": _growing(lambda *_: minutes)}


def by_rows(table: str, kb: float, seconds: float) -> Resources:
    """So much for each row of the named input."""
    return {
        "mem_mb": _growing(lambda _, input: _BASE_MB + _rows(input[table]) * kb / 1000),
        "runtime": _growing(lambda _, input: _BASE_MINUTES + _rows(input[table]) * seconds / 60),
    }


def network(study: Study, workflow: Any, training: bool) -> Resources:
    """For a job that trains a network, or only runs the images through it."""
    compute, settings = study.settings["compute"], study.settings["training"]

    def on_cluster() -> bool:
        return workflow.non_local_exec or workflow.remote_exec

    def gpu(wildcards: Any) -> int:
        return int(compute["device"] == "cuda" or (compute["device"] == "auto" and on_cluster()))

    def images(input: Any) -> float:
        return _rows(input.cohort) / study.settings["cohort"]["folds"] if training else _rows(input.manifest)

    def memory(wildcards: Any, input: Any) -> float:
        batch = settings["batch_size"] if training and not gpu(wildcards) else 0
        activations = _BYTES_PER_WORK * batch * work(study.networks[wildcards.architecture]) / 1e6
        needed = _BASE_MB + 4500 * gpu(wildcards) + 1500 * (not training) + activations + images(input) / 200
        return needed if on_cluster() else min(needed, _machine_mb())

    def minutes(wildcards: Any, input: Any) -> float:
        passes = images(input) * (settings["epochs"] if training else 0.3)
        rate = _GPU_RATE if gpu(wildcards) else _CPU_RATE_PER_THREAD * compute["threads"]
        seconds = max(work(study.networks[wildcards.architecture]) / rate, _LEAST_SECONDS_PER_IMAGE)
        return _BASE_MINUTES + passes * seconds / 60

    partition = {"slurm_partition": compute["gpu_partition"]} if compute["gpu_partition"] else {}
    runtime = _growing(minutes, most=60 * compute["max_hours"])
    return {"gpu": gpu, "mem_mb": _growing(memory), "runtime": runtime, **partition}


def work(network: Mapping[str, Any]) -> float:
    """The values that enter the network's layers for one image: a rough measure of both time and memory."""
    area = (network["size"] / 4) ** 2
    if network["kind"] == "frozen":
        return 6000 * area
    channels = network["stem"]
    total = 4 * area * channels
    for stage, count in enumerate(network["blocks"]):
        if network["kind"] == "dilated":
            total += area * count * network["widths"][stage] * 2
        else:
            total += area * count * (channels + network["growth"] * (count / 2 + 4))
            channels = (channels + count * network["growth"]) / 2
        area /= 4
    return total


def limit_local_memory(workflow: Any) -> None:
    """Keep the jobs that run at once within this machine's memory, unless the user has given a total."""
    if workflow.local_exec and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", _machine_mb())


def _machine_mb() -> int:
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 10**6


def _growing(first: Callable[[Any, Any], float], most: float = math.inf) -> Callable[..., int]:
    return lambda wildcards, input, attempt: math.ceil(
        min(first(wildcards, input) * 2 ** (attempt - 1), most)
    )


def _rows(table: str) -> int:
    """Snakemake asks again once a missing input has been made."""
    if not Path(table).exists():
        raise FileNotFoundError(2, "not made yet", str(table))
    import pyarrow.parquet as pq  # too slow an import for every dry run

    return pq.read_metadata(table).num_rows
