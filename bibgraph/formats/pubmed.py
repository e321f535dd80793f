"""PubMed's XML: many articles a file, with reference lists but no text to count citations in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bibgraph.extract.labeller import parse_reference
from bibgraph.formats.elements import text
from bibgraph.formats.values import body, ids, person
from bibgraph.model import Name, Record, Reference, Work
from bibgraph.read.xml import Element, items
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import YEAR_DIGITS, year_of

# NLM's own short form, which names no author and no title: "Nature. 2015 Jan;274(1):250-9".
_SHORT = re.compile(
    r"(?P<container>[^.,]+)\. (?P<year>\d{4})[^;:.]*"
    r"(?:;(?P<volume>[^(:]*)(?:\((?P<issue>.*)\))?)?(?::(?P<pages>.*))?"
)
_GLUED_YEAR = re.compile(rf"(?<= )({YEAR_DIGITS})(?=\d{{1,3}}\()")  # "201168(2)"
_OPEN_BYLINE = re.compile(r"^(?:[^\s.]+ [A-Z]{1,3}; )*[^\s.]+[a-z] [A-Z]{2,3}(?= \S{2,} [a-z])")


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    for article in items(data, "PubMed article", "PubmedArticle", "PubmedBookArticle"):
        references = tuple(filter(None, map(_reference, article.iter("Reference"))))
        yield Record("", _publication(article), references)


def _publication(article: Element) -> Work:
    authors: tuple[Name, ...] = ()
    lists = article.xpath("*/Article/AuthorList|*/AuthorList|*/Book/AuthorList")
    # A chapter's authors follow its book's editors.
    for author in lists[-1] if lists else ():
        if author.get("ValidYN") != "N":
            given = text(author, "ForeName", "Initials")
            authors += person(text(author, "LastName"), given, text(author, "Suffix"))
            authors += body(text(author, "CollectiveName"))
    title = text(article, ".//ArticleTitle", ".//VernacularTitle", ".//BookTitle")
    doi = text(article, "*/ArticleIdList/*[@IdType='doi']", ".//ELocationID[@EIdType='doi']")
    return Work(
        authors=authors,
        year=year_of(text(article, ".//PubDate")),
        title=title and title.removesuffix("."),
        container=text(article, ".//Journal/Title"),
        volume=text(article, ".//JournalIssue/Volume"),
        issue=text(article, ".//JournalIssue/Issue"),
        pages=text(article, ".//MedlinePgn"),
        doi=doi_of(doi),
        issn=issn_of(text(article, ".//Journal/ISSN", ".//ISSNLinking")),
        ids=ids(pmid=text(article, "*/PMID")),
    )


def _punctuated(raw: str) -> str:
    """PubMed often drops what stood between a reference's fields."""
    raw = _GLUED_YEAR.sub(r"\1;", raw)
    return _OPEN_BYLINE.sub(r"\g<0>.", raw)


def _reference(element: Element) -> Reference | None:
    raw = text(element, "Citation") or ""
    pmid = text(element, "*/ArticleId[@IdType='pubmed']")
    doi = doi_of(text(element, "*/ArticleId[@IdType='doi']"))
    if not (raw or pmid or doi):
        return None
    if short := _SHORT.fullmatch(raw):
        work = Work(
            year=int(short["year"]),
            container=short["container"],
            volume=short["volume"] or None,
            issue=short["issue"],
            pages=short["pages"],
        )
    else:
        work = parse_reference(_punctuated(raw))
    return Reference(replace(work, doi=doi or work.doi, ids=ids(pmid=pmid)), raw, origin="markup")
