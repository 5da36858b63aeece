"""Plain text from the HTML, RTF and attachments that messages carry."""

import base64
import binascii
import re
from html.parser import HTMLParser

from ruleout.errors import RuleoutError
from ruleout.tables.text import decode

_PARAGRAPHS = {"p", "div", "li", "tr", "table", "pre", "section", "dt", "dd", *(f"h{n}" for n in range(1, 7))}
_UNSEEN = {"title", "script", "style", "del", "s", "strike"}
_HTML = re.compile(r"\s*<(\?xml|!doctype|html|body|div|p|span|pre|h\d)\b", re.IGNORECASE)


def plain_text(text: str) -> str:
    if text.lstrip().startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        return rtf_to_text(text, errors="replace").encode(errors="replace").decode().strip()
    return html_text(text) if _HTML.match(text) else text


def attachment_text(encoded: str, media_type: str) -> str | None:
    """The text of a base64 attachment, or None if it is a PDF, a picture or damaged."""
    media_type = media_type.lower()
    if re.search("pdf|image|word", media_type):
        return None
    try:
        text = decode(base64.b64decode("".join(encoded.split()), validate=True))
    except (binascii.Error, ValueError, RuleoutError):
        return None
    if text.startswith("%PDF"):
        return None
    return html_text(text) if "html" in media_type else plain_text(text)


def html_text(html: str) -> str:
    reader = _TextReader()
    reader.feed(html)
    reader.close()
    lines = (line.strip() for line in "".join(reader.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _TextReader(HTMLParser):
    """Keeps the breaks that a browser would show. It resolves no entity but HTML's own."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen: str | None = None
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self._unseen = self._unseen or tag
        self._preformatted |= tag == "pre"
        self.parts.append("\n\n" if tag in _PARAGRAPHS else {"br": "\n", "td": " ", "th": " "}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = None
        self._preformatted &= tag != "pre"
        self.parts.append("\n\n" if tag in _PARAGRAPHS else "")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(data if self._preformatted else re.sub(r"\s+", " ", data))
