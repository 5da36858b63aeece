"""Choosing the reports for a review page."""

import pandas as pd

_PLAIN_SHARE = 0.2  # of the sample, drawn whatever the labels say: missed findings show only there


def sample(ids: pd.Series, mentioned: pd.DataFrame, size: int, seed: int) -> pd.Index:
    """Up to `size` of `ids`, conflicts first. `mentioned` is their LABELS other than no_mention.

    Each finding and class, with and without conflict, takes its turn, so that the rare ones are all there.
    """
    shuffled = pd.Index(ids.sort_values().sample(frac=1, random_state=seed))
    rows = mentioned.assign(place=shuffled.get_indexer(mentioned["report_id"])).sort_values("place")
    turn = rows.groupby(["finding", "certainty", "conflict"], dropna=False).cumcount()
    by_turn = rows.assign(turn=turn).sort_values(["turn", "place"])["report_id"].drop_duplicates()
    plain = pd.Series(shuffled)
    chosen = pd.concat([plain.head(int(_PLAIN_SHARE * size)), by_turn, plain]).drop_duplicates().head(size)
    is_conflict = chosen.isin(rows["report_id"][rows["conflict"]].unique())
    return pd.Index([*chosen[is_conflict], *chosen[~is_conflict]], dtype="str")
