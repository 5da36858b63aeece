"""Clocks and the table that every benchmark prints."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass

from tabulate import tabulate


@dataclass(frozen=True)
class Comparison:
    work: str
    peer: str
    peer_seconds: float
    our_seconds: float


def cpu_seconds(work: Callable[[], object]) -> float:
    """Processor time of this process and the children that `work` waits for: other load hardly moves it."""

    def spent() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    start = spent()
    work()
    return spent() - start


def wall_seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def print_ratios(comparisons: list[Comparison]) -> None:
    rows = [
        (c.work, c.peer, c.peer_seconds, c.our_seconds, f"{c.peer_seconds / c.our_seconds:.1f}×")
        for c in comparisons
    ]
    print(tabulate(rows, ["Work", "Peer", "Peer, s", "ruleout, s", "Ratio"], "github", floatfmt=".2f"), "\n")
