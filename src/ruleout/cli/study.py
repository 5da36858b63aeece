"""`ruleout study`: Snakemake on the packaged workflow, in the current folder."""

import os
from argparse import REMAINDER, ArgumentParser, Namespace
from pathlib import Path

from ruleout.study.config import workflow_root
from ruleout.study.launch import snakemake_command

_CHOOSES_CORES = ("-c", "-j", "-e", "--cores", "--jobs", "--executor", "--profile")


def configure(parser: ArgumentParser) -> None:
    parser.prefix_chars = "\0"  # every option is Snakemake's
    parser.add_argument("snakemake", nargs=REMAINDER, help="Snakemake's arguments; see `snakemake --help`")


def run(arguments: Namespace) -> None:
    given = _with_packaged_profile(arguments.snakemake)
    cores = [] if any(word.startswith(_CHOOSES_CORES) for word in given) else ["--cores=all"]
    command = [*snakemake_command(), *cores, *given]
    os.execv(command[0], command)


def _with_packaged_profile(words: list[str]) -> list[str]:
    """`--profile slurm` means the workflow's own, unless this folder has one of that name."""
    if Path("slurm").exists():
        return words
    profile = workflow_root() / "workflow/profiles/slurm"
    replacements = {("--profile", "slurm"): str(profile)}
    return [
        f"--profile={profile}" if word == "--profile=slurm" else replacements.get((before, word), word)
        for before, word in zip(["", *words], words, strict=False)
    ]
