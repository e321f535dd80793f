"""A web page's article, without the site around it."""

import re
from collections.abc import Iterator

from lxml import etree, html
from lxml.html import HtmlElement

from bibgraph.errors import UnreadableError
from bibgraph.read.document import LOWER, RAISE, Document, Zone
from bibgraph.read.text import from_paragraphs, italic

DATE_TAGS = (
    *("citation_publication_date", "citation_date", "citation_year", "dc.date.issued"),
    *("citation_online_date", "dc.date", "dcterms.date"),
)
_UNSEEN = ("script", "style", "noscript", "template", "svg", "button", "select", "iframe", "nav")
_AROUND = (
    "//*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo']"
    "|(//header[not(.//h1) or count(//h1) > 1]|//footer|//aside)"
    "[not(ancestor::article or ancestor::main)]"
)
_INLINE = frozenset(
    "a abbr b bdi big cite code del dfn em font i ins kbd mark q s samp small span strong sub sup "  # noqa: SIM905
    "time tt u var wbr".split()
)
_NOTE = re.compile(r"foot|endnote|(?<![a-z])(?:fn|ftn|edn|note)", re.I)
_MARK = re.compile(r"\W{0,2}(?:\d{1,4}|[ivxlc]{1,7}|[*†‡]+)\W{0,2}")
_MAIN_SHARE = 0.5  # of the page's text, for an <article> to be the article and not a teaser


def parse_html(data: bytes, encoding: str | None = None) -> HtmlElement:
    """With no ``encoding``, that which the page declares, or else UTF-8."""
    declared = re.search(rb"(?i)charset\s*=|<\?xml[^>]+encoding", data[:4096])
    try:
        parser = html.HTMLParser(encoding=encoding or (None if declared else "utf-8"))
        return html.document_fromstring(data, parser)
    except (etree.LxmlError, LookupError) as error:
        raise UnreadableError(f"not readable as HTML: {error}") from error


def meta(page: HtmlElement, *names: str) -> list[str]:
    """The values of the first of these meta tags that the page has."""
    tags = [(m.get("name", "").lower(), m.get("content", "").strip()) for m in page.iter("meta")]
    found = ([value for tag, value in tags if tag == name and value] for name in names)
    return next(filter(None, found), [])


def read_html(text: str) -> Document:
    page = parse_html(text.encode(), "utf-8")
    metadata = {
        "Title": "".join(meta(page, "citation_title", "dc.title")[:1]) or _headline(page),
        "Date": "".join(meta(page, *DATE_TAGS)[:1]),
        "Author": "; ".join(meta(page, "citation_author", "dc.creator", "author")),
    }
    return read_page(page, "html", metadata)


def read_page(page: HtmlElement, source: str, metadata: dict[str, str]) -> Document:
    """Of a web page, only the main part is read; a book has no site around it."""
    etree.strip_elements(page, etree.Comment, "head", *_UNSEEN, with_tail=False)
    notes = list(_take_notes(page))
    body = main_part(page) if source == "html" else page
    paragraphs: list[tuple[str, Zone]] = [(p, "body") for p in _paragraphs(body)]
    document = from_paragraphs([*paragraphs, *((note, "note") for note in notes)], source)
    document.metadata = {name: value for name, value in metadata.items() if value}
    return document


def _headline(page: HtmlElement) -> str:
    """The last main heading that the window's title bears out; the site's name comes earlier."""
    title = " ".join((page.findtext(".//title") or "").split())
    headings = (" ".join(heading.text_content().split()) for heading in page.iter("h1"))
    return next(reversed([heading for heading in headings if heading and heading in title]), "")


def main_part(page: HtmlElement) -> HtmlElement:
    for element in page.xpath(_AROUND):
        if element.getparent() is not None:
            element.drop_tree()

    def length(element: HtmlElement) -> int:
        return len("".join(element.text_content().split()))

    whole = length(page)
    parts = page.xpath("//article|//main|//*[@role='main']")
    return min((p for p in parts if length(p) >= _MAIN_SHARE * whole), key=length, default=page)


def _take_notes(page: HtmlElement) -> Iterator[str]:
    """Takes out each note that a mark links to, and numbers both."""
    places = {e.get("id") or e.get("name"): e for e in page.xpath("//*[@id]|//a[@name]")}
    links = page.xpath("//a[contains(@href, '#')]")
    order = {element: index for index, element in enumerate(page.iter())}
    marks: dict[HtmlElement, str] = {}
    printed: dict[HtmlElement, str] = {}  # the numbers as printed, which may restart
    for link in links:
        target = places.get(link.get("href").partition("#")[2])
        if target is None or order[target] < order[link]:
            continue
        note = next((e for e in (target, *target.iterancestors()) if e.tag not in _INLINE), target)
        hints = (
            e.get(name, "")
            for e in (link, target, note, *list(note.iterancestors())[:2])
            for name in ("id", "class", "role", "name")
        )
        is_note = _MARK.fullmatch(link.text_content().strip()) and _NOTE.search(" ".join(hints))
        if is_note and note not in link.iterancestors():
            printed[note] = re.sub(r"\W", "", link.text_content()) or "0"
            link.clear(keep_tail=True)
            link.text = marks.setdefault(note, str(len(marks) + 1).translate(RAISE))
    for note, mark in marks.items():
        for back in note.xpath(".//a[starts-with(@href, '#')]"):
            if re.fullmatch(r"[^\w]*\w{0,4}[^\w]*", back.text_content()):
                back.drop_tree()
        note.drop_tree()
        note.tail = None
        forms = f"{printed[note].translate(RAISE)}|{printed[note].translate(LOWER)}"
        number = rf"^\[?(?:{forms})?(?:[\].)]+|\s)\s*"
        yield f"{mark} {re.sub(number, '', ' '.join(_paragraphs(note)))}"


def _paragraphs(root: HtmlElement) -> list[str]:
    parts: list[str] = []

    def walk(element: HtmlElement, raised: bool, slanted: bool) -> None:
        slanted = slanted or element.tag in ("i", "em")
        raised = raised or element.tag == "sup"
        edge = "" if element.tag in _INLINE else " " if element.tag in ("td", "th") else "\0"
        parts.append(edge)
        items = 0
        for child in (None, *element):
            if child is not None:
                if element.tag == "ol" and child.tag == "li":
                    items += 1
                    parts.append(f"\0{items}.\1")
                walk(child, raised, slanted)
            text = (element.text if child is None else child.tail) or ""
            parts.append(text.translate(RAISE) if raised else italic(text) if slanted else text)
        parts.append(edge)

    walk(root, raised=False, slanted=False)
    # A list's number (ended by \1) belongs to the paragraph (begun by \0) that follows it.
    text = re.sub(r"\x01[\s\0]*", " ", "".join(parts))
    return [" ".join(words) for block in text.split("\0") if (words := block.split())]
