"""A file's records: a paper's one, or an edited volume's own and then one for each chapter."""

from dataclasses import replace

from bibgraph.doubts import Doubt, kind_of, rank, unsettled
from bibgraph.extract.document import extract_record, find_citations, record_of
from bibgraph.extract.identity import Identity, identify, identity_from
from bibgraph.extract.identity.front import read_front
from bibgraph.extract.parts.neighbours import without_neighbours
from bibgraph.extract.parts.volume import Chapter, Volume, split_volume
from bibgraph.model import Record, Work
from bibgraph.read.document import Document
from bibgraph.settings import Settings


def divide(document: Document, path: str) -> tuple[Document, Identity, Volume | None]:
    """The document without neighbouring articles, its identity, and any chapters."""
    front = read_front(document, path)
    volume = split_volume(document, front) if document.paged else None
    if document.paged and not volume and (article := without_neighbours(document, front)):
        return article, identify(article, path), None
    return document, identity_from(front, document, path), volume


def records_of(document: Document, path: str, settings: Settings) -> list[Record]:
    document, identity, volume = divide(document, path)
    if volume:
        return _of_volume(volume, identity, path, settings)
    return [record_of(document, path, identity, *find_citations(document, settings))]


def _of_volume(volume: Volume, identity: Identity, path: str, settings: Settings) -> list[Record]:
    whole = extract_record(volume.rest, path, settings)
    book = identity.work
    whole = replace(whole, publication=book, book=None, basis=identity.basis, trim="")
    chapters = [
        replace(_of_chapter(chapter, book, path, settings), item=n)
        for n, chapter in enumerate(volume.chapters, 1)
    ]
    # Of a bibliography that the chapters share, the volume keeps what none of them cites.
    cited = {reference.raw for chapter in chapters for reference in chapter.references}
    references = tuple(r for r in whole.references if r.count or r.raw not in cited)
    expected = (Doubt.NO_REFERENCES, Doubt.UNCITED)
    warnings = tuple(warning for warning in whole.warnings if kind_of(warning) not in expected)
    if volume.missing:
        lost = Doubt.LOST_CHAPTERS.says(", ".join(volume.missing))
        warnings = tuple(sorted((*warnings, lost), key=rank))
    pages = chapters[0].own_pages.start - whole.own_pages.start  # the front matter
    return [replace(whole, references=references, warnings=warnings, page_count=pages), *chapters]


def _of_chapter(chapter: Chapter, book: Work, path: str, settings: Settings) -> Record:
    record = extract_record(chapter.document, "", settings)
    work = Work(
        chapter.heading.authors,
        book.year or record.publication.year,
        chapter.heading.title,
        editors=book.authors if book.edited else (),
        container=book.title,
        pages=chapter.printed_pages,
        doi=record.publication.doi if record.publication.doi != book.doi else None,
    )
    shared = chapter.shared_from
    references = tuple(
        r for r in record.references if r.count or not shared or (r.page or 0) < shared
    )
    return replace(
        record,
        path=path,
        publication=work,
        references=references,
        book=replace(book, edited=True),
        basis=(
            ("author", "title page"),
            *[("year", "the volume")] * bool(work.year),
            ("title", "title page"),
        ),
        warnings=unsettled(record.warnings, author=True, year=bool(work.year)),
        page_count=chapter.length,
        first_page=chapter.document.pages[0].number,
    )
