"""Runs every comparison with a peer, each in a process of its own."""

import subprocess
import sys

for name in "labelling", "packing", "data", "bootstrap", "training", "certainty":
    print(f"## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
