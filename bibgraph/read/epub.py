"""EPUB books: their chapters joined into one web page, so that links between them find notes."""

import posixpath
import re
import zipfile
from collections.abc import Container
from urllib.parse import unquote

from lxml import html
from lxml.html import HtmlElement

from bibgraph.errors import UnreadableError
from bibgraph.limits import MB
from bibgraph.read import xml
from bibgraph.read.document import Document
from bibgraph.read.html import parse_html, read_page
from bibgraph.read.packed import MAX_OFFICE_BYTES, decode, member, open_zip
from bibgraph.read.xml import Element

# An HTML parser takes XHTML's <a/> or <title/> for a tag that is never closed.
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link|col|wbr)\b)([\w:]+)([^<>]*)/>")
_PAGE_NUMBERS = ".//*[contains(@role, 'pagebreak')]"


def read_epub(data: bytes) -> Document:
    archive = open_zip(data)
    root = _part(archive, "META-INF/container.xml").find(".//rootfile")
    name = "" if root is None else root.get("full-path", "")
    package = _part(archive, name)
    items = {item.get("id"): item for item in package.iterfind("manifest/item")}
    spine = (items.get(ref.get("idref")) for ref in package.iterfind("spine/itemref"))
    chapters = dict.fromkeys(
        _resolved(name, item.get("href", ""))
        for item in spine
        if item is not None and "html" in item.get("media-type", "html")
        if "nav" not in item.get("properties", "").split()
    )
    _check(archive, list(chapters))
    book = html.Element("body")
    book.extend(_chapter(archive, chapter) for chapter in chapters)
    return read_page(book, "epub", _metadata(package))


def _part(archive: zipfile.ZipFile, name: str) -> Element:
    return xml.without_namespaces(xml.parse(_member(archive, name)))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if (data := member(archive, name)) is None:
        raise UnreadableError(f"damaged EPUB: it has no {name or 'package file'}")
    return data


def _resolved(base: str, link: str) -> str:
    """The archive's name for the file that a link in ``base`` leads to."""
    if not link:
        return base
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(link)))


def _check(archive: zipfile.ZipFile, chapters: list[str]) -> None:
    if not chapters:
        raise UnreadableError("damaged EPUB: it lists no chapters")
    sizes = {part.filename: part.file_size for part in archive.infolist()}
    if sum(sizes.get(chapter, 0) for chapter in chapters) > MAX_OFFICE_BYTES:
        raise UnreadableError(f"unpacks to more than {MAX_OFFICE_BYTES // MB} MB of text")
    if "META-INF/encryption.xml" in sizes:  # free books have one too, for their fonts
        locked = _part(archive, "META-INF/encryption.xml").iter("CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked} & set(chapters):
            raise UnreadableError("it is copy-protected (DRM), so its text cannot be read")


def _chapter(archive: zipfile.ZipFile, name: str) -> HtmlElement:
    """Its body, with ids and links that hold in the whole book."""
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", decode(_member(archive, name)))
    body = parse_html(text.encode() or b"<p/>", "utf-8").find("body")
    if body is None:
        return html.Element("div")
    body.tag = "div"
    marks = {e: e.attrib.pop("name", None) for e in body.xpath(".//a[@name]")}
    marks |= {e: e.attrib.pop("id") for e in body.xpath("descendant-or-self::*[@id]")}
    for element in body.iter("*"):
        roles = [element.get("role", ""), element.get("epub:type", "")]
        if mark := marks.get(element):
            _anchor(element, marks).set("id", f"{name}:{mark}")
        file, hash_, target = element.get("href", "").partition("#")
        if hash_ and ":" not in file:
            element.set("href", f"#{_resolved(name, file)}:{unquote(target)}")
            # Older books mark a note by nothing but a raised link.
            roles += ["noteref"] * bool(element.xpath("parent::sup|sup"))
        if any(roles):
            element.set("role", " ".join(roles).strip())
    for number in body.xpath(_PAGE_NUMBERS):
        number.drop_tree()
    return body


def _anchor(element: HtmlElement, marked: Container[HtmlElement]) -> HtmlElement:
    """What an id stands for: an empty anchor between paragraphs marks the next of them."""
    following = element.getnext()
    empty = element.tag == "a" and not element.text_content() and not (element.tail or "").strip()
    free = following is not None and following.tag in ("p", "div") and following not in marked
    return following if following is not None and empty and free else element


def _metadata(package: Element) -> dict[str, str]:
    def role(creator: Element) -> str:
        """As EPUB 2 or EPUB 3 states it."""
        stated = [value for key, value in creator.items() if key.endswith("role")]
        refining = "metadata/meta[@refines=$id and @property='role']/text()"
        stated += package.xpath(refining, id=f"#{creator.get('id')}")
        return next(iter(stated), "aut").strip()

    creators = [(role(c), (c.text or "").strip()) for c in package.iterfind("metadata//creator")]
    authors = [n for r, n in creators if r == "aut"] or [n for r, n in creators if r == "edt"]
    dates = package.iterfind("metadata//date")
    published = (d.text for d in dates if not {"modification", "creation"} & set(d.values()))
    return {
        "Title": (package.findtext("metadata//title") or "").strip(),
        "Author": "; ".join(authors),
        "Date": next(published, None) or "",
    }
