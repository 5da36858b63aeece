"""Open-i's XML, which files a report as the abstract of a citation."""

from collections.abc import Mapping
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from ruleout.datasets.reports.version import UNREADABLE, Version, join_sections

SECTIONS = ("comparison", "indication", "findings", "impression")


def read_citation(data: bytes) -> tuple[Version, list[str]]:
    """The report, and the ids of its images. XML that declares entities is unreadable."""
    try:
        root = fromstring(data)
    except (ParseError, DefusedXmlException, LookupError, ValueError):
        return Version("", problem=UNREADABLE), []
    name = root.find("uId")
    if name is None:
        return Version("", problem=UNREADABLE), []
    sections = {part.get("Label", "").lower(): "".join(part.itertext()) for part in root.iter("AbstractText")}
    images = [image.get("id", "") for image in root.iter("parentImage")]
    return Version(citation_text(sections), report_id=name.get("id")), images


def citation_text(sections: Mapping[str, str]) -> str:
    """Empty without findings and impression, since the rest says nothing of the image."""
    if not (sections.get("findings", "") + sections.get("impression", "")).strip():
        return ""
    return join_sections((name, sections.get(name)) for name in SECTIONS)
