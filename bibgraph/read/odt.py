"""OpenDocument text, as LibreOffice writes it, with its footnotes and endnotes."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator

from lxml import etree

from bibgraph.errors import UnreadableError
from bibgraph.read import xml
from bibgraph.read.document import RAISE, Document
from bibgraph.read.docx import DEFAULT_SIZE, Paragraph, attribute, from_word_processor
from bibgraph.read.packed import member, open_zip
from bibgraph.read.text import italic
from bibgraph.read.xml import Element

# Tracked deletions, comments, the table of contents, and what describes a picture.
_UNSEEN = ("tracked-changes", "annotation", "table-of-content", "desc", "binary-data")
_PARAGRAPHS = ("p", "h")
_SPACES = ("s", "tab", "line-break")
_RAISED = re.compile(r"super|[1-9]")  # as a position; "sub" and "-33%" are lowered
_POINTS = re.compile(r"([1-9]\d{0,2}(?:\.\d+)?)pt")


def read_odt(data: bytes) -> Document:
    archive = open_zip(data)
    if b"encryption-data" in (member(archive, "META-INF/manifest.xml") or b""):
        raise UnreadableError("it is password-protected")
    content = _part(archive, "content.xml")
    text = content.find("body/text")
    if text is None:
        raise UnreadableError("not an OpenDocument text: it has no text in content.xml")
    etree.strip_elements(text, *_UNSEEN, with_tail=False)
    reader = _Reader(_part(archive, "styles.xml"), content)
    body = list(reader.paragraphs(text))
    return from_word_processor(body, reader.notes(), "odt")


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    data = member(archive, name)
    return xml.without_namespaces(xml.parse(data)) if data else etree.Element("absent")


class _Reader:
    def __init__(self, *parts: Element) -> None:
        self._styles = {attribute(s, "name"): s for part in parts for s in part.iter("style")}
        self._lists = {
            attribute(style, "name"): style.find("list-level-style-number")
            for part in parts
            for style in part.iter("list-style")
            if len(style) and style[0].tag == "list-level-style-number"
        }
        self._counts: Counter[str | None] = Counter()
        # Footnotes and endnotes share one sequence, so that no two have the same mark.
        self._notes: list[Element] = []

    def paragraphs(self, holder: Element) -> Iterator[Paragraph]:
        for child in holder:
            if child.tag in _PARAGRAPHS and (text := " ".join(self._text(child).split())):
                yield self._paragraph(child, self._label(child) + text)
            if child.tag != "note":  # a paragraph may hold a frame with more of them
                yield from self.paragraphs(child)

    def notes(self) -> Iterator[str]:
        for number, note in enumerate(list(self._notes), 1):
            texts = (paragraph.text for paragraph in self.paragraphs(note))
            yield " ".join([str(number).translate(RAISE), *texts])

    def _lineage(self, element: Element) -> list[Element]:
        """The element's style, and those that it inherits from."""
        found: list[Element] = []
        name = attribute(element, "style-name")
        while (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = attribute(style, "parent-style-name")
        return found

    def _property(self, name: str, *elements: Element) -> str:
        styles = (style for element in elements for style in self._lineage(element))
        values = (attribute(style.find("text-properties"), name) for style in styles)
        return next(filter(None, values), "")

    def _paragraph(self, element: Element, text: str) -> Paragraph:
        spans = [span for span in element.iterfind("span") if 2 * len(span.text or "") > len(text)]
        points = _POINTS.fullmatch(self._property("font-size", *spans, element))
        # Direct formatting makes a style such as "P1", whose parent is the one that was chosen.
        names = (attribute(style, "name") or "" for style in self._lineage(element))
        return Paragraph(
            text,
            next((name.lower() for name in names if not re.fullmatch(r"P\d+", name)), ""),
            round(2 * float(points[1])) if points else DEFAULT_SIZE,
            self._property("font-weight", *spans, element) == "bold",
        )

    def _text(self, element: Element) -> str:
        text = element.text or ""
        for child in element:
            if child.tag == "note":
                self._notes.append(child)
                text += str(len(self._notes)).translate(RAISE)
            elif child.tag in _SPACES:
                text += " "
            elif child.tag not in ("frame", *_PARAGRAPHS):
                text += self._text(child)
            text += child.tail or ""
        if element.tag != "span":
            return text
        if _RAISED.match(self._property("text-position", element)):
            return text.translate(RAISE)
        return italic(text) if self._property("font-style", element) == "italic" else text

    def _label(self, paragraph: Element) -> str:
        """The number that is printed before an item of a list, such as a numbered reference."""
        lists = list(paragraph.iterancestors("list"))
        item = paragraph.getparent()
        if len(lists) != 1 or item is None or item.tag != "list-item" or item[0] is not paragraph:
            return ""
        name = attribute(lists[0], "style-name")
        level = self._lists.get(name)
        if attribute(level, "num-format") != "1":
            return ""
        continued = any(
            key.endswith(("continue-numbering", "continue-list")) for key in lists[0].attrib
        )
        first = item.getprevious() is None and not continued
        self._counts[name] = 1 if first else self._counts[name] + 1
        before, after = (attribute(level, f"num-{side}") or "" for side in ("prefix", "suffix"))
        return f"{before}{self._counts[name]}{after} "
