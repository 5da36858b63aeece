"""Inline XML in the style of MedTxt: each <article> is a report, and each <d certainty="..."> a term."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from ruleout.certainty.annotations.reading import Reading, marked_term
from ruleout.errors import RuleoutError
from ruleout.folders import digest
from ruleout.tables.read import read_text


def read_medtxt(path: Path) -> Iterator[Reading]:
    try:
        root = ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise RuleoutError(f"Line {error.position[0]} is not well-formed XML.") from None
    except DefusedXmlException:
        raise RuleoutError("XML that declares entities is not read.") from None
    for number, article in enumerate(root.iter("article"), start=1):
        place, text = f"Article {number}", "".join(article.itertext())
        terms = tuple(
            marked_term(place, text, start, end, [tag.get("certainty"), tag.get("type")])
            for tag, start, end in _spans(article)
            if tag.tag == "d"
        )
        # A title names a case, on which there may be several reports.
        report_id = "-".join(filter(None, [article.get("title"), article.get("id") or digest(text)]))
        yield Reading(report_id, text, terms, place, article.get("annotator"))


def _spans(article: Element) -> Iterator[tuple[Element, int, int]]:
    """Each element with its offsets in the article's text."""
    position = len(article.text or "")
    open_tags = [(article, iter(article), 0)]
    while open_tags:
        tag, children, start = open_tags[-1]
        if (child := next(children, None)) is not None:
            open_tags.append((child, iter(child), position))
            position += len(child.text or "")
        else:
            open_tags.pop()
            yield tag, start, position
            position += len(tag.tail or "")
