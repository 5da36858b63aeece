"""Folders of trained models, which no rerun may destroy."""

import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ruleout.errors import RuleoutError
from ruleout.files import write_text

FORMAT_VERSION = 1


def digest(value: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class RunFolder:
    """A model's folder. Its `origin` is whatever decides the model: settings, and hashes of data and code.

    `run.json` is written last, so its presence means that the run is finished.
    """

    path: Path

    @property
    def finished(self) -> bool:
        return (self.path / "run.json").exists()

    def record(self) -> dict[str, Any]:
        if not self.finished:
            raise RuleoutError(f"{self.path} is not the folder of a finished run: it has no run.json.")
        record: dict[str, Any] = json.loads((self.path / "run.json").read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise RuleoutError(
                f"{self.path} has format {record['format_version']}: upgrade ruleout to read it."
            )
        return record

    def claim(self, origin: dict[str, Any], superseded: Path) -> bool:
        """Make the folder ready for a run of this origin, and say whether that run is finished already.

        A run of another origin, finished or not, moves under `superseded`; one of this origin moves back.
        """
        marker = self.path / "origin"
        if self.path.exists() and any(self.path.iterdir()):
            found = marker.read_text() if marker.exists() else "unknown"
            if found == digest(origin):
                return self.finished
            superseded.mkdir(parents=True, exist_ok=True)
            self.path.rename(superseded / f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{found}")
        earlier = max(superseded.glob(f"*-{digest(origin)}"), default=None)
        if earlier:
            self.path.mkdir(parents=True, exist_ok=True)
            earlier.replace(self.path)
        write_text(marker, digest(origin))
        return self.finished

    def finish(self, record: dict[str, Any]) -> None:
        write_text(self.path / "run.json", json.dumps({"format_version": FORMAT_VERSION, **record}, indent=1))
