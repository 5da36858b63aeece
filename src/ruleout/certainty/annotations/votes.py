"""From several annotators to one gold standard."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ruleout.certainty.annotations.reading import Reading, type_and_label
from ruleout.certainty.corpus import Report, Term
from ruleout.errors import RuleoutError
from ruleout.tables.read import naming, read_table

NOT_A_TERM = "not_a_term"
_NO_CLASS = "general"
_QUOTED_CHARACTERS = 150  # on each side of a tied term

Span = tuple[int, int]
Rulings = Mapping[tuple[str, int, int], str | None]


@dataclass
class Vote:
    reports: list[Report] = field(default_factory=list)
    ties: list[dict[str, object]] = field(default_factory=list)  # rows for the adjudicator
    ballots: list[Counter[str]] = field(default_factory=list)  # of each term that several gave a class


def vote(readings: Iterable[Reading], rulings: Rulings) -> Vote:
    """A term stands if most of a report's annotators marked it, with the class that most of those gave it.

    A tie keeps its term without a class until `rulings` settles it. A ruling also overrides a majority.
    """
    result = Vote()
    by_report = defaultdict(list)
    for reading in readings:
        by_report[reading.report_id].append(reading)
    for report_id, own in by_report.items():
        text, readers, terms = own[0].text, len({reading.annotator for reading in own}), []
        for (start, end), marks in sorted(_marks(own).items()):
            ballot = Counter(term.certainty or _NO_CLASS for term in marks)
            if len(marks) > 1:
                result.ballots.append(ballot)
            label, tied = _count(ballot, readers)
            if (report_id, start, end) in rulings:
                label = rulings[report_id, start, end]
            elif tied:
                result.ties.append(
                    _tie(own[0], start, end, ballot + Counter({NOT_A_TERM: readers - len(marks)}))
                )
            if label != NOT_A_TERM:
                kind = Counter(sorted(term.type for term in marks)).most_common(1)[0][0]
                terms.append(Term(start, end, kind, label))
        result.reports.append(Report(report_id, text, tuple(terms)))
    return result


def fleiss_kappa(ballots: Sequence[Counter[str]]) -> float:
    """The number of annotators may differ from term to term. NaN where agreement is not defined."""
    totals = sum(ballots, Counter[str]())
    if len(totals) < 2:
        return math.nan
    agreeing = [
        sum(math.comb(n, 2) for n in ballot.values()) / math.comb(ballot.total(), 2) for ballot in ballots
    ]
    by_chance = sum((n / totals.total()) ** 2 for n in totals.values())
    return (sum(agreeing) / len(agreeing) - by_chance) / (1 - by_chance)


def read_rulings(path: Path, readings: Iterable[Reading]) -> Rulings:
    """The table of ties, with `certainty` filled in. A row where it is empty is still open."""
    table = read_table(path, ["report_id", "start", "end", "certainty"], numbered=True)
    marked = {(r.report_id, str(t.start), str(t.end)) for r in readings for t in r.terms}
    rulings = {}
    with naming(path):
        for number, row in table.dropna(subset="certainty").iterrows():
            cells = [str(row[name]).strip() for name in ("report_id", "start", "end", "certainty")]
            report_id, start, end, given = cells[0], *(cell.removesuffix(".0") for cell in cells[1:])
            if (report_id, start, end) not in marked:
                raise RuleoutError(f"Row {number}: no annotator marked this span of this report.")
            dropped = given.lower().replace(" ", "_") == NOT_A_TERM
            label = NOT_A_TERM if dropped else type_and_label(f"Row {number}", [given])[1]
            rulings[report_id, int(start), int(end)] = label
    return rulings


def _marks(readings: Iterable[Reading]) -> dict[Span, list[Term]]:
    """Each annotator's word on each span. Of one annotator's repeats, the last counts."""
    marks: dict[Span, dict[str | None, Term]] = defaultdict(dict)
    for reading in readings:
        for term in reading.terms:
            marks[term.start, term.end][reading.annotator] = term
    return {span: list(terms.values()) for span, terms in marks.items()}


def _count(ballot: Counter[str], readers: int) -> tuple[str | None, bool]:
    """The label that the ballot gives, and whether it is tied."""
    label, votes = ballot.most_common(1)[0]
    if 2 * ballot.total() < readers:
        return NOT_A_TERM, False
    tied = 2 * ballot.total() == readers or 2 * votes <= ballot.total()
    return (None if tied or label == _NO_CLASS else label), tied


def _tie(reading: Reading, start: int, end: int, ballot: Counter[str]) -> dict[str, object]:
    text = reading.text
    before, after = text[max(0, start - _QUOTED_CHARACTERS) : start], text[end : end + _QUOTED_CHARACTERS]
    return {
        "report_id": reading.report_id,
        "start": start,
        "end": end,
        "passage": f"{before}[[{text[start:end]}]]{after}",
        "votes": ", ".join(f"{label} {votes}" for label, votes in sorted(ballot.items())),
        "certainty": None,
    }
