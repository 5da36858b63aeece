"""Fetching Open-i from its publisher: the only part of the data sets that uses the network."""

import shutil
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tqdm import tqdm

from ruleout.errors import RuleoutError

REPORTS_ARCHIVE = "NLMCXR_reports.tgz"
IMAGE_ARCHIVES = {"png": "NLMCXR_png.tgz", "dicom": "NLMCXR_dcm.tgz"}
_TIMEOUT_SECONDS = 60


def download_openi(url: str, folder: Path, image_format: str) -> None:
    """Fetch those archives that `folder` lacks. It can then be the data set's `path`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in REPORTS_ARCHIVE, IMAGE_ARCHIVES[image_format]:
        if (folder / name).exists():
            continue
        try:
            _fetch(f"{url.rstrip('/')}/{name}", folder / name)
        except (OSError, HTTPException, ValueError) as error:
            raise RuleoutError(
                f"{name} could not be downloaded from {url} ({error}). Run again to resume, "
                "or fetch the archives yourself and name their folder in dataset.path."
            ) from None


def _fetch(url: str, target: Path) -> None:
    """Resumes what an earlier attempt left, if the server allows."""
    partial = target.with_name(f".{target.name}.partial")
    have = partial.stat().st_size if partial.exists() else 0
    try:
        response = urlopen(
            Request(url, headers={"Range": f"bytes={have}-"} if have else {}), timeout=_TIMEOUT_SECONDS
        )
    except HTTPError as error:
        if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            partial.unlink()
        raise
    have = have if response.status == HTTPStatus.PARTIAL_CONTENT else 0
    length = response.headers["Content-Length"]
    total = have + int(length) if length else None
    progress = tqdm.wrapattr(response, "read", total=total, initial=have, desc=target.name, disable=None)
    with response, progress as source, partial.open("ab" if have else "wb") as file:
        shutil.copyfileobj(source, file)
    if total not in (None, partial.stat().st_size):
        raise OSError("the connection ended early")
    with partial.open("rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    if not is_gzip:
        partial.unlink()
        raise OSError("the answer was not an archive")
    partial.replace(target)
