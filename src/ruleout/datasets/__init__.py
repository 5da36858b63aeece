"""Data set adapters. Each is a module with `load(settings, workdir)`, imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruleout.datasets.folders import top_of
from ruleout.datasets.mimic_layout import survey
from ruleout.errors import unknown

if TYPE_CHECKING:
    from ruleout.datasets.dataset import Dataset

KINDS = ("simulated", "openi", "mimic", "table")
_PATH_KEYS = ("path", "reports", "images", "image_root", "tables", "gold")

# The reason in EXCLUDED that a partial download forgives.
FILE_MISSING = "file is missing"


def load(settings: Mapping[str, Any], workdir: Path) -> Dataset:
    """`settings` is the config's `dataset` block with its defaults; `workdir` is private, and persists."""
    if settings["kind"] not in KINDS:
        raise unknown("kind of data set", settings["kind"], KINDS)
    return import_module(f"{__name__}.{settings['kind']}").load(settings, Path(workdir))


def sources(settings: Mapping[str, Any]) -> list[Path]:
    """The files and folders whose change should make a study read the data set again.

    Folders are looked into only so far as takes milliseconds: a change deep in a large tree goes unseen.
    """
    given = [Path(settings[key]) for key in _PATH_KEYS if settings.get(key)]
    if settings["kind"] == "mimic":
        layout = survey(given)
        return sorted({*given, *layout.files.values(), *layout.groups})
    return sorted({found for path in given for found in top_of(path)})
