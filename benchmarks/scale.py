"""The workflow on generated trees in MIMIC-CXR's layout, at a tenth of its size and at the whole."""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import yaml
from tabulate import tabulate

from benchmarks.mimic_tree import REPORTS, write_tree

STAGES = ["dataset", "label", "pack", "cohort"]
TRAINED = "results/scale/private/predictions/tiny/baseline/seed0-fold0-ignore.parquet"
# A very small network on the paper's 128 pixels: what is measured is the store, not the arithmetic.
CONFIG = {
    "study": "scale",
    "architectures": ["tiny"],
    "networks": {"tiny": {"kind": "dilated", "stem": 4, "widths": [8], "blocks": [1]}},
    "images": {"sizes": [128]},
    "training": {"epochs": 1},
    "compute": {"threads": 1, "device": "cpu"},
}


def measure(folder, *arguments):
    """Wall seconds, CPU seconds, and the peak of any one job's anonymous memory in GB."""
    command = [
        sys.executable,
        "-m",
        "ruleout",
        "study",
        *arguments,
        "--cores=2",
        "--configfile",
        "scale.yaml",
    ]
    before, start, peak = os.times(), time.perf_counter(), 0
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for memory in (child.memory_info() for child in process.children(recursive=True)):
                peak = max(peak, memory.rss - memory.shared)
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed in {folder}")
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return time.perf_counter() - start, cpu, peak / 1e9


def measure_tree(tree, folder):
    (folder / "scale.yaml").write_text(
        yaml.safe_dump({**CONFIG, "dataset": {"kind": "mimic", "path": str(tree)}})
    )
    steps = {
        "dry run": ["--dry-run"],
        **{stage: ["--until", stage] for stage in STAGES},
        "one epoch": [TRAINED],
    }
    return {name: measure(folder, *arguments) for name, arguments in steps.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", nargs=2, type=Path, help="made earlier by benchmarks.mimic_tree")
    trees, measured = parser.parse_args().trees, []
    for number, share in enumerate([0.1, 1]):
        with tempfile.TemporaryDirectory() as folder:
            tree = trees[number] if trees else Path(folder, "tree")
            if not trees:
                write_tree(tree, round(share * REPORTS))
            measured.append(measure_tree(tree, Path(folder)))
    rows = [(step, *measured[0][step], *measured[1][step]) for step in measured[0]]
    headers = [f"{size}, {unit}" for size in ("Tenth", "Whole") for unit in ("s", "CPU s", "GB")]
    print(tabulate(rows, ["Step", *headers], "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
