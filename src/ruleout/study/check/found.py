"""What the data set holds, and what does not join. No image is opened."""

from typing import Any

from ruleout import datasets
from ruleout.cohort.selection import Selection
from ruleout.datasets.dataset import Dataset
from ruleout.study.plan import Study
from ruleout.study.privacy import close_to_others
from ruleout.tables.schemas import EXCLUDED
from ruleout.tables.write import write_table


def read_dataset(study: Study) -> Dataset:
    close_to_others(study.private, study.settings["privacy"]["group"])
    return datasets.load(study.dataset, study.dataset_files.absolute())


def describe(study: Study, dataset: Dataset) -> list[str]:
    manifest = dataset.manifest
    views = ", ".join(f"{count:,} {view}" for view, count in manifest["view"].value_counts().items())
    lines = [
        f"{manifest['patient_id'].nunique():,} patients, {manifest['report_id'].nunique():,} reports with "
        f"{len(manifest):,} images ({views})."
    ]
    if dataset.excluded.empty:
        return [*lines, "Everything joins."]
    listing = study.private / "check_excluded.csv"
    write_table(dataset.excluded, listing, EXCLUDED)
    counts = Selection(manifest, [dataset.excluded]).counts()
    return [*lines, *map(_exclusion, counts.itertuples()), f"They are named in {listing}."]


def check_faults(study: Study, dataset: Dataset) -> None:
    selection = Selection(dataset.manifest, [dataset.excluded])
    selection.check_faults(
        study.cohort["max_faults"], study.cohort["partial"], study.private / "check_excluded.csv"
    )


def _exclusion(row: Any) -> str:
    return f"Excluded {row.kind}s, {row.reason}: {row.count:,}" + " (a fault)" * row.fault
