"""Where the parts of MIMIC-CXR lie below the folders that the user names. The Snakefile calls it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ruleout.datasets.folders import is_clutter

_FILES = {
    "metadata": r"mimic-cxr-.*metadata\.csv(\.gz)?",
    "split": r"mimic-cxr-.*split\.csv(\.gz)?",
    "chexpert": r"mimic-cxr-.*chexpert\.csv(\.gz)?",
    "negbio": r"mimic-cxr-.*negbio\.csv(\.gz)?",
    "gold": r"mimic-cxr-.*test-set-labeled\.csv(\.gz)?",
    "records": r"cxr-record-list\.csv(\.gz)?",
    "reports": r"mimic-cxr-reports\.zip",
}
_FILE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _FILES.items()))
_DEPTH = 5  # wget leaves physionet.org/files/<project>/<version>/files/p10
_ENTRIES = 500  # a folder with more is one of images, or of patients


@dataclass
class Layout:
    files: dict[str, Path] = field(default_factory=dict)  # by the keys of _FILES; the first found of each
    groups: list[Path] = field(default_factory=list)  # p10 to p19


def survey(roots: Iterable[Path]) -> Layout:
    layout = Layout()
    for root in roots:
        _survey(root, _DEPTH, layout)
    return layout


def _survey(folder: Path, depth: int, layout: Layout) -> None:
    if not folder.is_dir():
        return
    with os.scandir(folder) as listing:
        entries = sorted(
            islice(listing, _ENTRIES), key=lambda entry: entry.name, reverse=True
        )  # newest version first
    for entry in entries:
        if match := _FILE.fullmatch(entry.name):
            layout.files.setdefault(str(match.lastgroup), Path(entry.path))
        elif re.fullmatch(r"p\d\d", entry.name):
            layout.groups.append(Path(entry.path))
        elif (
            depth
            and entry.is_dir()
            and not is_clutter(entry.name)
            and not re.fullmatch(r"[ps]\d+", entry.name)
        ):
            _survey(Path(entry.path), depth - 1, layout)
