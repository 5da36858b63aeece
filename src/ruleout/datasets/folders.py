"""Listing users' folders."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
DICOM = (".dcm", ".dicom", ".dcm.gz")
_WATCHED = 300
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


def is_clutter(name: str) -> bool:
    """What operating systems and editors leave in folders and archives."""
    return name.startswith((".", "~$")) or name in _CLUTTER


def walk(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    """The files below `folder`, in a fixed order. Links are followed, but none twice."""
    pending = [os.fspath(folder)]
    followed: set[Path] = set()
    while pending:
        with os.scandir(pending.pop()) as listing:
            entries = sorted((entry for entry in listing if not is_clutter(entry.name)), key=lambda e: e.name)
        below = []
        for entry in entries:
            if not entry.is_dir():
                yield entry
            elif not entry.is_symlink() or _is_new(entry, followed):
                below.append(entry.path)
        pending += reversed(below)


def top_of(path: Path) -> list[Path]:
    """`path`, and what lies in it, level by level, for as long as the levels are small."""
    found, level = [path], [path]
    while level:
        level = list(islice((child for folder in level for child in _children(folder)), _WATCHED + 1))
        if len(found) + len(level) > _WATCHED:
            break
        found += level
    return found


def _children(folder: Path) -> Iterator[Path]:
    """Not `results`: a study may run in its data's folder, and must not watch its own output."""
    if folder.is_dir():
        with os.scandir(folder) as listing:
            for entry in listing:
                if (
                    not is_clutter(entry.name)
                    and entry.name != "results"
                    and (entry.is_file() or entry.is_dir())
                ):
                    yield Path(entry.path)


def _is_new(link: os.DirEntry[str], followed: set[Path]) -> bool:
    target = Path(link.path).resolve()
    new = target not in followed and not Path(link.path).parent.resolve().is_relative_to(target)
    followed.add(target)
    return new
