"""The stages of extraction, in their order."""

from collections import Counter
from dataclasses import replace

from bibgraph.extract.checks import NoteCounts, checked
from bibgraph.extract.identity import Identity, identify
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.regions import Regions, find_regions
from bibgraph.extract.resolve.author_date import cite_author_date, cite_ibid
from bibgraph.extract.resolve.author_page import cite_author_page
from bibgraph.extract.resolve.byline import NameIndex
from bibgraph.extract.resolve.cite import cite_notes
from bibgraph.extract.resolve.described import WRITER
from bibgraph.extract.resolve.labelled import unread_notes
from bibgraph.extract.resolve.numeric import cite_labels
from bibgraph.extract.resolve.passages import cite_passages, join_editions
from bibgraph.extract.resolve.repeats import cite_ibids
from bibgraph.extract.resolve.surnames import mend_surnames, turn_as_cited
from bibgraph.extract.resolve.unlisted import Unlisted
from bibgraph.model import Record, Style, Work
from bibgraph.read.document import Document
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings
from bibgraph.works.compare import share_an_author
from bibgraph.works.titles import same_title

_STYLES: dict[str, Style] = {
    **dict.fromkeys(["narrative", "parenthetical", "unlisted"], "author-date"),
    **dict.fromkeys(["brackets", "parentheses", "superscript", "tag"], "numeric"),
    "author-page": "author-page",
}


def extract_record(document: Document, path: str, settings: Settings) -> Record:
    return record_of(document, path, identify(document, path), *find_citations(document, settings))


def find_citations(document: Document, settings: Settings) -> tuple[Ledger, Regions]:
    ledger = Ledger(document)
    regions = find_regions(document, settings)
    body, notes, lists = regions.body, regions.notes, regions.lists
    entries = [entry for entries in lists for entry in entries]
    ledger.entries += entries
    flows: dict[Flow, str | None] = {body: None, **{note.flow: note.number for note in notes}}

    scanned = any(page.scanned for page in document.pages)
    texts = cite_passages(notes, body, ledger, settings, scanned)
    cite_notes(notes, body, ledger, settings)
    cite_labels(list(flows), lists, ledger)
    index = NameIndex([entry for entry in ledger.entries if entry.work.is_publication])
    missed = {}
    if sum(bool(entry.label and entry.mentions) for entry in entries) <= len(entries) / 2:
        missed = {flow: cite_author_date(flow, index, ledger, n) for flow, n in flows.items()}
    if ledger.works_cited() < len(entries) / 3:
        cite_author_page(flows, index, ledger)
    unlisted = Unlisted(index, ledger, settings)
    for flow, number in flows.items():
        unlisted.cite_user_patterns(flow, number)
        unlisted.cite(flow, missed.get(flow, ()), number)
    unlisted.cite_again(flows)
    turn_as_cited(entries)
    if scanned:
        mend_surnames(ledger.entries, flows)
    cite_ibid(body, ledger)
    cite_ibids(notes, body, ledger)
    join_editions(texts, ledger, settings)
    return ledger, regions


def record_of(
    document: Document, path: str, identity: Identity, ledger: Ledger, regions: Regions
) -> Record:
    own, notes = identity.work, regions.notes
    _credit_writer(ledger.entries, own)
    found = [entry.reference() for entry in ledger.entries if not _is_own_imprint(entry, own)]
    references = tuple(reference for reference in found if reference.work.is_publication)
    mentions = [mention for reference in references for mention in reference.mentions]
    in_notes: Style = "endnote" if sum(n.endnote for n in notes) > len(notes) / 2 else "footnote"
    styles = Counter(_STYLES.get(m.pattern) or (in_notes if m.note else None) for m in mentions)
    del styles[None]
    record = Record(
        path,
        own,
        references,
        source=document.source,
        style=next((style for style, _ in styles.most_common(1) if style), "unknown"),
        page_count=len(document.pages) if document.paged else None,
        unresolved=ledger.unresolved(),
        other_sources=tuple(reference for reference in found if not reference.work.is_publication),
    )
    citing = sum(any(hit.entry for hit in ledger.hits.get(note.flow, ())) for note in notes)
    counts = NoteCounts(len(notes), citing, len(unread_notes(notes, ledger)))
    return checked(record, identity, document, counts)


def _credit_writer(entries: list[Entry], own: Work) -> None:
    for entry in entries:
        if entry.work.authors[:1] == (WRITER,):
            entry.work = replace(entry.work, authors=own.authors)


def _is_own_imprint(entry: Entry, own: Work) -> bool:
    """A first page's foot often says how to cite the document itself."""
    work = entry.work
    if entry.origin == "list" or not work.is_publication or work.year not in (own.year, None):
        return False
    if not work.title and work.container:
        return bool(work.year) and share_an_author(work, own)
    return same_title(work.title or "", own.title or "")
