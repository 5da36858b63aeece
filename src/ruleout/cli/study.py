"""`ruleout study`: Snakemake on the packaged workflow, in the current folder."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, Namespace
from pathlib import Path

from ruleout.study.config import workflow_root

_CHOOSES_CORES = ("-c", "-j", "--cores", "--jobs", "--profile", "--executor", "-e")


def configure(parser: ArgumentParser) -> None:
    parser.prefix_chars = "\0"  # every option is Snakemake's, --help included
    parser.add_argument("snakemake", nargs=REMAINDER)


def run(arguments: Namespace) -> None:
    root = workflow_root()
    given = list(arguments.snakemake)
    if not Path("slurm").exists():  # the packaged profile, unless the user has one here
        profile = str(root / "workflow/profiles/slurm")
        for place, word in enumerate(given):
            if word == "--profile=slurm":
                given[place] = f"--profile={profile}"
            elif given[place - 1 : place + 1] == ["--profile", "slurm"]:
                given[place] = profile
    cores = [] if any(word.startswith(_CHOOSES_CORES) for word in given) else ["--cores=all"]
    os.execv(
        sys.executable,
        [sys.executable, "-m", "snakemake", f"--snakefile={root / 'Snakefile'}", *given, *cores],
    )
