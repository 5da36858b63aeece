"""Single columns of users' tables: their names, their types, and the guard against spreadsheet formulas."""

import re
from collections.abc import Iterable

import pandas as pd
import pyarrow as pa

from ruleout.errors import RuleoutError

# A spreadsheet runs a cell that starts so. Leading quotes get one more, so that the guard can be undone.
_FORMULA = r"'*(?:[\t\r]| *[=+@-])"
_NUMBER = r"[+-]?\d+(?:\.\d+)?"
_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def name_key(name: object) -> str:
    """What is left of a column's name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def guard_formulas(cells: pd.Series) -> pd.Series:
    risky = cells.str.match(_FORMULA, na=False) & ~cells.str.fullmatch(_NUMBER, na=False)
    return cells.mask(risky, "'" + cells[risky])


def unguard_formulas(cells: pd.Series) -> pd.Series:
    guarded = cells.str.match("'" + _FORMULA, na=False)
    return cells.mask(guarded, cells[guarded].str[1:]) if guarded.any() else cells


def cell_text(value: object) -> str:
    """A typed cell as it would stand in a CSV file. A float that has lost digits keeps its exponent."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.14E}"
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def as_text(cells: pd.Series) -> pd.Series:
    if isinstance(cells.dtype, pd.StringDtype):
        return cells
    return cells.astype(object).map(cell_text, na_action="ignore").astype("str")


def as_key(cells: pd.Series) -> pd.Series:
    """Ids, codes and other short values: text without surrounding space, and missing where blank."""
    stripped = as_text(cells).str.strip()
    return stripped.mask(stripped == "")


def as_type(cells: pd.Series, kind: pa.DataType) -> pd.Series:
    if pa.types.is_string(kind):
        return as_text(cells)
    text = as_key(cells)
    if pa.types.is_boolean(kind):
        typed, expected = text.str.lower().map(_FLAGS).astype("boolean"), "true or false"
    else:
        typed, expected = pd.to_numeric(text, errors="coerce"), "a number"
    if pa.types.is_integer(kind):
        typed, expected = typed.where(typed % 1 == 0).astype("Int64"), "a whole number"
    refuse_rows(text.notna() & typed.isna(), f"Column '{cells.name}' is not {expected}")
    return typed


def row_list(numbers: Iterable[object], unit: str = "row") -> str:
    """'row 4', or 'rows 4, 7, 9, 12, 13 and 20 more'."""
    rows = [str(number) for number in numbers]
    more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
    return f"{unit}{'s' * (len(rows) > 1)} {', '.join(rows[:5])}{more}"


def refuse_rows(wrong: pd.Series, problem: str, remedy: str = "") -> None:
    """Stop if any row is `wrong`, naming rows by their index and quoting no cell."""
    if wrong.any():
        raise RuleoutError(f"{problem} in {row_list(wrong.index[wrong])}. {remedy}".strip())
