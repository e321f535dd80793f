"""JATS and the older NLM article XML."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lxml import etree

from bibgraph.formats.elements import text
from bibgraph.formats.markup import Entry, completed, counted
from bibgraph.formats.values import body, ids, page_range, people, person
from bibgraph.model import Name, Record, Work
from bibgraph.read.document import RAISE, Zone
from bibgraph.read.xml import Element, items
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

_CITATIONS = ("element-citation", "nlm-citation", "citation", "mixed-citation")  # best first
# Dates of an issue come first: they are the ones that other works cite.
_DATES = (
    "pub-date[@pub-type='ppub']/year",
    "pub-date[@publication-format='print']/year",
    "pub-date[@pub-type='collection']/year",
    "pub-date[@date-type='collection']/year",
    "pub-date[@pub-type='epub']/year",
    "pub-date/year",
    "pub-date",
)


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    for article in items(data, "JATS article", "article"):
        # Reviews and replies that are published with an article are not its author's text.
        etree.strip_elements(article, "sub-article", "response")
        entries = [entry for ref in article.iter("ref") for entry in _entries(ref)]
        if entries or article.find("body") is None:
            yield counted(article, _publication(article), entries, _targets, skip="ref")
        else:
            yield replace(_from_text(article, settings), publication=_publication(article))


def _targets(element: Element) -> list[str] | None:
    if element.tag != "xref":
        return None
    return element.get("rid", "").split() or ([] if element.get("ref-type") == "bibr" else None)


def _names(elements: Iterable[Element]) -> tuple[Name, ...]:
    names: tuple[Name, ...] = ()
    for name in elements:
        if name.tag in ("name-alternatives", "collab-alternatives"):
            names += _names(name)[:1]
        elif name.tag == "collab":
            etree.strip_elements(name, "contrib-group", "xref", with_tail=False)
            names += body(text(name))
        elif name.tag in ("name", "string-name"):
            parts = text(name, "surname"), text(name, "given-names"), text(name, "suffix")
            names += person(*parts) or people(text(name))
    return names


def _publication(article: Element) -> Work:
    meta = article.find("front/article-meta")
    if meta is None:
        return Work()
    contributors = meta.findall("contrib-group/contrib")
    authors = [c for c in contributors if c.get("contrib-type", "author").lower() == "author"]
    return Work(
        authors=tuple(name for author in authors for name in _names(author)[:1]),
        year=year_of(text(meta, *_DATES)),
        title=_title(meta),
        container=text(article, "front/journal-meta//journal-title"),
        volume=text(meta, "volume"),
        issue=text(meta, "issue"),
        pages=page_range(text(meta, "fpage"), text(meta, "lpage")),
        doi=doi_of(text(meta, "article-id[@pub-id-type='doi']")),
        issn=issn_of(text(article, "front/journal-meta/issn")),
        ids=ids(pmid=text(meta, "article-id[@pub-id-type='pmid']")),
    )


def _title(meta: Element) -> str | None:
    group = meta.find("title-group")
    if group is None:
        return None
    etree.strip_elements(group, "xref", "fn", with_tail=False)
    return ": ".join(filter(None, (text(group, "article-title"), text(group, "subtitle")))) or None


def _entries(ref: Element) -> Iterator[Entry]:
    """A <ref> may hold several works, and each of them in two forms."""
    forms = [found for tag in _CITATIONS if (found := list(ref.iter(tag)))]
    if not forms:
        forms = [ref.findall("note")]
    best, printed = forms[0], forms[-1]
    if len(best) != len(printed):
        best = printed = [citation for form in forms for citation in form]
    for citation, shown in zip(best, printed, strict=True):
        if raw := text(shown):
            names = ref.get("id"), citation.get("id"), shown.get("id")
            yield Entry(completed(_work(citation), raw), raw, names, text(ref, "label"))


def _work(citation: Element) -> Work:
    def group(*roles: str) -> tuple[Name, ...]:
        groups = citation.iterfind("person-group")
        return _names(n for g in groups if g.get("person-group-type", "author") in roles for n in g)

    title, source = text(citation, "article-title", "chapter-title", "data-title"), None
    if title or citation.find("volume") is not None:
        source = text(citation, "source", "conf-name")
    return Work(
        authors=group("author", "allauthors", "inventor") + _names(citation),
        editors=group("editor", "compiler"),
        translators=group("translator"),
        et_al=citation.find(".//etal") is not None,
        year=year_of(text(citation, "year", "date/year", "string-date")),
        title=title or (None if source else text(citation, "source")),
        container=source,
        volume=text(citation, "volume"),
        issue=text(citation, "issue"),
        pages=page_range(text(citation, "fpage"), text(citation, "lpage")),
        edition=text(citation, "edition"),
        publisher=text(citation, "publisher-name"),
        place=text(citation, "publisher-loc"),
        doi=doi_of(text(citation, "*[@pub-id-type='doi']", "ext-link[@ext-link-type='doi']")),
        ids=ids(pmid=text(citation, "*[@pub-id-type='pmid']")),
    )


def _from_text(article: Element, settings: Settings) -> Record:
    """An article with no reference list cites in its notes, and is read as a PDF would be."""
    from bibgraph.extract.document import extract_record
    from bibgraph.read.text import from_paragraphs

    notes: list[tuple[str, Zone]] = []
    marks = {}
    for number, note in enumerate(article.findall("body//fn") + article.findall("back//fn"), 1):
        marks[note.get("id", "")] = mark = str(number).translate(RAISE)
        etree.strip_elements(note, "label", with_tail=False)
        notes.append((f"{mark} {text(note) or ''}", "note"))
        note.clear(keep_tail=True)
    for link in article.findall(".//xref[@rid]"):
        if mark := marks.get(link.get("rid", ""), ""):
            link.clear(keep_tail=True)
            link.tag, link.text = "sup", mark
    blocks = article.xpath("(body|back)//*[self::p or self::title][not(ancestor::p)]")
    paragraphs: list[tuple[str, Zone]] = [(text(block) or "", "body") for block in blocks]
    return extract_record(from_paragraphs(paragraphs + notes, "jats_xml"), "", settings)
