"""Runs every comparison with a peer, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = {
    "labelling": ["--medspacy", ".venv-medspacy/bin/python"],
    "packing": [],
    "reading": [],
    "bootstrap": [],
    "training": [],
    "floor": [],
    "certainty": [],
}

for name, arguments in BENCHMARKS.items():
    print(f"## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
