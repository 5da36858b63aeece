"""The last step of every adapter: keep the images that have a file and a report, and record the rest."""

import pandas as pd

from ruleout.datasets import FILE_MISSING
from ruleout.datasets.dataset import Dataset
from ruleout.datasets.exclusions import exclude, gather
from ruleout.errors import RuleoutError
from ruleout.tables import schemas
from ruleout.tables.cells import refuse_rows
from ruleout.tables.ids import among
from ruleout.view_names import view_named
from ruleout.vocabulary import Split, View

REPORT_EXCLUDED = "its report was excluded"


class Sieve:
    """A table of images that loses rows, each for one reason."""

    def __init__(self, images: pd.DataFrame, *excluded: pd.DataFrame) -> None:
        self.images = images.reset_index(drop=True)
        self.excluded = list(excluded)

    def drop(self, rows: pd.Series, reason: str, *, fault: bool, detail: str = "path") -> None:
        """`rows` may also cover images that are gone already."""
        rows = rows.loc[self.images.index]
        lost = self.images[rows]
        self.excluded.append(exclude("image", lost["image_id"], reason, fault=fault, detail=lost[detail]))
        self.images = self.images[~rows]

    def drop_missing(self, missing: pd.Series, detail: str = "path") -> None:
        """No study uses an image that is known not to be frontal, so its absence is no fault."""
        unused = self.images["view"].isin([View.LATERAL.value, View.OTHER.value])
        self.drop(missing & unused, "file is missing, of a view that is not used", fault=False, detail=detail)
        self.drop(missing, FILE_MISSING, fault=True, detail=detail)

    def dataset(self, reports: pd.DataFrame, gold: pd.DataFrame | None = None, remedy: str = "") -> Dataset:
        """Reports stay if they have an image, or gold to score the labeller against."""
        excluded = gather(self.excluded)
        if self.images.empty:
            counts = ", ".join(f"{reason} ({n:,})" for reason, n in excluded["reason"].value_counts().items())
            raise RuleoutError(f"No image has both a file and a report. Excluded: {counts}. {remedy}".strip())
        gold = (
            schemas.LABELS.empty() if gold is None else gold[among(gold["report_id"], reports["report_id"])]
        )
        needed = pd.concat([self.images["report_id"], gold["report_id"]])
        reports = reports[among(reports["report_id"], needed)]
        return Dataset(
            manifest=schemas.MANIFEST.conform(self.images.sort_values("image_id")).to_pandas(),
            reports=schemas.REPORTS.conform(reports.sort_values("report_id")).to_pandas(),
            excluded=excluded,
            gold=gold.reset_index(drop=True),
        )


def as_views(names: pd.Series) -> pd.Series:
    views = names.map({name: view_named(name).value for name in names.dropna().unique()})
    return views.astype("str").fillna(View.UNKNOWN.value)


def as_splits(names: pd.Series) -> pd.Series:
    words = names.str.strip().str.lower()
    spellings = {"training": Split.TRAIN, "testing": Split.TEST} | {split.value: split for split in Split}
    spellings |= dict.fromkeys(["validate", "valid", "val", "dev"], Split.VALIDATION)
    splits = words.map({word: split.value for word, split in spellings.items()}).astype("str")
    refuse_rows(words.notna() & splits.isna(), f"The split is none of {', '.join(Split)}")
    return splits
