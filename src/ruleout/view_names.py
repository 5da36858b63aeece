"""The many ways in which headers and tables name a view."""

import re

from ruleout.vocabulary import View

_PATTERNS = {
    View.OTHER: r"OBL\w*|[LR][AP]O|[LR]LD|[LR]LO|DECUB\w*|SWIMMERS?|LORDOTIC",
    View.LATERAL: r"LAT|LATERAL|LL|RL|LLAT|RLAT",
    View.PA: r"PA|P A|POSTERO? ?ANTERIOR|POSTERIOR ANTERIOR",
    View.AP: r"AP|A P|ANTERO? ?POSTERIOR|ANTERIOR POSTERIOR",
    View.FRONTAL: r"FRONTAL",
}


def view_named(name: str) -> View:
    """The view meant by "PA", "AP erect", "left lateral" and the like; unknown for none or several."""
    words = re.sub(r"[\W_]+", " ", name.upper())
    named = {view for view, pattern in _PATTERNS.items() if re.search(rf"\b(?:{pattern})\b", words)}
    if View.OTHER in named:
        return View.OTHER
    if named & {View.PA, View.AP}:
        named.discard(View.FRONTAL)
    return named.pop() if len(named) == 1 else View.UNKNOWN
