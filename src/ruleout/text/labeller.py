"""Labelling reports, and classing marked terms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain
from multiprocessing import get_context
from operator import or_
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ruleout.errors import RuleoutError, unknown
from ruleout.tables.schemas import EXCLUDED, LABELS, MENTIONS
from ruleout.text.engines import PROBABILITY_COLUMNS, Engine, load_engine
from ruleout.text.labels import Tally, long_table
from ruleout.text.language import load_language, with_plain_line_ends
from ruleout.text.lexicon import load_lexicon
from ruleout.text.reader import Mention, Reader
from ruleout.text.sections import ADDENDUM, Section, Sectioner
from ruleout.text.spans import classify_spans

MAX_CHARACTERS = 100_000
_BATCH = 2_000  # reports
_REMEMBERED = 500_000  # sentences
_GARBLED = re.compile(r"[\x00-\x08\x0e-\x19\ufffd]")
_MOST_GARBLED = 0.05  # share of characters
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST_REQUEST = 3  # sentences


@dataclass(frozen=True)
class Labelling:
    """The tables LABELS, MENTIONS and EXCLUDED. An excluded report has no labels."""

    report_ids: list[str]
    findings: list[str]
    matrix: np.ndarray
    mentions: pd.DataFrame
    excluded: pd.DataFrame

    @cached_property
    def labels(self) -> pd.DataFrame:
        return long_table(self.report_ids, self.findings, self.matrix).cast(LABELS.arrow).to_pandas()


class _Batch(NamedTuple):
    report_ids: list[str]
    matrix: np.ndarray
    mentions: pd.DataFrame | None
    excluded: list[tuple[str, str]]


class Labeller:
    """`engine` is "rules", "negspacy" or a trained model's folder; `lexicon` is a YAML file of additions."""

    def __init__(
        self,
        findings: Sequence[str] | None = None,
        language: str = "en",
        engine: str | Path = "rules",
        lexicon: str | Path | None = None,
        implied_denials: bool = False,
    ):
        self._settings = (findings, language, engine, lexicon, implied_denials)
        data = load_lexicon(language, Path(lexicon) if lexicon else None)
        self.findings = list(dict.fromkeys(findings or data["findings"]))
        for name in self.findings:
            if name not in data["findings"]:
                raise unknown("finding", name, data["findings"])
        self.language = load_language(language)
        self.reader: Reader = resolve_name(self.language.reader)(self.language, data, implied_denials)
        self.sectioner = Sectioner(self.language)
        self._engine = load_engine(engine, self.reader)
        self._tally = Tally(data["findings"])
        self._reported = {None, *self._tally.with_descendants(self.findings)}
        self._pack_claim = lru_cache(_REMEMBERED)(lambda claim: self._tally.pack(self.reader.named(claim)))
        self._packed: dict[str, int] = {}
        self._mentions: dict[str, list[Mention]] = {}

    def label(self, reports: pd.DataFrame, workers: int = 1, mentions: bool = True) -> Labelling:
        """Label a table with `report_id` and `text`. It is quicker without `mentions`, which stay empty."""
        ids, texts = _columns(reports)
        jobs = [
            (ids[i : i + _BATCH], texts[i : i + _BATCH], mentions) for i in range(0, len(ids) or 1, _BATCH)
        ]
        if workers > 1 and len(jobs) > 1:
            with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, self._settings) as pool:
                batches = list(pool.map(_label_in_worker, jobs))
        else:
            batches = [self._label_batch(*job) for job in jobs]
        tables = [batch.mentions for batch in batches if batch.mentions is not None]
        excluded = pd.DataFrame(
            [row for batch in batches for row in batch.excluded], columns=["id", "reason"]
        )
        return Labelling(
            report_ids=[report_id for batch in batches for report_id in batch.report_ids],
            findings=self.findings,
            matrix=np.concatenate([batch.matrix for batch in batches]),
            mentions=pd.concat(tables, ignore_index=True) if tables else MENTIONS.empty(),
            excluded=EXCLUDED.conform(excluded.assign(kind="report", fault=True)).to_pandas(),
        )

    def certainty(self, spans: pd.DataFrame) -> pd.DataFrame:
        """`spans`, which has `text`, `start` and `end`, with `certainty` and `cue` added."""
        return classify_spans(spans, self.language, self._engine)

    def _label_batch(self, ids: list[str], texts: list[Any], with_mentions: bool) -> _Batch:
        kept, excluded = [], []
        for report_id, text in zip(ids, texts, strict=True):
            parts = self.split(text)
            if isinstance(parts, str):
                excluded.append((report_id, parts))
            else:
                kept.append((report_id, text, parts))
        sentences = chain.from_iterable(sentences for _, _, parts in kept for _, sentences in parts)
        self._read(sentences, with_mentions)
        matrix = self._tally.matrix([self._merge(parts) for _, _, parts in kept], self.findings)
        table = self._mention_table(kept) if with_mentions else None
        return _Batch([report_id for report_id, _, _ in kept], matrix, table, excluded)

    def split(self, text: Any) -> list[tuple[Section, list[str]]] | str:
        """The sentences of each result section, or the reason why the report cannot be labelled."""
        if not isinstance(text, str) or not _LETTER.search(text):
            return "empty report"
        if len(text) > MAX_CHARACTERS:
            return "report too long"
        if not text.isprintable() and _is_garbled(text):
            return "unreadable report"
        text = with_plain_line_ends(text)
        sections = self.sectioner.results(text)
        if self.language.is_foreign(" ".join([text[start:end] for _, start, end in sections]) or text):
            return "report in another language"
        if not sections and (
            self.sectioner.has_result_header(text) or len(self.language.sentences(text)) > _LONGEST_REQUEST
        ):
            return "report without results"
        return [(section, self.language.sentences(text[section.start : section.end])) for section in sections]

    def _read(self, sentences: Iterator[str], with_mentions: bool) -> None:
        """Remember what each sentence says, reading only those not met before."""
        if len(self._packed) > _REMEMBERED:
            self._packed.clear()
            self._mentions.clear()
        needs_offsets = with_mentions or type(self._engine) is not Engine
        known = self._mentions if needs_offsets else self._packed
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in known]
        if needs_offsets:
            found = self._engine.mentions(new)
            self._mentions.update(zip(new, found, strict=True))
            self._packed.update(zip(new, map(self._tally.pack, found), strict=True))
        else:
            for sentence in new:
                self._packed[sentence] = reduce(or_, map(self._pack_claim, self.reader.claims(sentence)), 0)

    def _merge(self, parts: list[tuple[Section, list[str]]]) -> int:
        body, addenda, known = 0, [], self._packed
        for section, sentences in parts:
            packed = 0
            for sentence in sentences:
                packed |= known[sentence]
            if section.name == ADDENDUM:
                addenda.append(packed)
            else:
                body |= packed
        for addendum in addenda:
            body = self._tally.amended(body, addendum)
        return body

    def _mention_table(self, reports: list[tuple[str, str, list]]) -> pd.DataFrame:
        rows, probabilities = [], []
        for report_id, text, parts in reports:
            for (section, offset, _), sentences in parts:
                for sentence in sentences:
                    for mention in self._mentions[sentence]:
                        if mention.finding in self._reported:
                            rows.append(_row(report_id, text, section, offset, mention))
                            probabilities.append(mention.probabilities)
                    offset += len(sentence)
        table = MENTIONS.conform(pd.DataFrame(rows, columns=list(MENTIONS.columns))).to_pandas()
        table = table.astype({"cue_start": "Int64", "cue_end": "Int64"})
        if self._engine.gives_probabilities:
            table[PROBABILITY_COLUMNS] = np.array(probabilities, float).reshape(-1, len(PROBABILITY_COLUMNS))
        return table


