"""Delimited text and spreadsheets as rows of text, from the header on."""

import csv
import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ruleout.errors import RuleoutError
from ruleout.tables.cells import cell_text
from ruleout.tables.expansion import check_expansion
from ruleout.tables.header import SEARCHED_ROWS, Wanted, find_header

DELIMITERS = ",;\t|"
_SEARCHED_CHARACTERS = 200_000
_EXCEL_CELL_LIMIT = 32_767


@dataclass
class Grid:
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]  # each with its number, as a spreadsheet shows it


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    lines = io.TextIOWrapper(
        io.BytesIO(text.encode()), encoding="utf-8", newline=""
    )  # StringIO takes 4× as much
    done = 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, strict=True):
            yield row
            done += 1
    except csv.Error:
        raise RuleoutError(
            f"A quote in row {done + 1} is not closed, or text follows it. "
            'Inside a quoted cell, write a quote twice ("").'
        ) from None


def delimited_grid(text: str, wanted: Wanted) -> Grid:
    """The delimiter is the one that gives the best header."""
    starts = {mark: first_rows(text, mark) for mark in DELIMITERS}
    headers = {mark: find_header(rows, wanted) for mark, rows in starts.items()}
    delimiter = max(headers, key=lambda mark: headers[mark][0])
    return _below_header(starts[delimiter], headers[delimiter][1], split_rows(text, delimiter))


def first_rows(text: str, delimiter: str) -> list[list[str]]:
    start = io.StringIO(text[:_SEARCHED_CHARACTERS], newline="")
    csv.field_size_limit(max(csv.field_size_limit(), _SEARCHED_CHARACTERS))
    return list(islice(csv.reader(start, delimiter=delimiter), SEARCHED_ROWS))


def workbook_grid(path: Path, wanted: Wanted) -> Grid:
    """The one sheet that has the wanted columns."""
    sheets = _sheets(path) or [[]]
    headers = [find_header(rows[:SEARCHED_ROWS], wanted) for rows in sheets]
    fitting = [place for place, (rank, _) in enumerate(headers) if rank[0] == len(wanted.required)]
    if len(fitting) > 1 and wanted.required:
        numbers = " and ".join(str(place + 1) for place in fitting)
        raise RuleoutError(f"Sheets {numbers} all have the columns. Join them, or keep one.")
    best = max(range(len(sheets)), key=lambda place: headers[place][0])
    for number, row in enumerate(sheets[best], 1):
        if any(len(cell) == _EXCEL_CELL_LIMIT for cell in row):
            raise RuleoutError(
                f"Excel has cut off a cell of row {number} at its limit. Export as CSV instead."
            )
    return _below_header(sheets[best], headers[best][1], iter(sheets[best]))


def _sheets(path: Path) -> list[list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as parts:
                check_expansion(path.stat().st_size, sum(part.file_size for part in parts.infolist()))
        with CalamineWorkbook.from_path(path) as book:
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
            cells = [sheet.to_python(skip_empty_area=False) for sheet in sheets]
    except (CalamineError, zipfile.BadZipFile):
        raise RuleoutError("The file is not a workbook, or is damaged or locked by a password.") from None
    return [[[cell_text(cell) for cell in row] for row in rows] for rows in cells]


def _below_header(start: list[list[str]], place: int, rows: Iterator[list[str]]) -> Grid:
    return Grid(start[place] if start else [], islice(enumerate(rows, 1), place + 1, None))
