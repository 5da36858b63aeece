"""Giving a job its device, and its data close at hand."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from ruleout.errors import RuleoutError
from ruleout.hardware import keep_freed_memory, pick_device
from ruleout.study.job import Job


@contextmanager
def device_for(job: Job) -> Iterator[torch.device]:
    """Slurm shows a job only its own GPU. On a workstation the job waits for a free one, and holds it."""
    torch.set_num_threads(job.threads)
    wanted = job.how["device"]
    device = pick_device("cuda" if job.gpus and wanted == "auto" else wanted)
    if device.type == "cpu":
        keep_freed_memory()
        yield device
        return
    cards = [str(torch.cuda.get_device_properties(index).uuid) for index in range(torch.cuda.device_count())]
    with free_card(cards, job.how["jobs_per_gpu"], Path(tempfile.gettempdir())) as index:
        torch.cuda.set_device(index)
        torch.backends.cudnn.benchmark = True
        yield torch.device("cuda", index)


@contextmanager
def free_card(cards: list[str], jobs_per_card: int, folder: Path) -> Iterator[int]:
    """The index of a card with a free place. The lock ends with the process, however that ends."""
    places = [(place, index) for place in range(jobs_per_card) for index in range(len(cards))]
    for place, index in cycle(places):
        lock = FileLock(folder / f"ruleout-{os.getuid()}-{cards[index]}-{place}.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            time.sleep(0.05)
            continue
        with held:
            yield index
        return


@contextmanager
def nearby(shards: list[Path], scratch: str | None) -> Iterator[list[Path]]:
    """The shards, or copies in a closed folder under `scratch` that last as long as the block."""
    if scratch is None:
        yield shards
        return
    root = Path(os.path.expandvars(scratch))
    if not root.is_dir():
        raise RuleoutError(f"Config key 'compute.scratch': this node has no folder {root}.")
    with tempfile.TemporaryDirectory(prefix="ruleout-", dir=root) as folder:
        yield [Path(shutil.copy(shard, folder)) for shard in shards]
