"""brat standoff: report.ann beside report.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ruleout.certainty.annotations.reading import Reading, marked_term
from ruleout.errors import RuleoutError
from ruleout.tables.read import read_text

# A term in several fragments is taken from its first character to its last.
_ENTITY = re.compile(r"(T\w+)\s+(\S+) (\d+) (?:(\d+;(?:\d+ \d+;)*\d+) )?(\d+)(?:\s(.*))?")
_CERTAINTY = re.compile(r"[AM]\w+\s+certainty (T\w+) (.+)", re.IGNORECASE)


def read_brat(path: Path) -> Iterator[Reading]:
    if not path.with_suffix(".txt").exists():
        raise RuleoutError("This .ann file has no .txt file of the same name beside it.")
    text = read_text(path.with_suffix(".txt"))
    lines = [line.strip() for line in re.split(r"\r\n?|\n", read_text(path))]
    classes = defaultdict(list)
    for attribute in filter(None, map(_CERTAINTY.fullmatch, lines)):
        classes[attribute[1]].append(attribute[2])
    terms = []
    for number, line in enumerate(lines, start=1):
        if entity := _ENTITY.fullmatch(line):
            key, name, start, gaps, end, quoted = entity.groups()
            names = [name, *classes[key]]
            terms.append(marked_term(f"Line {number}", text, start, end, names, None if gaps else quoted))
        elif line[:1] not in "AMREN#*":  # attributes, relations, events, links and notes
            raise RuleoutError(f"Line {number} is not brat standoff.")
    yield Reading(path.stem, text, tuple(terms), "Its text", annotator=str(path.absolute().parent))
