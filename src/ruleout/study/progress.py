"""Progress bars for jobs that may share a terminal."""

import sys
from collections.abc import Iterable

from tqdm import tqdm


def bar(items: Iterable, title: str, total: int | None = None) -> Iterable:
    """In a file, such as a Slurm log, it shows only once the work has taken a while."""
    pause = 0.5 if sys.stderr.isatty() else 30
    return tqdm(items, title, total, leave=False, mininterval=pause, delay=pause, dynamic_ncols=True)
