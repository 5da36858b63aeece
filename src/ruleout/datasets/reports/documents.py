"""Reports in files of their own: text, HL7, FHIR, DICOM or Open-i's XML, told apart by their content."""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO, cast

import pandas as pd

from ruleout.datasets.archives import Member
from ruleout.datasets.exclusions import exclude
from ruleout.datasets.folders import PICTURES
from ruleout.datasets.reports import fhir, hl7
from ruleout.datasets.reports.citation import read_citation
from ruleout.datasets.reports.markup import plain_text
from ruleout.datasets.reports.version import UNREADABLE, Version
from ruleout.errors import RuleoutError
from ruleout.tables.cells import as_key
from ruleout.tables.read import JSON, suffix_of
from ruleout.tables.text import decode

MAX_FILE_BYTES = 2**30
OTHER_FORMAT = "file is in no report format"
_TEXT = (".txt", ".text", ".rtf", ".html", ".htm")
_MESSAGES = (".hl7", ".oru", *JSON)
_DICOM = (".dcm", ".dicom", ".sr")
_HEAD_BYTES = 4096


def is_document(path: Path) -> bool:
    """False for what may be a table, which a .txt or .json file may be."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            head = file.read(2**24 if suffix_of(path) in JSON else _HEAD_BYTES)  # keys come in any order
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False
    by_name = suffix_of(path) in {*_TEXT, *_MESSAGES, ".xml"} - {".txt", *JSON}
    return by_name or is_dicom(path.name, head) or _is_message(head)


def is_dicom(name: str, head: bytes) -> bool:
    return head[128:132] == b"DICM" or name.lower().endswith(_DICOM) or head[:2] == b"\x08\x00"


def _is_message(head: bytes) -> bool:
    """HL7 or FHIR, both of which start in ASCII whatever their encoding."""
    start = head.replace(b"\0", b"").decode("ascii", errors="ignore")
    return bool(hl7.START.match(start) or (start.lstrip()[:1] in "{[" and fhir.MARK.search(start)))


class Documents:
    """Collects the versions in any number of files."""

    def __init__(self) -> None:
        self._found: list[tuple[str, Version]] = []
        self._texts: list[tuple[PurePosixPath, str]] = []
        self._resources = fhir.Resources()
        self._skipped: list[str] = []

    def add_all(self, members: Iterable[Member]) -> None:
        """In a folder, a file that cannot be read is one report's fault and stops nothing."""
        for member in members:
            try:
                self.add(member)
            except (RuleoutError, OSError, EOFError, zlib.error):
                self._found.append((member.name, Version("", problem=UNREADABLE)))

    def add(self, member: Member) -> None:
        name = PurePosixPath(member.name.removesuffix(".gz"))
        suffix = name.suffix.lower()
        if suffix in PICTURES:
            return
        with member.open() as stored:
            file = cast(IO[bytes], gzip.GzipFile(fileobj=stored)) if member.name.endswith(".gz") else stored
            head = file.read(_HEAD_BYTES)
            if is_dicom(name.name, head):
                file.seek(0)
                return self._add_dicom(member.name, file)
            if suffix not in (*_TEXT, *_MESSAGES, ".xml") and not _is_message(head):
                return self._skipped.append(member.name)
            data = _read_rest(head, file)
        if suffix == ".xml":
            self._found.append((member.name, read_citation(data)[0]))
        elif suffix in _TEXT and not _is_message(head):
            self._texts.append((name, plain_text(decode(data))))
        elif suffix in JSON or head.lstrip()[:1] in b"{[":
            self._resources.add(decode(data), member.name)
        else:
            self._found += [(member.name, version) for version in hl7.read_hl7(decode(data))]

    def _add_dicom(self, name: str, file: IO[bytes]) -> None:
        from ruleout.datasets.reports.structured_report import read_structured_report

        if version := read_structured_report(file):
            self._found.append((name, version))

    def versions(self) -> pd.DataFrame:
        found = [*self._found, *self._resources.versions()]
        versions = pd.DataFrame([version for _, version in found], columns=Version._fields, dtype="str")
        versions["source"] = [source for source, _ in found]
        return pd.concat([_named_by_accession(versions), self._text_files()], ignore_index=True)

    def skipped(self) -> pd.DataFrame:
        return exclude("report", self._skipped, OTHER_FORMAT, fault=False)

    def _text_files(self) -> pd.DataFrame:
        """A text file's name is its id; with its folders, where two files have one name."""
        counts = Counter(name.stem for name, _ in self._texts)
        rows = [
            (name.stem if counts[name.stem] == 1 else str(name.with_suffix("")), text, str(name))
            for name, text in self._texts
        ]
        return pd.DataFrame(rows, columns=["report_id", "text", "source"], dtype="str")


def _read_rest(head: bytes, file: IO[bytes]) -> bytes:
    blocks = [head]
    while len(head) == _HEAD_BYTES and (block := file.read(2**20)):
        blocks.append(block)
        if len(blocks) > MAX_FILE_BYTES >> 20:
            raise RuleoutError(f"The file is larger than {MAX_FILE_BYTES >> 30} GB. Split it.")
    return b"".join(blocks)


def _named_by_accession(versions: pd.DataFrame) -> pd.DataFrame:
    """A report's id is its accession number, also in a version that omits it, such as a cancellation."""
    keys = ["report_id", "accession", "study_uid", "patient_id", "time", "sequence"]
    versions[keys] = versions[keys].apply(as_key)
    known = versions.groupby("report_id")["accession"].transform("first")
    return versions.assign(report_id=versions["accession"].fillna(known).fillna(versions["report_id"]))