def label(reports: str | Iterable[str] | pd.DataFrame, **settings: Any) -> Labelling:
    """Label one text, several (their ids count from 0), or a table. `settings` are those of `Labeller`."""
    if not isinstance(reports, pd.DataFrame):
        texts = [reports] if isinstance(reports, str) else list(reports)
        reports = pd.DataFrame({"report_id": range(len(texts)), "text": texts})
    return Labeller(**settings).label(reports)


def _row(report_id: str, text: str, section: str, offset: int, mention: Mention) -> tuple:
    start, end = offset + mention.start, offset + mention.end
    cue: tuple = (None, None, None)
    if mention.cue_start is not None and mention.cue_end is not None:
        cue_start, cue_end = offset + mention.cue_start, offset + mention.cue_end
        cue = (text[cue_start:cue_end], cue_start, cue_end)
    place = (report_id, mention.finding, section, start, end, text[start:end])
    return (*place, str(mention.certainty), *cue, mention.side, mention.change, mention.implied)


def _is_garbled(text: str) -> bool:
    """One escape code is enough: its last letter would run into the next word, and hide a "no"."""
    return "\x1b" in text or len(_GARBLED.findall(text)) > _MOST_GARBLED * len(text)


def _columns(reports: pd.DataFrame) -> tuple[list[str], list[Any]]:
    if missing := [column for column in ("report_id", "text") if column not in reports]:
        raise RuleoutError(f"The reports have no column {' or '.join(missing)}.")
    ids = reports["report_id"].astype("str")
    for is_bad, fault in [(ids.isna(), "has no report_id"), (ids.duplicated(), "repeats a report_id")]:
        if is_bad.any():
            raise RuleoutError(f"Row {is_bad.to_numpy().argmax() + 1} of the reports {fault}.")
    return ids.tolist(), reports["text"].tolist()


_worker: Labeller


def _start_worker(*settings: Any) -> None:
    global _worker
    _worker = Labeller(*settings)


def _label_in_worker(job: tuple[list[str], list[Any], bool]) -> _Batch:
    return _worker._label_batch(*job)
