"""What a phrase means to the rules. A sentence is read as a sequence of these tags."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from string import ascii_lowercase
from typing import Any, NamedTuple

from ruleout.errors import RuleoutError, unknown
from ruleout.text.language import Language
from ruleout.text.lexicon import Data
from ruleout.text.phrases import Pattern, PatternParser, PhraseMatcher, beginnings, phrases_of

# The keys of `grammar` in cues.yaml, where each is explained.
JOINTS = frozenset({"comma", "and", "or", "with", "colon", "bracket", "relative", "stop"})
GRAMMAR = JOINTS | {
    *("verb", "seen", "predicate", "the", "preposition", "inside", "of", "cause", "purpose"),
    *(
        "aspect",
        "shield",
        "asserts",
        "describes",
        "filler",
        "answer",
        "comparison",
        "lists",
        "affix",
        "elides",
        "plural",
        "removal",
        "pronoun",
        "dash",
    ),
}
_LOOKS_AHEAD = {"before", "either", "link", "adjacent"}
_SHAPES: dict[tuple, int] = {}
_LOOKS_BACK = {"after", "either"}


class Sense(NamedTuple):
    """One finding that a term can name."""

    finding: str
    denies: bool = False  # as "normal" does
    only_in: str | None = None
    not_in: frozenset[str] = frozenset()
    unless_in: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False, slots=True)
class Tag:
    """Phrases of equal meaning share one tag. Tags that differ only in finding or organ share a `shape`."""

    roles: frozenset[str]
    senses: tuple[Sense, ...] = ()
    sites: frozenset[str] = frozenset()
    ahead: str | None = None  # the class that this cue gives to terms after it
    back: str | None = None  # ... to terms before it
    between: str | None = None  # ... to the terms on both sides
    side: str | None = None
    change: str | None = None
    shape: int = field(init=False)

    def __post_init__(self) -> None:
        grammar = (self.roles, self.ahead, self.back, self.between, self.side, self.change)
        object.__setattr__(self, "shape", _SHAPES.setdefault(grammar, len(_SHAPES)))


WORD = Tag(frozenset({"word"}))
BREAK = Tag(frozenset({"stop"}))
ANY_TERM = Tag(frozenset({"term", "finding"}))

Meaning = tuple[str, Any]


def build_matcher(language: Language, data: Data) -> PhraseMatcher[Tag]:
    inflected, exact = pattern_parser(language, data), pattern_parser(language, data, inflect=False)
    entries = [
        (_parse(parser, text), meaning)
        for parser, groups in [(inflected, _lexicon_groups(data)), (exact, _cue_groups(data))]
        for texts, meaning in groups
        for text in texts
    ]
    matcher = PhraseMatcher(entries, cache(_merge), WORD)
    for word in data.get("typos_of", ()):
        matcher.read_as(word, _typos(word))
    return matcher


def _typos(word: str) -> Iterator[str]:
    """The words one slip away that start with the same letter."""
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        for letter in ascii_lowercase:
            yield from (head + letter + tail, head + letter + tail[1:])


def pattern_parser(language: Language, data: Data, inflect: bool = True) -> PatternParser:
    forms = language.spellings if inflect else lambda word: [word]
    return PatternParser(data.get("words", {}), cache(lambda text: list(map(forms, language.words(text)))))


def term_phrases(language: Language, data: Data) -> dict[tuple[str, ...], str]:
    """Every phrase that names a finding without a site, and that finding."""
    parser = pattern_parser(language, data)
    return {
        phrase: name
        for name, finding in data["findings"].items()
        for text in finding.get("terms", ())
        for phrase in phrases_of(parser.parse(text))
    }


def _parse(parser: PatternParser, text: str) -> Pattern:
    pattern = parser.parse(text)
    if any(word is None for word, _ in beginnings(pattern)):
        raise RuleoutError(f"The pattern '{text}' needs a word that is not optional.")
    return pattern


def _lexicon_groups(data: Data) -> Iterator[tuple[list[str], Meaning]]:
    for name, finding in (data["findings"] | data.get("general_statements", {})).items():
        not_in, unless_in = (frozenset(finding.get(key, ())) for key in ("not_in", "unless_in"))
        yield finding.get("terms", []), ("sense", Sense(name, not_in=not_in, unless_in=unless_in))
        if name in data.get("diagnoses", ()):
            yield finding.get("terms", []), ("role", "diagnosis")
        yield finding.get("denials", []), ("sense", Sense(name, denies=True))
        for key, denies in [("in", False), ("denied_in", True)]:
            for site, texts in finding.get(key, {}).items():
                yield texts, ("sense", Sense(name, denies, only_in=site))
    for site, texts in data.get("sites", {}).items():
        yield texts, ("site", site)
    yield data.get("look_alikes", []), ("look_alike", None)


def _cue_groups(data: Data) -> Iterator[tuple[list[str], Meaning]]:
    for role, texts in data.get("grammar", {}).items():
        if role not in GRAMMAR:
            raise unknown("grammar role", role, GRAMMAR)
        yield texts, ("role", role)
    for key, kind in [("sides", "side"), ("changes", "change")]:
        for value, texts in data.get(key, {}).items():
            yield texts, (kind, value)
    for layer, source in enumerate([data, data.get("user_cues", {})]):
        for outcome, positions in source.get("cues", {}).items():
            for position, texts in positions.items():
                yield texts, ("cue", (layer, position, outcome))
        yield source.get("false_cues", []), ("cue", (layer, "false", None))


def _merge(meanings: tuple[Meaning, ...]) -> Tag:
    def all_of(kind: str) -> list:
        return [value for other, value in meanings if other == kind]

    senses = () if all_of("look_alike") else tuple(all_of("sense"))
    sites, sides, changes = all_of("site"), all_of("side"), all_of("change")
    cues = _cue_positions(all_of("cue"))
    ahead = next((outcome for position, outcome in cues.items() if position in _LOOKS_AHEAD), None)
    back = next((outcome for position, outcome in cues.items() if position in _LOOKS_BACK), None)
    derived = {
        "term": senses,
        "finding": any(sense.only_in is None for sense in senses),  # a term that needs no site
        "site": sites,
        "side": sides,
        "change": changes,
        "cue": ahead or back,
    }
    roles = frozenset([*all_of("role"), *cues, *(role for role, present in derived.items() if present)])
    if not roles:
        return WORD
    side, change = (values[0] if values else None for values in (sides, changes))
    return Tag(roles, senses, frozenset(sites), ahead, back, cues.get("between"), side, change)


def _cue_positions(cues: list[tuple[int, str, str]]) -> dict[str, str]:
    """The user's reading of a phrase replaces ours, and a false cue is no cue."""
    top = max((layer for layer, _, _ in cues), default=0)
    positions = {position: outcome for layer, position, outcome in cues if layer == top}
    return {} if "false" in positions else positions
