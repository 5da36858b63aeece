"""Whether the quick ways to train move the test AUC by more than a change of seed does.

It runs one study in each way, with several seeds. The study is the demo, unless config files say otherwise.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import pandas as pd
import yaml
from tabulate import tabulate

from ruleout.study.launch import snakemake_command

PLAIN = "fp32, eager"
WAYS = {
    PLAIN: {"bf16": False},
    "bf16": {},
    "bf16, compiled, side by side": {"compile": True, "cuda_graphs": True, "side_by_side": 10},
}


def mean_aucs(files, seeds, compute):
    """For each architecture and seed, over the outputs of the baseline and of µ = 0.9."""
    settings = {"study": "fidelity", "methods": ["baseline", "modifier"], "mu": [0.9], "seeds": seeds}
    table = "results/fidelity/tables/auc.parquet"
    with tempfile.TemporaryDirectory() as folder:
        last = Path(folder, "way.yaml")
        last.write_text(yaml.safe_dump({**settings, "compute": compute}))
        options = ["--cores", "all", "--quiet", "all", "--configfile", *map(Path.absolute, files), last]
        subprocess.run([*snakemake_command(), table, *options], cwd=folder, check=True)
        aucs = pd.read_parquet(Path(folder, table))
    return aucs[aucs["split"] == "test"].groupby(["architecture", "seed"])["auc"].mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="config files, with absolute paths in them")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    seeds = list(range(arguments.seeds))
    aucs = pd.DataFrame({way: mean_aucs(arguments.files, seeds, compute) for way, compute in WAYS.items()})
    rows = []
    for architecture, by_seed in aucs.groupby("architecture"):
        for way, found in by_seed.items():
            change = found - by_seed[PLAIN]
            rows.append([architecture, way, found.mean(), found.std(), change.mean(), change.abs().max()])
    headers = ["Architecture", "Way", "Mean AUC", "SD of seeds", "Mean change", "Largest change of one seed"]
    print(tabulate(rows, headers, "github", floatfmt=".4f"))


if __name__ == "__main__":
    main()
