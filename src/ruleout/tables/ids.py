"""Ids, and what spreadsheets do to them."""

import pandas as pd

from ruleout.tables.cells import as_key, refuse_rows

REMEDY = "Export the table again, with the column formatted as text."
_EXPONENT = r"\d(?:[.,]\d+)?[Ee]\+\d{2,3}"
_DATE = r"\d{1,2}-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DIGITS_KEPT = 15


def as_ids(cells: pd.Series) -> pd.Series:
    """Text, missing where blank. Refuses ids whose digits a spreadsheet has thrown away."""
    ids = as_key(as_key(cells).str.replace(r'^="(.*)"$', r"\1", regex=True))  # how exports protect zeros
    for pattern, form in (_EXPONENT, "numbers such as 1.23E+11"), (_DATE, "dates"):
        problem = f"A spreadsheet has turned the ids of column '{cells.name}' into {form}"
        refuse_rows(ids.str.fullmatch(pattern, na=False), problem, REMEDY)
    return ids


def as_a_spreadsheet_keeps(ids: pd.Series) -> pd.Series:
    """All-digit ids once read as numbers: no leading zeros, and 15 digits. Other ids are missing."""
    digits = _digits(ids).str.lstrip("0")
    return digits.str[:_DIGITS_KEPT] + digits.str[_DIGITS_KEPT:].str.replace(r"\d", "0", regex=True)


def damaged(ids: pd.Series, others: pd.Series) -> pd.Series:
    """Which of `ids` a spreadsheet would turn into one of `others`, or the reverse."""
    return among(as_a_spreadsheet_keeps(ids), _digits(others)) | among(
        _digits(ids), as_a_spreadsheet_keeps(others)
    )


def _digits(ids: pd.Series) -> pd.Series:
    digits = ids.str.replace(r"[.,]0{1,2}$|,", "", regex=True)
    return digits.where(digits.str.fullmatch(r"\d+", na=False))


def among(keys: pd.Series, others: pd.Series) -> pd.Series:
    """`isin`, except that a missing key matches nothing. It is also far quicker on many Arrow strings."""
    return pd.Series(pd.Index(others.dropna().unique()).get_indexer(keys) >= 0, index=keys.index)
