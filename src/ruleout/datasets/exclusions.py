"""Recording what an adapter leaves out."""

from collections.abc import Iterable

import pandas as pd

from ruleout.tables import schemas


def exclude(
    kind: str, ids: Iterable[object], reason: str, *, fault: bool, detail: Iterable[object] | None = None
) -> pd.DataFrame:
    """An EXCLUDED frame. `kind` is "image" or "report"; `detail` has one value for each id."""
    frame = pd.DataFrame({"kind": kind, "id": pd.array(list(ids), "str"), "reason": reason, "fault": fault})
    return frame.assign(detail=pd.array([None] * len(frame) if detail is None else list(detail), "str"))


def gather(exclusions: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(
        [schemas.EXCLUDED.empty(), *(part for part in exclusions if len(part))], ignore_index=True
    )
