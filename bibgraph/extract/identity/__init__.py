"""A document's own authors, year, title and DOI.

The first pages are believed first. Embedded metadata is often junk, so it only confirms what the
pages say, and a file's name counts only if it names a person. What is in doubt stays empty.
"""

from dataclasses import replace

from bibgraph.extract.identity import imprint
from bibgraph.extract.identity.filename import from_filename, names_a_person
from bibgraph.extract.identity.heading import Heading, find_heading
from bibgraph.extract.identity.title import Clues
from bibgraph.extract.identity.words import is_rubric
from bibgraph.lexicon import fold, table, words
from bibgraph.model import Work
from bibgraph.read.document import Document, Line
from bibgraph.works.identifiers import find_doi
from bibgraph.works.names import parse_names
from bibgraph.works.vocabulary import FAMILY, roles

TITLE_PAGES = 3  # a cover sheet and a half title may come before the title
HEAD_PAGES = 5  # whose running heads are read
TEXT_BEGUN = 1200  # characters on a page
TYPED_METADATA = ("text", "html")  # sources whose metadata somebody wrote on purpose
MAX_LINES = 250  # of a page
UNPAGED_LINES = 25  # stand for the first page of a text that has none

_LIST_HEADINGS = frozenset(table("bibliography")["headings"])


def identify(document: Document, path: str) -> Work:
    pages = [_front(page.lines, document.paged) for page in document.pages[:TITLE_PAGES]]
    running = [
        line
        for page in document.pages[1:HEAD_PAGES]
        for line in page.lines
        if line.zone == "furniture" and not 0.15 < line.baseline / page.height < 0.75
    ]
    named, metadata, size = from_filename(path), document.metadata, document.body_size or 1.0
    clues = Clues(
        size,
        fold(metadata.get("Title", "")),
        fold(metadata.get("Author", "") + "".join(name.family for name in named.authors)),
        fold(" ".join(line.text for line in running)),
    )
    heading, front = _title_page(pages, clues)
    cited = next(filter(None, (imprint.own_citation(page, heading) for page in front)), None)

    work = _printed(heading, cited)
    work = _with_metadata(work, metadata, pages, trusted=document.source in TYPED_METADATA)
    dois = (imprint.own_doi(page, heading, size) for page in front)
    embedded = " ".join(metadata.get(key, "") for key in ("DOI", "doi", "Subject", "Title"))
    doi = next(filter(None, dois), None) or find_doi(embedded) or (cited.doi if cited else None)

    years = set(imprint.embedded_years(metadata, doi))
    years.update(imprint.running_years(running, work.title or ""))
    for lines in front:
        years.update(imprint.year_statements(lines, heading, size))
    if cited and cited.year:
        years.add(("citation", cited.year))
    return _with_filename(replace(work, doi=doi, year=imprint.likeliest_year(years)), named, pages)


def _front(lines: list[Line], paged: bool) -> list[Line]:
    """A page's lines, without a bibliography that begins on it."""
    lines = lines[: MAX_LINES if paged else UNPAGED_LINES]
    for n, line in enumerate(lines):
        if len(line.text) < 25 and line.zone == "body" and fold(line.text) in _LIST_HEADINGS:
            return lines[:n] + [rest for rest in lines[n:] if rest.zone == "furniture"]
    return lines


def _title_page(pages: list[list[Line]], clues: Clues) -> tuple[Heading | None, list[list[Line]]]:
    """The first heading with authors, or else the first title; and the pages up to the text."""
    best = None
    for count, lines in enumerate(pages, 1):
        if not (best and best.authors):
            addresses = fold(" ".join(line.text for line in lines if "@" in line.text))
            cover = all(line.zone == "furniture" for line in lines)
            heading = find_heading(
                lines, replace(clues, running=clues.running + addresses, cover=cover)
            )
            best = heading if heading and (heading.authors or not best) else best
        begun = sum(len(line.text) for line in lines if line.zone == "body") > TEXT_BEGUN
        if begun or (count > 1 and best and best.authors):
            return best, pages[:count]
    return best, pages


def _printed(heading: Heading | None, cited: Work | None) -> Work:
    work = Work(heading.authors, title=heading.title, edited=heading.edited) if heading else Work()
    if not cited:
        return work
    agree = fold(cited.authors[0].family) in {fold(name.family) for name in work.authors}
    keep = agree and len(work.authors) >= len(cited.authors)
    return Work(
        work.authors if keep else cited.authors,
        title=work.title or cited.title,
        et_al=cited.et_al and not (keep and len(work.authors) > 1),
        container=cited.container,
        volume=cited.volume,
        issue=cited.issue,
        pages=cited.pages,
    )


def _with_metadata(
    work: Work, metadata: dict[str, str], pages: list[list[Line]], trusted: bool
) -> Work:
    """Fills gaps with embedded fields that the first page bears out, or that a person typed."""
    title, author = (" ".join(metadata.get(key, "").split()) for key in ("Title", "Author"))
    if work.title and work.authors and not (trusted or work.title.isupper()):
        return work
    printed = fold(" ".join(line.text for line in pages[0])) if pages else ""
    if title and not is_rubric(title):
        borne_out = " " in title and len(fold(title)) > 11 and fold(title) in printed
        if trusted or (borne_out and not work.title) or fold(title) == fold(work.title or ""):
            work = replace(work, title=title)
    authors = parse_names(author[:1000])
    if authors and not is_rubric(author) and (trusted or not work.authors):
        whole = fold(authors[0].given + authors[0].family)
        if trusted or (authors[0].given and len(whole) > 5 and whole in printed):
            work = replace(work, authors=authors)
    return work


def _with_filename(work: Work, named: Work, pages: list[list[Line]]) -> Work:
    """Whoever named a file after its author knows its year best, as reprints print another."""
    if not named.authors:
        return work
    surname = named.authors[0].family.split()[-1]
    if any(fold(name.family).endswith(fold(surname)) for name in work.authors):
        return replace(work, year=named.year)
    printed = fold(surname) in words(" ".join(line.text for page in pages for line in page))
    if not names_a_person(named, printed):
        return work
    if not work.authors:
        work = replace(work, title=work.title or named.title)
    elif printed and FAMILY in roles(surname) and fold(surname) not in words(work.title or ""):
        work = Work(title=named.title)  # the heading is that of another article on the page
    else:
        return work
    return replace(work, authors=named.authors, et_al=named.et_al, year=named.year)
