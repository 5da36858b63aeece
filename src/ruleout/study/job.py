"""What a stage is given."""

from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any


@dataclass(frozen=True)
class Job:
    input: SimpleNamespace  # the rule's named files, each a path or a list of paths
    output: SimpleNamespace
    settings: dict[str, Any]
    private: Path  # the study's folder for patient data
    code: str = ""  # a hash of the source files that the rule names
    threads: int = 1
    gpus: int = 0  # that the scheduler gave this job
    how: dict[str, Any] = field(default_factory=dict)
