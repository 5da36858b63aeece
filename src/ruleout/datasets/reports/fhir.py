"""FHIR DiagnosticReports in JSON: alone, in Bundles or as NDJSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ruleout.datasets.reports.markup import attachment_text, html_text
from ruleout.datasets.reports.version import (
    NO_TEXT,
    UNKNOWN_STATUS,
    UNREADABLE,
    Status,
    Version,
    join_sections,
    parse_status,
)
from ruleout.tables.read import json_values

MARK = re.compile(r'"resourceType"\s*:')
_REFERRED_TO = ("Observation", "ImagingStudy", "ServiceRequest", "Binary", "Patient")

Resource = dict[str, Any]


class Resources:
    """Collects resources from any number of files, since a bulk export has one file for each type."""

    def __init__(self) -> None:
        self._reports: list[tuple[str, Resource]] = []
        self._index: dict[str, Resource] = {}

    def add(self, text: str, source: str) -> None:
        for _, value in json_values(text):
            for url, resource in _unbundle(value):
                kind = resource.get("resourceType")
                if kind == "DiagnosticReport":
                    self._reports.append((source, resource))
                elif kind in _REFERRED_TO:
                    self._index[url] = self._index[f"{kind}/{resource.get('id')}"] = resource

    def versions(self) -> Iterator[tuple[str, Version]]:
        for source, report in self._reports:
            try:
                yield source, self._version(report)
            except (AttributeError, TypeError, KeyError):  # an element of another shape than the standard's
                yield source, Version("", report_id=str(report.get("id", "")), problem=UNREADABLE)

    def _version(self, report: Resource) -> Version:
        studies = self._follow(report, report.get("imagingStudy", []) + report.get("study", []))
        orders = self._follow(report, report.get("basedOn", []))
        references = report.get("basedOn", []) + report.get("imagingStudy", []) + report.get("study", [])
        identifiers = [
            name for holder in (report, *orders, *studies) for name in holder.get("identifier", [])
        ]
        identifiers += [reference["identifier"] for reference in references if "identifier" in reference]
        uid = _value(name for name in identifiers if name.get("system") == "urn:dicom:uid")
        status, meta = parse_status(report.get("status")), report.get("meta", {})
        text = self._text(report)
        return Version(
            text or "",
            report_id=report.get("id") or _value(report.get("identifier", [])),
            accession=_value(filter(_is_accession, identifiers)),
            study_uid=uid and uid.removeprefix("urn:oid:"),
            patient_id=self._patient_id(report),
            status=status or Status.FINAL,
            time=report.get("issued") or meta.get("lastUpdated"),
            sequence=meta.get("versionId") or meta.get("lastUpdated"),
            problem=UNKNOWN_STATUS if status is None else NO_TEXT if text is None else None,
        )

    def _text(self, report: Resource) -> str | None:
        """The report as issued, else its narrative or results, and its conclusion. None for a lone PDF."""
        forms = sorted(report.get("presentedForm", []), key=lambda f: "plain" not in f.get("contentType", ""))
        readable = [
            (form.get("contentType"), text) for form in forms if (text := self._attached(report, form))
        ]
        conclusion = report.get("conclusion") or ""
        if readable:  # forms of one type are parts, such as an addendum; those of other types are copies
            text = "\n\n".join(dict.fromkeys(text for kind, text in readable if kind == readable[0][0]))
            return (
                text
                if _holds(text, conclusion)
                else join_sections([(None, text), ("IMPRESSION", conclusion)])
            )
        results = [
            (
                _name(result.get("code", {})),
                result.get("valueString") or _name(result.get("valueCodeableConcept", {})),
            )
            for result in self._follow(report, report.get("result", []))
            if parse_status(result.get("status")) != Status.CANCELLED
        ]
        narrative = html_text(report.get("text", {}).get("div", ""))
        whole = _holds(narrative, conclusion) if conclusion else not forms
        if whole and not results and len(narrative) > len(conclusion):
            return narrative
        return join_sections([*results, ("IMPRESSION", conclusion)]) or (None if forms else "")

    def _attached(self, report: Resource, form: Resource) -> str | None:
        holder = next(iter(self._follow(report, [{"reference": form.get("url", "")}])), form)
        return attachment_text(form.get("data") or holder.get("data", ""), form.get("contentType", ""))

    def _patient_id(self, report: Resource) -> str | None:
        subject = report.get("subject", {})
        patient = next(iter(self._follow(report, [subject])), {})
        named = _local(subject.get("reference", "")).rpartition("/")[2]
        return patient.get("id") or named or subject.get("identifier", {}).get("value")

    def _follow(self, report: Resource, references: list[Resource]) -> list[Resource]:
        """Those of the resources referred to that are at hand. Nothing is fetched."""
        contained = {f"#{resource.get('id')}": resource for resource in report.get("contained", [])}
        urls = [reference["reference"] for reference in references if reference.get("reference")]
        found = (contained.get(url) or self._index.get(url) or self._index.get(_local(url)) for url in urls)
        return [resource for resource in found if resource]


def _unbundle(value: object, url: str = "") -> Iterator[tuple[str, Resource]]:
    if not isinstance(value, dict):
        return
    yield url, value
    entries = value.get("entry") if value.get("resourceType") == "Bundle" else None
    for entry in entries if isinstance(entries, list) else []:
        if isinstance(entry, dict):
            yield from _unbundle(entry.get("resource"), str(entry.get("fullUrl", "")))


def _holds(text: str, part: str) -> bool:
    return "".join(part.split()) in "".join(text.split())


def _local(url: str) -> str:
    """Type/id, without the server and the version."""
    return "/".join(url.partition("/_history")[0].split("/")[-2:])


def _is_accession(identifier: Resource) -> bool:
    codes = [coding.get("code") for coding in identifier.get("type", {}).get("coding", [])]
    return (
        "ACSN" in codes
        or "accession" in (identifier.get("system", "") + _name(identifier.get("type", {}))).lower()
    )


def _value(identifiers: Iterable[Resource]) -> str | None:
    return next((identifier["value"] for identifier in identifiers if identifier.get("value")), None)


def _name(concept: Resource) -> str:
    return concept.get("text") or next(
        (c["display"] for c in concept.get("coding", []) if "display" in c), ""
    )
