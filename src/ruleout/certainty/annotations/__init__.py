"""Span annotations in the formats of annotation tools: see docs/annotations.md."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ruleout.certainty.annotations.brat import read_brat
from ruleout.certainty.annotations.json_formats import read_json
from ruleout.certainty.annotations.medtxt import read_medtxt
from ruleout.certainty.annotations.reading import Reading
from ruleout.datasets.folders import walk
from ruleout.errors import RuleoutError
from ruleout.tables.read import JSON, naming, suffix_of

_READERS = {".ann": read_brat, ".xml": read_medtxt, **dict.fromkeys(JSON, read_json)}


def read_annotations(paths: Sequence[Path]) -> list[Reading]:
    """Where a record names no annotator, its file stands for one. In brat, its folder does."""
    readings = []
    texts: dict[str, str] = {}
    for number, path in enumerate(paths, start=1):
        with naming(path):
            for place, reading in _read_path(path):
                if texts.setdefault(reading.report_id, reading.text) != reading.text:
                    raise RuleoutError(
                        f"{place}{reading.place}: an earlier report has this id but another text."
                    )
                readings.append(replace(reading, annotator=reading.annotator or f"{number} {place}"))
    return readings


def annotation_files(path: Path) -> list[Path]:
    """The files that a path stands for."""
    if not path.is_dir():
        return [path]
    return [file for entry in walk(path) if suffix_of(file := Path(entry.path)) in _READERS]


def _read_path(path: Path) -> Iterator[tuple[str, Reading]]:
    """The files of a folder are named by their number, since their names may be those of patients."""
    if not path.exists():
        raise RuleoutError(f"There is no such file in {path.absolute().parent}.")
    found = False
    for number, file in enumerate(annotation_files(path), start=1):
        if suffix_of(file) not in _READERS:
            raise RuleoutError(f"The name of an annotation file must end in one of {', '.join(_READERS)}.")
        place = "" if file == path else f"File {number} in order of name: "
        try:
            readings = list(_READERS[suffix_of(file)](file))
        except RuleoutError as error:
            raise RuleoutError(f"{place}{error}") from None
        found = found or bool(readings)
        yield from ((place, reading) for reading in readings)
    if not found:
        raise RuleoutError("No annotated reports were found.")
