"""What a reading found and what it may have missed, each with its place in the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from textwrap import shorten
from typing import Literal

from bibgraph.extract.document import find_citations, record_of
from bibgraph.extract.ledger import Entry, Hit, Ledger
from bibgraph.extract.parts import divide, records_of
from bibgraph.extract.regions import Regions
from bibgraph.extract.resolve.labelled import IMPRINT_YEAR
from bibgraph.model import Record, Work
from bibgraph.read.document import SUPERSCRIPTS, Document
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings

LABEL_TITLE = 40  # characters of a title that tell two works apart
OTHER_LABEL = 60
BEFORE_YEAR = 110  # characters shown before a year that belongs to no citation
YEAR_REACH = 40  # a citation that ends so near may have left its year outside

_IN_A_NUMBER = re.compile(r"(?:\d[.,/]|[a-z]\(|[=<>] ?)$")
_NUMBER_GOES_ON = re.compile(r"\d| ?[–-] ?\d|\.\d{3}")
_OPENS_A_SENTENCE = re.compile(rf"(?:^|[.!?”\d{SUPERSCRIPTS}] )[^\W\d]{{2,6}} $")  # "In 1896,"

# "other" is a case, a statute or another source that stays out of the graph.
Status = Literal["cited", "unlisted", "other", "uncited", "unresolved", "missed"]


@dataclass(eq=False)
class Place:
    """A stretch of text that cites some works, or may cite one."""

    number: int
    flow: Flow
    start: int
    end: int
    note: str | None
    status: Status
    works: list["Found"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.flow.text[self.start : self.end]

    @property
    def page(self) -> int:
        return self.flow.line_at(self.start).page

    @property
    def where(self) -> str:
        return f"page {self.page}" + (f", note {self.note}" if self.note else "")


@dataclass(eq=False)
class Found:
    number: int
    entry: Entry
    label: str  # no two in a document are the same
    places: list[Place] = field(default_factory=list)  # one for each citation

    @property
    def status(self) -> Status:
        if not self.entry.work.is_publication:
            return "other"
        if not self.entry.mentions:
            return "uncited"
        in_text_only = self.entry.origin == "text" and not self.entry.work.title
        return "unlisted" if in_text_only else "cited"

    @property
    def in_full(self) -> Place | None:
        """The first citation that describes a work which has no entry in a list."""
        full = (place for place in self.places if self.entry.raw in place.text)
        return None if self.entry.origin == "list" else next(full, None)


@dataclass(frozen=True)
class Findings:
    record: Record
    document: Document  # the pages that the record was read from, with their notes marked
    works: list[Found]
    places: list[Place]

    def works_that_are(self, *statuses: Status) -> list[Found]:
        return [found for found in self.works if found.status in statuses]

    def places_that_are(self, status: Status) -> list[Place]:
        return sorted((p for p in self.places if p.status == status), key=lambda place: place.page)


def findings_in(document: Document, path: str, settings: Settings) -> list[Findings]:
    """One for each of the file's records. No two works or places have the same number."""
    article, identity, volume = divide(document, path)
    numbers = count()
    if not volume:
        reading = find_citations(article, settings)
        return [_findings(record_of(article, path, identity, *reading), *reading, numbers)]
    parts = [volume.rest, *(chapter.document for chapter in volume.chapters)]
    return [
        _findings(record, *find_citations(part, settings), numbers)
        for record, part in zip(records_of(document, path, settings), parts, strict=True)
    ]


def _findings(record: Record, ledger: Ledger, regions: Regions, numbers: Iterator[int]) -> Findings:
    kept = {(r.work, r.raw) for r in (*record.references, *record.other_sources)}
    entries = [entry for entry in ledger.entries if (entry.work, entry.raw) in kept]
    labelled = zip(entries, _labels(entries), strict=True)
    works = {entry: Found(next(numbers), entry, label) for entry, label in labelled}
    places: list[Place] = []
    flows = {regions.body: None, **{note.flow: note.number for note in regions.notes}}
    for flow, note in flows.items():
        by_span: defaultdict[tuple[int, int, bool], list[Hit]] = defaultdict(list)  # "[4, 6]"
        for hit in ledger.hits.get(flow, ()):
            if not hit.entry or hit.entry in works:
                by_span[hit.start, hit.end, bool(hit.entry)].append(hit)
        for (start, end, _), hits in by_span.items():
            cited = [works[hit.entry] for hit in hits if hit.entry]
            status = cited[0].status if cited else "unresolved"
            places.append(Place(next(numbers), flow, start, end, note, status, cited))
            for found in cited:
                found.places.append(places[-1])
        for start, end in _unread(flow, ledger):
            places.append(Place(next(numbers), flow, start, end, note, "missed"))
    for found in works.values():
        found.places.sort(key=lambda place: place.page)
    return Findings(record, regions.zoned(), list(works.values()), places)


def _unread(flow: Flow, ledger: Ledger) -> Iterator[tuple[int, int]]:
    """The words up to each year that is printed as in a citation, and is part of none."""
    text, last = flow.text, 0
    for year in IMPRINT_YEAR.finditer(text):
        if ledger.claimed(flow, *year.span()) or _cites_nothing(text, *year.span()):
            continue
        before = ledger.previous(flow, year.start())
        after = max(last, before.end if before else 0)
        if after and year.start() - after < YEAR_REACH and ";" not in text[after : year.start()]:
            between = text[after : year.start()]
            if not any(word.istitle() and word.isalpha() for word in between.split()):
                continue
        start = max(after, year.start() - BEFORE_YEAR)
        start = max(start, text.rfind(";", start, year.start()))
        if start:  # at the next whole word
            start = text.find(" ", start, year.start()) + 1 or start
        last = year.end() + text.startswith(")", year.end())
        yield start, last


def _cites_nothing(text: str, start: int, end: int) -> bool:
    """Whether a year is part of a number, of a span such as a life's, or of the story."""
    before = text[max(start - YEAR_REACH, 0) : start]
    if _IN_A_NUMBER.search(before) or _NUMBER_GOES_ON.match(text, end):
        return True
    return text.startswith(",", end) and bool(_OPENS_A_SENTENCE.search(before))


def _labels(entries: Sequence[Entry]) -> list[str]:
    """Keys with their letters; where two are the same, with what tells them apart."""
    labels = [_key(entry) for entry in entries]
    for detail in (_title, _outlet):
        counts = Counter(labels)
        labels = [
            f"{label}, {said}" if counts[label] > 1 and (said := detail(entry.work)) else label
            for label, entry in zip(labels, entries, strict=True)
        ]
    counts, seen = Counter(labels), Counter[str]()
    for n, label in enumerate(labels):
        seen[label] += 1
        labels[n] += f" ({seen[label]} of {counts[label]})" * (counts[label] > 1)
    return labels


def _key(entry: Entry) -> str:
    work = entry.work
    if not work.is_publication:
        return shorten(work.title or entry.raw, OTHER_LABEL, placeholder="…")
    key = work.key if work.original_year else work.key + work.letter
    return f"{key} [{entry.label}]" if entry.label else key


def _title(work: Work) -> str:
    return shorten(work.title or "", LABEL_TITLE, placeholder="…")


def _outlet(work: Work) -> str:
    return " ".join(filter(None, (work.container, work.volume, work.pages)))
