"""Reports in every format that ruleout reads: see docs/report-formats.md."""

from dataclasses import replace
from pathlib import Path

from ruleout.datasets.archives import Member, file_opener, is_archive, members, refusing_damage
from ruleout.datasets.exclusions import gather
from ruleout.datasets.reports.documents import Documents, is_document
from ruleout.datasets.reports.history import Reports, settle
from ruleout.datasets.reports.tabular import Columns, is_delimited, read_report_table
from ruleout.errors import RuleoutError
from ruleout.tables.header import MissingColumns
from ruleout.tables.read import PARQUET, naming, read_text, suffix_of


def read_reports(path: Path | str, columns: Columns | None = None) -> Reports:
    """The text that counts of each report in a file, a folder or an archive, in order of appearance.

    `columns` maps the keys of `tabular.NAMES`, such as report_id and text, to a table's own names.
    """
    path = Path(path)
    with naming(path):
        if (path.is_dir() and suffix_of(path) not in PARQUET) or is_archive(path):
            return _read_documents(path, alone=False)
        if path.is_file() and is_document(path):
            return _read_documents(path, alone=True)
        try:
            versions = read_report_table(path, columns or {})
        except MissingColumns:
            if suffix_of(path) != ".txt" or columns or is_delimited(read_text(path)):
                raise
            return _read_documents(path, alone=True)
        if versions.empty:
            raise RuleoutError("The table has a header, but no reports.")
        return settle(versions)


def _read_documents(path: Path, alone: bool) -> Reports:
    documents = Documents()
    with refusing_damage(path):
        if alone:
            documents.add(Member(path.name, file_opener(path)))
        else:
            documents.add_all(members(path))
    versions = documents.versions()
    if versions.empty:
        raise RuleoutError("No reports were found: no text file, HL7 ORU, FHIR DiagnosticReport or DICOM SR.")
    settled = settle(versions.set_axis(versions.index + 1), "record")
    return replace(settled, excluded=gather([settled.excluded, documents.skipped()]))
