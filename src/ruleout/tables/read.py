"""Reading a user's table, as people really save it."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ruleout.errors import RuleoutError
from ruleout.tables.cells import as_type, cell_text, unguard_formulas
from ruleout.tables.expansion import check_expansion
from ruleout.tables.grids import Grid, delimited_grid, workbook_grid
from ruleout.tables.header import Wanted
from ruleout.tables.schema import Schema
from ruleout.tables.text import decode

PARQUET = (".parquet", ".pq")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
# JSON may hold half of a character, as when an emoji is cut in two. No table can store that.
_SURROGATES = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]..))", re.IGNORECASE)
_VALUE_START = re.compile(r"\S")
_CHUNK_ROWS = 20_000  # rows held as Python strings at a time


def read_table(
    path: Path | str,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    schema: Schema | None = None,
    numbered: bool = False,
) -> pd.DataFrame:
    """Every column of a CSV, TSV, Excel, parquet or JSON Lines file.

    `required` and `optional` columns are found whatever their case and spacing, and get exactly these names;
    `aliases` lists the names to look for instead, best first. Cells are text, and missing where empty, except
    that parquet keeps its types and that the columns of `schema` get theirs. With `numbered`, the index is
    each row's number in the file, for messages.
    """
    path = Path(path)
    declared = schema.columns if schema else {}
    optional = [name for name in dict.fromkeys([*optional, *declared]) if name not in required]
    with naming(path):
        frame = _read(path, Wanted(required, optional, aliases or {}))
        frame = frame.assign(
            **{name: as_type(frame[name], declared[name]) for name in declared if name in frame}
        )
    return frame if numbered else frame.reset_index(drop=True)


def read_named(
    path: Path, usual: Mapping[str, Sequence[str]], required: Sequence[str], given: Mapping[str, object]
) -> pd.DataFrame:
    """Columns by their `usual` names, or those `given` in a config, where None ignores one. Numbered."""
    named = {column: [name] for column, name in given.items() if isinstance(name, str)}
    required = list(dict.fromkeys([*required, *named]))
    optional = [column for column in usual if column not in (*required, *given)]
    table = read_table(path, required, optional, aliases={**usual, **named}, numbered=True)
    return table[[column for column in (*required, *optional) if column in table]]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the name of the file that the user gave before any message about it."""
    try:
        yield
    except RuleoutError as error:
        prefix = f"{path.name}: "
        raise type(error)(prefix + str(error).removeprefix(prefix)) from None


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_text(path: Path) -> str:
    """A text file, which may be compressed with gzip."""
    if path.suffix.lower() != ".gz":
        return decode(path.read_bytes())
    data = bytearray()
    try:
        with gzip.open(path) as packed:
            while block := packed.read(2**24):
                data += block
                check_expansion(path.stat().st_size, len(data))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise RuleoutError("The file is not gzip, or is cut short.") from None
    return decode(bytes(data))


def json_values(text: str) -> Iterator[tuple[int, object]]:
    """The values of JSON Lines, or the items of one JSON array, each with its number. Numbers stay text."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    text = _SURROGATES.sub(lambda escape: "\ufffd" if escape["lone"] else escape[0], text)
    position, number = 0, 0
    while start := _VALUE_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise RuleoutError(f"Line {error.lineno} is not JSON: {error.msg}.") from None
        except RecursionError:
            raise RuleoutError(f"Record {number + 1} is nested too deeply.") from None
        for item in value if isinstance(value, list) else [value]:
            number += 1
            yield number, item


def _read(path: Path, wanted: Wanted) -> pd.DataFrame:
    suffix = suffix_of(path)
    if path.is_dir() and suffix not in PARQUET:
        raise RuleoutError("This is a folder, not a table.")
    if not path.exists():
        raise RuleoutError(f"There is no such file in {path.absolute().parent}.")
    if suffix in PARQUET:
        return _parquet_frame(path, wanted)
    if suffix in WORKBOOKS:
        return _grid_frame(workbook_grid(path, wanted), wanted)
    if suffix in JSON:
        return _json_frame(read_text(path), wanted)
    return _grid_frame(delimited_grid(read_text(path), wanted), wanted).apply(unguard_formulas)


def _parquet_frame(path: Path, wanted: Wanted) -> pd.DataFrame:
    try:
        table = pq.read_table(path)
    except PermissionError:
        raise
    except (pa.ArrowException, OSError):
        raise RuleoutError("The file is not parquet, or is damaged.") from None
    # Arrow's own types for whole numbers, since pandas would turn a column with gaps into floats.
    frame = table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    frame = frame.reset_index(drop=not any(frame.index.names))
    columns = wanted.columns([str(name) for name in frame.columns])
    return _select(frame.set_axis(frame.index + 1), columns)


def _json_frame(text: str, wanted: Wanted) -> pd.DataFrame:
    records = []
    for number, record in json_values(text):
        if not isinstance(record, dict):
            raise RuleoutError(f"Record {number} is not a JSON object.")
        records.append(record)
    header = list({key: None for record in records for key in record})
    for name, place in wanted.locate(header).items():
        if name in wanted.required and any(isinstance(r.get(header[place]), dict | list) for r in records):
            raise RuleoutError(f"'{name}' holds lists or objects. Write one flat object for each row.")
    rows = (
        ["" if record.get(key) is None else cell_text(record[key]) for key in header] for record in records
    )
    return _grid_frame(Grid(header, enumerate(rows, 1)), wanted)


def _grid_frame(grid: Grid, wanted: Wanted) -> pd.DataFrame:
    columns, width = wanted.columns(grid.header), len(grid.header)
    rows = _data_rows(grid, max((columns[name] + 1 for name in wanted.required), default=0))
    parts = [pd.DataFrame(columns=range(width), dtype="str")]
    while chunk := dict(islice(rows, _CHUNK_ROWS)):
        parts.append(pd.DataFrame(list(chunk.values()), index=list(chunk), dtype="str"))
    frame = pd.concat(parts[1:] or parts)
    frame = frame.mask(frame == "")
    used = {name: at for name, at in columns.items() if grid.header[at].strip() or frame[at].notna().any()}
    return _select(frame, used)


def _data_rows(grid: Grid, least: int) -> Iterator[tuple[int, list[str]]]:
    """Rows of the header's width. Empty cells may be left off the end, down to the `least` number."""
    width = len(grid.header)
    for number, row in grid.rows:
        if row == grid.header or not any(map(str.strip, row)):  # joined exports repeat the header
            continue
        if len(row) != width:
            if len(row) < least or any(map(str.strip, row[width:])):
                raise RuleoutError(
                    f"The header has {width} cells and row {number} has {len(row)}. "
                    "Put quotes around text that holds the delimiter or a line break."
                )
            row = (row + [""] * width)[:width]
        yield number, row


def _select(frame: pd.DataFrame, columns: dict[str, int]) -> pd.DataFrame:
    return frame.iloc[:, list(columns.values())].set_axis(list(columns), axis="columns")
