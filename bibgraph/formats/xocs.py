"""Elsevier's XML: ScienceDirect's full text, and Scopus's abstracts with their references."""

from collections.abc import Iterable, Iterator

from bibgraph.formats.elements import attribute, text
from bibgraph.formats.markup import Entry, completed, counted
from bibgraph.formats.values import body, ids, page_range, people, person
from bibgraph.model import Name, Record, Work
from bibgraph.read.xml import Element, items
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

_ROOTS = ("doc", "full-text-retrieval-response", "abstracts-retrieval-response", "article")


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    for root in items(data, "Elsevier document", *_ROOTS):
        entries = [entry for listed in root.iter("bib-reference") for entry in _entries(listed)]
        entries = entries or [_scopus(listed) for listed in root.findall(".//reference[ref-info]")]
        yield counted(root, _publication(root), entries, _targets, skip="bib-reference")


def _targets(element: Element) -> list[str] | None:
    if element.tag not in ("cross-ref", "cross-refs"):
        return None
    return element.get("refid", "").split() or None


def _names(elements: Iterable[Element]) -> tuple[Name, ...]:
    names: tuple[Name, ...] = ()
    for name in elements:
        if name.tag == "collaboration":
            names += body(text(name, "text", "indexed-name") or text(name))
        elif name.tag in ("author", "editor"):
            given = text(name, "given-name", "initials")
            names += person(text(name, "surname"), given, text(name, "suffix"))
    return names


def _publication(root: Element) -> Work:
    def value(*paths: str) -> str | None:
        """From the API's summary, the document's own metadata, or Scopus's record."""
        places = ("coredata", ".//doc/meta", "meta", ".//head", ".//head/source", ".//item-info")
        return text(root, *(f"{place}/{path}" for place in places for path in paths))

    authors = (
        _names(root.iterfind("authors/*"))
        or _names(_in_order(root.findall(".//author-group/*")))
        or people(*map(text, root.iterfind("coredata/creator")))
    )
    date = value("coverDate", "cover-date-year", "pub-year", "publicationdate/year")
    return Work(
        authors=authors,
        year=year_of(date or attribute(root, ".//item-info/copyright", "year")),
        title=value("title", "citation-title/titletext"),
        container=value("publicationName", "srctitle", "sourcetitle"),
        volume=value("volume", "vol-first"),
        issue=value("issueIdentifier", "iss-first"),
        pages=value("pageRange"),
        doi=doi_of(value("doi", "itemidlist/doi")),
        issn=issn_of(value("issn", "issns/issn-primary-formatted")),
        ids=ids(pmid=value("pubmed-id") or text(root, "pubmed-id")),
    )


def _in_order(authors: list[Element]) -> list[Element]:
    """Scopus groups authors by affiliation, and repeats those who have several."""
    numbered = {int(seq): a for a in authors if (seq := a.get("seq", "")).isdecimal()}
    return [numbered[seq] for seq in sorted(numbered)] or authors


def _entries(listed: Element) -> Iterator[Entry]:
    for part in listed.iterchildren("reference", "other-ref"):
        printed = text(part, "textref") or text(listed, "source-text")
        work = completed(_work(part) if part.tag == "reference" else Work(), printed)
        names = listed.get("id"), part.get("id")
        yield Entry(work, printed or text(part) or "", names, text(listed, "label"))


def _work(reference: Element) -> Work:
    parts = (text(reference, f"contribution/title/{part}") for part in ("maintitle", "subtitle"))
    return Work(
        authors=_names(reference.iterfind("contribution/authors/*")),
        editors=_names(reference.iterfind("host//editors/*")),
        et_al=reference.find("contribution/authors/et-al") is not None,
        year=year_of(text(reference, "host//date")),
        title=": ".join(filter(None, parts)) or None,
        container=text(reference, "host//maintitle"),
        volume=text(reference, "host//volume-nr"),
        issue=text(reference, "host//issue-nr"),
        pages=page_range(text(reference, ".//first-page"), text(reference, ".//last-page")),
        publisher=text(reference, "host//publisher/name"),
        place=text(reference, "host//publisher/location"),
        doi=doi_of(text(reference, "host//doi")),
    )


def _scopus(listed: Element) -> Entry:
    pages = ".//pagerange"
    work = Work(
        authors=_names(listed.iterfind("ref-info/ref-authors/*")),
        et_al=listed.find(".//et-al") is not None,
        year=year_of(attribute(listed, ".//ref-publicationyear", "first")),
        title=text(listed, ".//ref-titletext"),
        container=text(listed, ".//ref-sourcetitle"),
        volume=attribute(listed, ".//voliss", "volume"),
        issue=attribute(listed, ".//voliss", "issue"),
        pages=page_range(attribute(listed, pages, "first"), attribute(listed, pages, "last")),
        doi=doi_of(text(listed, ".//itemid[@idtype='DOI']")),
    )
    printed = text(listed, "ref-fulltext")
    work = completed(work, printed or text(listed, ".//ref-text"))
    described = ". ".join(filter(None, (work.key, work.title, work.container)))
    return Entry(work, printed or described, ())
