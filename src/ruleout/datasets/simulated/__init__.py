"""A simulated cohort: DICOM phantoms, a fallible radiologist's reports on them, and the truth."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ruleout.datasets.dataset import Dataset


def load(settings: Mapping[str, Any], workdir: Path) -> "Dataset":
    from ruleout.datasets.simulated.cohort import simulate

    return simulate(
        patients=settings.get("patients", 3000),
        seed=settings.get("seed", 0),
        miss_rate=settings.get("miss_rate", 0.2),
        folder=Path(workdir).resolve() / "images",
    )
