"""Choosing a study's images, and accounting for all the others."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ruleout.datasets import FILE_MISSING
from ruleout.errors import RuleoutError
from ruleout.tables.ids import among
from ruleout.tables.schemas import EXCLUDED
from ruleout.vocabulary import FRONTAL_VIEWS, View


class Selection:
    """The images that are still in, and a row of EXCLUDED for everything that has left."""

    def __init__(self, manifest: pd.DataFrame, excluded: Sequence[pd.DataFrame]) -> None:
        self.images = manifest.sort_values("image_id", ignore_index=True)
        self.excluded = pd.concat([EXCLUDED.empty(), *excluded], ignore_index=True)
        self._found = {"image": manifest["image_id"], "report": manifest["report_id"].drop_duplicates()}

    def drop(self, leaving: pd.Series, reason: str | pd.Series, **columns: pd.Series) -> None:
        rows = pd.DataFrame(
            {"kind": "image", "id": self.images["image_id"], "reason": reason, "fault": False, **columns}
        )
        self.excluded = pd.concat([self.excluded, rows[leaving]], ignore_index=True)
        self.images = self.images[~leaving]

    def keep_packed_frontals(self, packed: Sequence[pd.DataFrame]) -> None:
        """`packed` has each shard's PACKED table."""
        index = pd.concat([table.assign(shard=shard) for shard, table in enumerate(packed)])
        images = self.images.merge(index, on="image_id", how="left", suffixes=("_stated", ""))
        images["view"] = images["view"].fillna(images["view_stated"])
        self.images = images
        self.drop(images["reason"].notna(), images["reason"], fault=images["fault"], detail=images["detail"])
        self.drop(self.images["view"] == View.LATERAL, "lateral view")
        self.drop(self.images["view"] == View.UNKNOWN, "view is unsure")
        self.drop(~self.images["view"].isin(FRONTAL_VIEWS), "neither frontal nor lateral")

    def counts(self) -> pd.DataFrame:
        """What was excluded and why, without ids."""
        faults = self.excluded["fault"].fillna(False).astype(bool)
        return self.excluded.groupby(["kind", "reason", faults]).size().reset_index(name="count")

    def check_faults(self, most: float, partial: bool, listing: Path) -> None:
        """Fail if more than the share `most` of the reports, or of the images, are at fault."""
        excluded = self.excluded[~(partial & (self.excluded["reason"] == FILE_MISSING))]
        for kind, found in self._found.items():
            rows = excluded[excluded["kind"] == kind]
            faults = rows.loc[rows["fault"].fillna(False).astype(bool), "reason"].value_counts()
            total = len(found) + (~among(rows["id"], found)).sum()
            if faults.sum() > most * total:
                reasons = "; ".join(f"{reason}: {count:,}" for reason, count in faults.items())
                hint = " If the download is partial, set dataset.partial." * (FILE_MISSING in faults)
                raise RuleoutError(
                    f"{faults.sum():,} of {total:,} {kind}s cannot be used ({reasons}), which is more than "
                    f"cohort.max_faults ({most:.1%}). They are named in {listing}.{hint}"
                )
