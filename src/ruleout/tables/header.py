"""Finding the header among a table's first rows, and the wanted columns in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ruleout.errors import RuleoutError
from ruleout.tables.cells import name_key

SEARCHED_ROWS = 50
ACCESSION_NAMES = ("accession", "accession_number", "accession_no", "accession_num", "accession_id")
STUDY_UID_NAMES = ("study_uid", "study_instance_uid")
PATIENT_ID_NAMES = ("patient_id", "subject_id", "mrn", "patient_mrn")
REPORT_ID_NAMES = ("report_id", *ACCESSION_NAMES, "study_id", "exam_id", "id", "uid", *STUDY_UID_NAMES)

Row = Sequence[str]


class MissingColumns(RuleoutError):
    """No row of the table names all the required columns."""


@dataclass(frozen=True)
class Wanted:
    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def locate(self, header: Row) -> dict[str, int]:
        """The place of each wanted column that `header` has, under the first of its names that is there.

        Two may share a place, as when the accession number is also the report's id.
        """
        keys = [name_key(cell) for cell in header]
        places: dict[str, int] = {}
        for column in (*self.required, *self.optional):
            for key in map(name_key, self.aliases.get(column, [column])):
                if key in keys:
                    places[column] = keys.index(key)
                    break
        return places

    def rank(self, row: Row) -> tuple[int, int]:
        """Highest for the header: it has the required names, and unlike a title it fills its row."""
        places = self.locate(row)
        return sum(column in places for column in self.required), len(places)

    def columns(self, header: Row) -> dict[str, int]:
        """Every column's name and place: the wanted ones under their own names, the others distinct."""
        places = self.locate(header)
        if missing := [self.aliases.get(name, [name])[0] for name in self.required if name not in places]:
            raise MissingColumns(f"There is no column {_quoted(missing)}. {_describe(header)}")
        keys = [name_key(cell) for cell in header]
        if twice := [column for column, place in places.items() if keys.count(keys[place]) > 1]:
            raise RuleoutError(
                f"There is more than one column {_quoted(twice)}. Rename or remove the others."
            )
        wanted = set(places.values())
        for place, name in enumerate(map(str.strip, header)):
            if place not in wanted:
                taken = not name or name in places or name in self.optional
                places[f"{name} (column {place + 1})".strip() if taken else name] = place
        return dict(sorted(places.items(), key=lambda column: column[1]))


def find_header(rows: Sequence[Row], wanted: Wanted) -> tuple[tuple[int, ...], int]:
    """How well the best of `rows` serves as the header, and its place. Of equals, the first is best."""
    ranks = [(*wanted.rank(row), _filled(row)) for row in rows]
    if not ranks:
        return (0, 0, 0), 0
    best = max(ranks)
    if best[1]:
        return best, ranks.index(best)
    # No name is known, so take the first row that is more than a title.
    place = next(place for place, rank in enumerate(ranks) if rank[2] >= min(best[2], 2))
    return ranks[place], place


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)


def _describe(header: Row) -> str:
    """The table's own names, unless the row may be a patient's data."""
    names = [cell.strip() for cell in header if cell.strip()]
    if not names:
        return "The table is empty."
    if any(len(name) > 50 or re.search(r"\d|[.。]( |$)", name) for name in names):
        return "The table needs a header row that names its columns."
    return f"The table has {_quoted(names[:30])}."
