"""Data set adapters. Each is a module with `load(settings, workdir)`, imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruleout.errors import unknown

if TYPE_CHECKING:
    from ruleout.datasets.dataset import Dataset

KINDS = ("simulated", "openi", "mimic", "table")

# The reason in EXCLUDED that a partial download forgives.
FILE_MISSING = "file is missing"


def load(settings: Mapping[str, Any], workdir: Path) -> Dataset:
    """`settings` is the config's `dataset` block with its defaults; `workdir` is private, and persists."""
    if settings["kind"] not in KINDS:
        raise unknown("kind of data set", settings["kind"], KINDS)
    return import_module(f"{__name__}.{settings['kind']}").load(settings, workdir)
