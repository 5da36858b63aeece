"""Finding the parts of a report that state results."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ruleout.text.language import Language
from ruleout.text.lexicon import language_file

BODY, FINDINGS, ADDENDUM, WET_READ = "body", "findings", "addendum", "wet_read"
_BANNER, _ORGAN = "final_report", "organ"
_LONGEST_HEADER = 48  # characters
_SHORTEST_MISSPELLING = 7
_BLANK_LINE = re.compile(r"\S[^\S\n]*\n[^\S\n]*\n")


class Section(NamedTuple):
    name: str
    start: int
    end: int


class _Header(NamedTuple):
    name: str
    start: int
    end: int


class Sectioner:
    def __init__(self, language: Language):
        settings = language_file(language.code, "sections")
        self._language = language
        self._is_result = {*settings["results"], BODY}
        self._may_hold_results = set(settings.get("may_hold_results", ()))
        self._need_colon = set(settings.get("need_colon", ()))
        self._colons = re.compile(settings["header_end"]).finditer
        self._own_lines = re.compile(settings["header_line"]).finditer
        self._patterns = {
            name: re.compile(f"(?:{'|'.join(patterns)})".replace(" ", r"[\W_]+"), re.IGNORECASE)
            for name, patterns in (settings["results"] | settings["others"]).items()
        }
        self._plain_headers = {
            pattern: name
            for name, patterns in (settings["results"] | settings["others"]).items()
            for pattern in patterns
            if pattern.replace(" ", "").isalpha() and name != _ORGAN
        }
        self._header_ending = lru_cache(50_000)(self._header_ending_uncached)
        self._name_of = lru_cache(50_000)(self._name_of_uncached)

    def results(self, text: str) -> list[Section]:
        """The sections to label. A wet read is among them only if there is nothing else."""
        headers = self._headers(text)
        if not headers:
            return [Section(BODY, 0, len(text))]
        names = [header.name for header in headers]
        sections = [Section(BODY, 0, headers[0].start)]
        ends = [*(header.start for header in headers[1:]), len(text)]
        enclosing = None  # an addendum or wet read can have headers of its own
        for index, ((name, start, after), end) in enumerate(zip(headers, ends, strict=True)):
            if name in (ADDENDUM, WET_READ):
                follows_results = name == ADDENDUM and not {FINDINGS, "impression"}.isdisjoint(names[:index])
                enclosing = name if follows_results or _BANNER in names[index:] else None
            elif name == _BANNER:
                name, enclosing = BODY, None
            elif name == _ORGAN:  # "Heart: normal" needs its header
                name, after = sections[-1].name if sections[-1].name != BODY else FINDINGS, start
            if name in self._is_result:
                sections.append(Section(enclosing or name, after, end))
            elif FINDINGS not in names:
                sections.append(Section(enclosing or BODY, self._stray_results(text, name, after, end), end))
        filled = [section for section in sections if _has_letters(text, section.start, section.end)]
        return [section for section in filled if section.name != WET_READ] or filled

    def has_result_header(self, text: str) -> bool:
        return any(header.name in self._is_result for header in self._headers(text))

    def _stray_results(self, text: str, name: str, start: int, end: int) -> int:
        """Where results begin that stand, with no header of their own, under one such as COMPARISON."""
        if name in self._may_hold_results:
            return start
        paragraph_end = _BLANK_LINE.search(text, start, end)
        return paragraph_end.end() if paragraph_end else end

    def _headers(self, text: str) -> list[_Header]:
        headers = []
        floor = 0
        for colon in self._colons(text):
            end = colon.start()
            before = text[max(floor, end - _LONGEST_HEADER) : end].rpartition(".")[2]
            floor = colon.end()
            if found := self._header_ending(before):
                headers.append(_Header(found[0], end - len(before) + found[1], floor))
        if "\n" not in text:
            return headers
        lines = [
            _Header(name, max(line.start(1) - 1, 0), line.end() - 1)
            for line in self._own_lines(f"\n{text}\n")
            if (name := self._name_of(line[1], False)) and name != _ORGAN
            if line[1].lower() not in self._need_colon
            if not self._is_in_sentence(text[max(line.start() - _LONGEST_HEADER, 0) : line.start()])
        ]
        if not lines:
            return headers
        apart = [line for line in lines if not any(h.start <= line.start < h.end for h in headers)]
        return sorted(headers + apart, key=lambda header: header.start)

    def _header_ending_uncached(self, before: str) -> tuple[str, int] | None:
        """The longest header with which `before` ends, and where it starts."""
        organ = None  # its patterns are loose, so any other header comes first
        for start, _ in self._language.spans(before):
            lead, candidate = before[:start], before[start:].rstrip(" \t\n*_")
            if not before[start].isalpha() or _BLANK_LINE.search(candidate):
                continue
            starts_line = not _has_letters(lead, lead.rfind("\n") + 1, start)
            name = self._name_of(candidate, starts_line)
            if name == _ORGAN:
                if starts_line and "\n" not in candidate and not self._is_in_sentence(lead):
                    organ = name, start
            elif name and (starts_line or not self._is_in_sentence(lead)):
                return name, start
        return organ

    def _is_in_sentence(self, lead: str) -> bool:
        """As "study" is in "compared with the prior study:"."""
        last = lead.rstrip(" \t").removesuffix("\n").rstrip(" \t")
        if not last[-1:].isalpha():
            return False
        return bool(self._language.leads_on(self._language.words(last)[-1]))

    def _name_of_uncached(self, candidate: str, may_be_misspelt: bool) -> str | None:
        for name, pattern in self._patterns.items():
            if pattern.fullmatch(candidate):
                return name
        if may_be_misspelt and len(candidate) >= _SHORTEST_MISSPELLING:
            for nearest in get_close_matches(candidate.lower(), self._plain_headers, n=1, cutoff=0.84):
                return self._plain_headers[nearest]
        return None


_has_letters = re.compile(r"[^\W\d_]").search
