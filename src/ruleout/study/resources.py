"""The memory, time and GPU that a job asks for. They follow its input's size, and double on each retry."""

import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ruleout.study.plan import Study

Resources = dict[str, Any]

_BASE_MB, _BASE_MINUTES = 1500, 15
_GPU_MB, _BACKBONE_MB, _FURTHER_RUN_MB = 4500, 1500, 400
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


def network(study: Study, workflow: Any, trained: Callable[[Any], int]) -> Resources:
    """For a job that trains so many runs of a network, or with none only passes the images through it."""
    compute, settings = study.settings["compute"], study.settings["training"]

    def images(wildcards: Any, input: Any) -> float:
        folds = study.settings["cohort"]["folds"]
        return _rows(input.cohort) / folds if trained(wildcards) else _rows(input.manifest)

    def memory(wildcards: Any, input: Any) -> float:
        gpu, together = _asks_for_gpu(compute, workflow), min(trained(wildcards), compute["side_by_side"])
        needed = _BASE_MB + _GPU_MB * gpu + _BACKBONE_MB * (not together) + images(wildcards, input) / 200
        if together and not gpu:
            batch = settings["batch_size"] * work(study.networks[wildcards.architecture])
            needed += _BYTES_PER_WORK * batch / 1e6 + _FURTHER_RUN_MB * (together - 1)
        return needed if _on_cluster(workflow) else min(needed, _machine_mb())

    def minutes(wildcards: Any, input: Any) -> float:
        passes = images(wildcards, input) * (settings["epochs"] * trained(wildcards) or 0.3)
        rate = _GPU_RATE if _asks_for_gpu(compute, workflow) else _CPU_RATE_PER_THREAD * compute["threads"]
        seconds = max(work(study.networks[wildcards.architecture]) / rate, _LEAST_SECONDS_PER_IMAGE)
        return _BASE_MINUTES + passes * seconds / 60

    runtime = _growing(minutes, most=60 * compute["max_hours"])
    return {**device(compute, workflow), "mem_mb": _growing(memory), "runtime": runtime}


def device(compute: Mapping[str, Any], workflow: Any) -> Resources:
    """A GPU and its partition, where `compute` calls for one."""
    wanted = compute["gpu_partition"] and compute["device"] != "cpu"
    partition = {"slurm_partition": compute["gpu_partition"]} if wanted else {}
    return {"gpu": lambda wildcards: int(_asks_for_gpu(compute, workflow)), **partition}


def _asks_for_gpu(compute: Mapping[str, Any], workflow: Any) -> bool:
    return compute["device"] == "cuda" or (compute["device"] == "auto" and _on_cluster(workflow))


def _on_cluster(workflow: Any) -> bool:
    return workflow.non_local_exec or workflow.remote_exec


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
