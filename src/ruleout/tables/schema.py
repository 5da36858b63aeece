"""A declared, versioned parquet table."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ruleout.errors import RuleoutError
from ruleout.files import atomic

_VERSION_KEY = b"ruleout.format_version"


@dataclass(frozen=True, eq=False)
class Schema:
    name: str
    columns: dict[str, pa.DataType]
    version: int = 1

    @property
    def arrow(self) -> pa.Schema:
        metadata = {b"ruleout.table": self.name.encode(), _VERSION_KEY: str(self.version).encode()}
        return pa.schema(self.columns, metadata)

    def conform(self, frame: pd.DataFrame) -> pa.Table:
        """The declared columns of `frame`, typed. One that it lacks is null; others are dropped."""
        arrays = [
            pa.array(frame[name], from_pandas=True).cast(kind)
            if name in frame and frame[name].notna().any()
            else pa.nulls(len(frame), kind)
            for name, kind in self.columns.items()
        ]
        return pa.Table.from_arrays(arrays, schema=self.arrow)

    def empty(self) -> pd.DataFrame:
        return self.arrow.empty_table().to_pandas()

    def write(self, frame: pd.DataFrame, path: Path) -> None:
        with atomic(path) as scratch:
            pq.write_table(self.conform(frame), scratch)

    def read(self, path: Path, columns: list[str] | None = None, filters: list | None = None) -> pd.DataFrame:
        version = int((pq.read_schema(path).metadata or {}).get(_VERSION_KEY, self.version))
        if version > self.version:
            raise RuleoutError(
                f"{path} is a {self.name} table of format {version}: upgrade ruleout to read it."
            )
        return pq.read_table(path, columns=columns or list(self.columns), filters=filters).to_pandas()
