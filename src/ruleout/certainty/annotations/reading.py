"""One annotator's terms in one report, and the checks that every format shares."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ruleout.certainty.corpus import Term, text_key
from ruleout.certainty.scale import ALLOWED, SUSPICIOUS, TermType
from ruleout.errors import RuleoutError, unknown
from ruleout.vocabulary import Certainty

_LABELS: dict[str, str | None] = {
    **{label: label for label in ALLOWED},
    "positive": Certainty.DEFINITE.value,
    "affirmed": Certainty.DEFINITE.value,
    "uncertain": SUSPICIOUS,
    "negative": Certainty.DENIAL.value,
    "negated": Certainty.DENIAL.value,
    "general": None,  # said of the disease at large, not of this patient
}
_TYPES = {
    **{kind.value: kind for kind in TermType},
    **dict.fromkeys(["finding", "disease", "diagnosis"], TermType.CLINICAL_FINDING),
}


@dataclass(frozen=True)
class Reading:
    report_id: str
    text: str
    terms: tuple[Term, ...]
    place: str  # in its file, for messages
    annotator: str | None = None


def marked_term(
    place: str, text: str, start: object, end: object, names: Iterable[object], quoted: object = None
) -> Term:
    """`names` are its type and its class, in any order. `quoted` is what the file says the span holds."""
    if not all(re.fullmatch(r"-?\d{1,12}(\.0)?", str(offset)) for offset in (start, end)):
        raise RuleoutError(f"{place}: a term needs `start` and `end`, as whole numbers.")
    first, last = (int(float(str(offset))) for offset in (start, end))
    if not 0 <= first < last <= len(text):
        raise RuleoutError(
            f"{place}: the span {first}-{last} is not within its text of {len(text)} characters."
        )
    words = text[first:last]
    if not words.strip():
        raise RuleoutError(f"{place}: the span {first}-{last} holds only white space.")
    # Label Studio quotes a line break as a backslash and an n.
    if quoted is not None and text_key(str(quoted).replace("\\n", "")) != text_key(words):
        raise RuleoutError(
            f"{place}: the span {first}-{last} does not hold the words quoted for it. "
            "Has the text, or have its line ends, changed since it was annotated?"
        )
    first += len(words) - len(words.lstrip())
    return Term(first, first + len(words.strip()), *type_and_label(place, names))


def type_and_label(place: str, names: Iterable[object]) -> tuple[str, str | None]:
    keys = [_key(name) for name in names if name is not None and _key(name)]
    for key in keys:
        if key not in _LABELS and key not in _TYPES:
            raise RuleoutError(f"{place}: {unknown('class or type', key[:30], [*_LABELS, *_TYPES])}")
    labels = {_LABELS[key] for key in keys if key in _LABELS}
    if len(labels) > 1:
        raise RuleoutError(f"{place}: one term has {len(labels)} classes.")
    kind = next((_TYPES[key] for key in keys if key in _TYPES), TermType.CLINICAL_FINDING)
    return kind.value, next(iter(labels), None)


def _key(name: object) -> str:
    """`MayRepresent`, `may represent` and `May-represent` are all `may_represent`."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", str(name).strip()).lower()
