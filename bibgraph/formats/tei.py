"""TEI as GROBID writes it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bibgraph.formats.elements import attribute, text
from bibgraph.formats.markup import Entry, completed, counted
from bibgraph.formats.values import body, ids, page_range, people, person
from bibgraph.model import Name, Record, Work
from bibgraph.read.xml import Element, items
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

_ID = "{http://www.w3.org/XML/1998/namespace}id"


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    for tei in items(data, "TEI document", "TEI"):
        listed = tei.xpath("text//listBibl/*[self::biblStruct or self::bibl]")
        entries = [_entry(element) for element in listed]
        yield counted(tei, _publication(tei), entries, _targets, skip="listBibl")


def _targets(element: Element) -> list[str] | None:
    if element.tag not in ("ref", "ptr"):
        return None
    targets = [target.removeprefix("#") for target in element.get("target", "").split()]
    return targets or ([] if element.get("type") == "bibr" else None)


def _entry(element: Element) -> Entry:
    if element.tag == "bibl":
        raw = text(element)
        return Entry(completed(Work(), raw), raw or "", (element.get(_ID),))
    printed = text(element, "note[@type='raw_reference']")
    raw = printed or text(element) or ""
    return Entry(completed(_work(element), printed), raw, (element.get(_ID),))


def _publication(tei: Element) -> Work:
    header = tei.find("teiHeader/fileDesc")
    if header is None:
        return Work()
    source = header.find("sourceDesc/biblStruct")
    work = Work() if source is None else _work(source)
    stated = attribute(header, "publicationStmt/date", "when") or text(
        header, "publicationStmt/date"
    )
    return replace(
        work,
        authors=work.authors or _names(header.iterfind("titleStmt/author")),
        title=work.title or text(header, "titleStmt/title"),
        year=work.year or year_of(stated),
    )


def _names(elements: Iterable[Element]) -> tuple[Name, ...]:
    names: tuple[Name, ...] = ()
    for element in elements:
        given = " ".join(filter(None, map(text, element.iter("forename"))))
        family = " ".join(filter(None, map(text, element.iter("nameLink", "surname"))))
        names += (
            person(family, given, text(element, ".//genName"))
            or people(text(element, "persName") or element.text)
            or body(text(element, "orgName"))
        )
    return names


def _work(entry: Element) -> Work:
    title = text(entry, "analytic/title[@type='main']", "analytic/title")
    journal = text(entry, "monogr/title[@level='j']")
    book = text(entry, "monogr/title[@level='m']") or (not journal and text(entry, "monogr/title"))
    pages = ".//biblScope[@unit='page']"
    return Work(
        authors=_names(entry.iterfind("analytic/author"))
        or _names(entry.iterfind("monogr/author")),
        editors=_names(entry.iterfind("monogr/editor")),
        year=year_of(attribute(entry, ".//date", "when") or text(entry, ".//date")),
        title=title or book or None,
        container=journal or (title and book) or None,
        volume=text(entry, ".//biblScope[@unit='volume']"),
        issue=text(entry, ".//biblScope[@unit='issue']"),
        pages=page_range(attribute(entry, pages, "from"), attribute(entry, pages, "to"))
        or text(entry, pages),
        publisher=text(entry, ".//publisher"),
        place=text(entry, ".//pubPlace"),
        doi=doi_of(text(entry, ".//idno[@type='DOI']", ".//idno[@type='doi']")),
        issn=issn_of(text(entry, ".//idno[@type='ISSN']", ".//idno[@type='eISSN']")),
        ids=ids(pmid=text(entry, ".//idno[@type='PMID']")),
    )
