"""What every adapter gives."""

from dataclasses import dataclass, field

import pandas as pd

from ruleout.tables import schemas


@dataclass
class Dataset:
    """Tables in the shapes of `ruleout.tables.schemas`. Every image of the manifest has its report."""

    manifest: pd.DataFrame
    reports: pd.DataFrame
    excluded: pd.DataFrame = field(default_factory=schemas.EXCLUDED.empty)
    gold: pd.DataFrame = field(default_factory=schemas.LABELS.empty)  # to score the labeller against
    labels: pd.DataFrame = field(default_factory=schemas.LABELS.empty)  # published, in the labeller's place
    truth: pd.DataFrame = field(default_factory=schemas.TRUTH.empty)
