"""Listing users' folders."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from pathlib import Path

from ruleout.errors import RuleoutError

PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
DICOM = (".dcm", ".dicom", ".dcm.gz")
_UNDECODED = re.compile("[\udc80-\udcff]")
_WATCHED = 300
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "lost+found", "$RECYCLE.BIN", "System Volume Information"}


def is_clutter(name: str) -> bool:
    """What operating systems and editors leave in folders and archives."""
    return name.startswith((".", "~$")) or name in _CLUTTER


def walk(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    """The files below `folder`, in a fixed order. Links are followed, but none twice."""
    pending = [os.fspath(folder)]
    followed: set[Path] = set()
    while pending:
        below = []
        for entry in _listing(pending.pop()):
            if not entry.is_dir():
                yield entry
            elif not entry.is_symlink() or _is_new(entry, followed):
                below.append(entry.path)
        pending += reversed(below)


def _listing(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_clutter(entry.name)]
    except OSError as error:  # its message would name a patient's folder
        raise RuleoutError(f"A folder of the data set cannot be listed: {error.strerror}.") from None
    if _UNDECODED.search("".join(entry.name for entry in entries)):
        raise RuleoutError("A file of the data set has a name that is not UTF-8. Rename it, as with convmv.")
    return sorted(entries, key=attrgetter("name"))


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
