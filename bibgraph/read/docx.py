"""Word documents, with their footnotes and endnotes."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree

from bibgraph.errors import UnreadableError
from bibgraph.read import xml
from bibgraph.read.document import RAISE, Document, Zone
from bibgraph.read.glyphs import mend
from bibgraph.read.packed import member, open_zip
from bibgraph.read.text import from_paragraphs, italic
from bibgraph.read.xml import Element

# Tracked deletions, and the second copy of a text box that is kept for old readers.
_UNSEEN = ("del", "moveFrom", "Fallback")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTE_MARKS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
FRONT = 25  # paragraphs in which the title and authors stand
DEFAULT_SIZE = 22  # half-points


class Paragraph(NamedTuple):
    text: str
    style: str
    size: int
    bold: bool


def read_docx(data: bytes) -> Document:
    archive = open_zip(data)
    main = next((n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n)), None)
    if main is None:
        raise UnreadableError("not a Word document: it has no word/document.xml")
    reader = _Reader(archive)
    body = list(reader.paragraphs(_part(archive, main)))
    return from_word_processor(body, reader.notes(), "docx")


def from_word_processor(body: list[Paragraph], notes: Iterable[str], source: str) -> Document:
    """Each note begins with its mark."""
    zoned: list[tuple[str, Zone]] = [(paragraph.text, "body") for paragraph in body]
    zoned += [(text, "note") for text in notes]
    document = from_paragraphs(zoned, source)
    # The file's own properties are not used: they name whoever typed it.
    for field in ("Title", "Author", "Date"):
        if styled := [mend(p.text) for p in body[:FRONT] if p.style == field.lower()]:
            document.metadata[field] = "; ".join(styled) if field == "Author" else styled[0]
    if body and len(lines := document.lines()) == len(body):
        usual = max(body, key=lambda paragraph: len(paragraph.text)).size
        for line, paragraph in zip(lines, body, strict=True):
            line.size *= paragraph.size / usual
            line.bold = paragraph.bold
    return document


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    if (data := member(archive, name)) is None:
        return etree.Element("absent")
    root = xml.without_namespaces(xml.parse(data))
    etree.strip_elements(root, *_UNSEEN)
    return root


def attribute(element: Element | None, name: str = "val") -> str | None:
    """An attribute, in whichever namespace."""
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)


def _first(holders: Iterable[Element | None], path: str) -> Element | None:
    found = (holder.find(path) for holder in holders if holder is not None)
    return next((element for element in found if element is not None), None)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false")


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in _NOTE_MARKS.values()
            for note in _part(archive, f"word/{kind}s.xml")
        }
        styles = _part(archive, "word/styles.xml")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._defaults = styles.find("docDefaults/rPrDefault")
        numbering = _part(archive, "word/numbering.xml")
        shapes = {attribute(a, "abstractNumId"): a for a in numbering.iterfind("abstractNum")}
        self._lists = {
            attribute(number, "numId"): shape.find("lvl")
            for number in numbering.iterfind("num")
            if (shape := shapes.get(attribute(number.find("abstractNumId")))) is not None
        }
        self._counts: Counter[str | None] = Counter()
        # Footnotes and endnotes share one sequence, so that no two have the same mark.
        self._marks: dict[tuple[str, str | None], str] = {}

    def paragraphs(self, root: Element) -> Iterator[Paragraph]:
        for paragraph in root.iter("p"):
            runs = [r for r in paragraph.iter("r") if next(r.iterancestors("p")) is paragraph]
            if text := " ".join("".join(map(self._run, runs)).split()):
                style = self._styles.get(attribute(paragraph.find("pPr/pStyle")) or "Normal")
                longest = max(runs, key=lambda run: len(run.findtext("t") or ""))
                holders = longest, style, self._styles.get("Normal"), self._defaults
                size, bold = (_first(holders, f"rPr/{name}") for name in ("sz", "b"))
                points = attribute(size) or ""
                yield Paragraph(
                    self._label(paragraph) + text,
                    (attribute(_first([style], "name")) or "").lower(),
                    int(points) if re.fullmatch("[1-9][0-9]{,3}", points) else DEFAULT_SIZE,
                    _is_on(bold),
                )

    def notes(self) -> Iterator[str]:
        for key, mark in list(self._marks.items()):
            if key in self._notes:
                yield " ".join([mark, *(p.text for p in self.paragraphs(self._notes[key]))])

    def _property(self, element: Element, path: str, style: str) -> Element | None:
        """Set on the element itself, or by its style."""
        return _first((element, self._styles.get(attribute(element.find(style)) or "")), path)

    def _run(self, run: Element) -> str:
        text = ""
        for child in run:
            tag = str(child.tag)
            if tag in _NOTE_MARKS:
                key = _NOTE_MARKS[tag], attribute(child, "id")
                text += self._marks.setdefault(key, str(len(self._marks) + 1).translate(RAISE))
                if attribute(child, "customMarkFollows") in ("1", "true"):
                    break
            else:
                text += (child.text or "") if tag == "t" else _CHARACTERS.get(tag, "")
        raised = attribute(self._property(run, "rPr/vertAlign", "rPr/rStyle")) == "superscript"
        if raised:
            return text.translate(RAISE)
        return italic(text) if _is_on(self._property(run, "rPr/i", "rPr/rStyle")) else text

    def _label(self, paragraph: Element) -> str:
        """The number that Word prints before an item of a list, such as a numbered reference."""
        item = self._property(paragraph, "pPr/numPr", "pPr/pStyle")
        if item is None or attribute(item.find("ilvl")) not in (None, "0"):
            return ""
        name = attribute(item.find("numId"))
        level = self._lists.get(name)
        if level is None or attribute(level.find("numFmt")) != "decimal":
            return ""
        self._counts[name] += 1
        return (attribute(level.find("lvlText")) or "%1.").replace(
            "%1", str(self._counts[name])
        ) + " "
