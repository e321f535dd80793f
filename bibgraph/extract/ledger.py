"""The works that one document cites, and each citation of them, as the stages find them."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from bibgraph.model import Mention, Origin, Reference, Work
from bibgraph.read.document import Document, Line
from bibgraph.read.flow import Flow

NOTE_REACH = 300  # characters of a note that are kept to either side of a citation


@dataclass(slots=True, eq=False)
class Entry:
    work: Work
    raw: str
    origin: Origin
    lines: Sequence[Line] = ()  # where `raw` stands
    label: str | None = None  # in a numbered or labelled list: "12", "Lew73"
    mentions: list[Mention] = field(default_factory=list)

    def reference(self) -> Reference:
        page = self.lines[0].page if self.lines else None
        mentions = tuple(sorted(self.mentions, key=lambda mention: mention.page or 0))
        return Reference(self.work, self.raw, len(mentions), self.origin, page, mentions)


@dataclass(slots=True, eq=False)
class Hit:
    """A citation's place in a flow. One that matches no work has no entry."""

    start: int
    end: int
    entry: Entry | None
    mention: Mention


class Ledger:
    def __init__(self, document: Document) -> None:
        self.entries: list[Entry] = []
        self.hits: defaultdict[Flow, list[Hit]] = defaultdict(list)  # in the order of the text
        self._labels = {page.number: page.label for page in document.pages}

    def add(self, work: Work, raw: str, origin: Origin, lines: Sequence[Line] = ()) -> Entry:
        self.entries.append(Entry(work, raw, origin, lines))
        return self.entries[-1]

    def cite(
        self,
        entry: Entry | None,
        flow: Flow,
        span: tuple[int, int],
        pattern: str,
        *,
        locator: str | None = None,
        sentence: str | None = None,
        note: str | None = None,
        second_hand: bool = False,
    ) -> None:
        """Count one citation of `entry`, or with None report one that matches no work."""
        start, end = span
        page = flow.line_at(start).page
        sentence = sentence or flow.sentence(start, end)
        text, label = flow.text[start:end], self._labels.get(page)
        own = None if note is None else _around(flow.text, start, end)
        mention = Mention(text, pattern, page, label, locator, sentence, note, second_hand, own)
        if entry:
            entry.mentions.append(mention)
        insort(self.hits[flow], Hit(start, end, entry, mention), key=attrgetter("end"))

    def claimed(self, flow: Flow, start: int, end: int) -> bool:
        """Whether a citation already counted overlaps this span."""
        hits = self.hits[flow]
        index = bisect_left(hits, start + 1, key=attrgetter("end"))
        return index < len(hits) and hits[index].start < end

    def previous(self, flow: Flow, offset: int) -> Hit | None:
        """The last citation that ends by `offset`."""
        index = bisect_left(self.hits[flow], offset + 1, key=attrgetter("end"))
        return self.hits[flow][index - 1] if index else None

    def works_cited(self) -> int:
        return sum(bool(entry.mentions) for entry in self.entries)

    def unresolved(self) -> tuple[Mention, ...]:
        return tuple(hit.mention for hits in self.hits.values() for hit in hits if not hit.entry)


def _around(note: str, start: int, end: int) -> str:
    """The note, cut at whole words if it is long."""
    left = note.rfind(" ", 0, max(start - NOTE_REACH, 0)) + 1
    right = note.find(" ", end + NOTE_REACH)
    return f"{'… ' if left else ''}{note[left:] if right < 0 else note[left:right] + ' …'}"
