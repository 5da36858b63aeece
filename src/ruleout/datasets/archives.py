"""The files of a folder, a zip or a tar archive, behind one interface and within limits."""

import gzip
import json
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, cast

from ruleout.datasets.folders import is_clutter, walk
from ruleout.errors import RuleoutError
from ruleout.files import write_text
from ruleout.tables.expansion import check_expansion
from ruleout.tables.read import naming

_ENTRY_BYTES = 4096  # what even an empty file takes on a disk
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, EOFError, zlib.error, NotImplementedError)


@dataclass(frozen=True)
class Member:
    name: str  # relative, with forward slashes
    open: Callable[[], IO[bytes]]  # in an archive, valid until the next member is asked for


def file_opener(path: Path | str) -> Callable[[], IO[bytes]]:
    return lambda: open(path, "rb")  # noqa: PTH123


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".zip", ".tar", ".tgz", ".tar.gz")) and not path.is_dir()


def members(path: Path) -> Iterator[Member]:
    """The plain files of a folder or an archive. Read them inside `refusing_damage`."""
    if path.is_dir():
        start = len(str(path).rstrip("/")) + 1
        for entry in walk(path):
            yield Member(entry.path[start:], file_opener(entry.path))
        return
    packed, expanded = path.stat().st_size, 0
    listing = _zip_members(path) if path.suffix.lower() == ".zip" else _tar_members(path)
    for count, (name, size, opener) in enumerate(listing, 1):
        expanded += size + _ENTRY_BYTES
        check_expansion(packed, expanded)
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if ".." in parts or PureWindowsPath(name).anchor:
            raise RuleoutError(f"Entry {count} of the archive points outside its folder.")
        if opener and parts and not any(map(is_clutter, parts)):
            yield Member("/".join(parts), opener)


@contextmanager
def refusing_damage(archive: Path) -> Iterator[None]:
    """Errors name the archive, and never a file in it."""
    with naming(archive):
        try:
            yield
        except _DAMAGE:
            raise RuleoutError("The archive is damaged or cut short. Fetch it again.") from None
        except OSError as error:
            raise RuleoutError(f"{error.strerror}.") from None


def unpack(archive: Path, folder: Path) -> Path:
    """Fill `folder`, which is ours to empty, from the archive, unless that is already done."""
    status = archive.stat()
    stamp, stamp_file = json.dumps([status.st_size, status.st_mtime_ns]), folder / ".unpacked"
    if stamp_file.exists() and stamp_file.read_text() == stamp:
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    with refusing_damage(archive):
        for member in members(archive):
            target = folder / member.name
            target.parent.mkdir(parents=True, exist_ok=True)
            with member.open() as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
    write_text(stamp_file, stamp)
    return folder


_Listing = Iterator[tuple[str, int, Callable[[], IO[bytes]] | None]]


def _zip_members(path: Path) -> _Listing:
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            if info.flag_bits & 1:
                raise RuleoutError("The archive is locked by a password. Unpack it first.")
            yield info.filename, info.file_size, None if info.is_dir() else partial(archive.open, info)


def _tar_members(path: Path) -> _Listing:
    with tarfile.open(path, errors="replace") as archive:
        for info in archive:
            opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
            yield info.name, info.size, opener if info.isfile() else None
