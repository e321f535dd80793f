"""Primary texts, cited by siglum or standard pagination: "Rep. 514a", "A51/B75", "AT VII 25".

The document's own sigla come first, then the table's. Loci that name their text are read first,
since they show what a bare locus means.
"""

from collections.abc import Sequence

from bibgraph.extract.grammar import QUOTED
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.regions.note import Note
from bibgraph.extract.resolve.passages.bare import BareLoci, Locus
from bibgraph.extract.resolve.passages.conventions import own_sigla
from bibgraph.extract.resolve.passages.editions import join_editions
from bibgraph.extract.resolve.passages.named import NamedLoci, Passage
from bibgraph.extract.resolve.passages.names import names
from bibgraph.extract.resolve.passages.topic import NEAR, Topic
from bibgraph.read.flow import Flow
from bibgraph.settings import Classic, Settings
from bibgraph.works.classics import work_of

__all__ = ["cite_passages", "join_editions"]

LONGEST_TITLE = 130  # characters in quotation marks


def cite_passages(
    notes: Sequence[Note], body: Flow, ledger: Ledger, settings: Settings, scanned: bool
) -> dict[Classic, Entry]:
    """Count the passages. Returns the entry that was made for each text."""
    flows: dict[Flow, Note | None] = {body: None, **{note.flow: note for note in notes}}
    topic = Topic("\n".join(flow.text for flow in flows), names(settings.classics))
    finder = NamedLoci(topic, own_sigla(topic, ledger.entries), scanned)
    named = {flow: list(finder.find(flow.text)) for flow in flows}
    topic.cited.update(p.text for ps in named.values() for p in ps if isinstance(p.text, Classic))
    bare = BareLoci(topic, scanned)
    loci = {flow: bare.find(flow.text, named[flow]) for flow in flows}

    entries: dict[Classic, Entry] = {}
    latest: Classic | None = None
    for flow, note in flows.items():
        found: list[Passage | Locus] = [*named[flow], *loci[flow]]
        titles = _quoted_titles(flow.text) if note and found else []
        named_until = -1  # how far the latest text is still the one meant
        for one in sorted(found, key=lambda one: one.start):
            if isinstance(one, Locus):
                recent = latest if one.ibid or one.start <= named_until else None
                passage = bare.choose(one, flow.text, recent)
            else:
                passage, named_until = one, one.end + NEAR // 3
            if not passage or any(one.start in title for title in titles):
                continue
            span, entry = (passage.start, passage.end), passage.text
            if isinstance(entry, Classic):
                latest = entry
                if entry not in entries:
                    raw = flow.text[passage.start : passage.end]
                    entries[entry] = ledger.add(work_of(entry), raw, "text")
                entry = entries[entry]
            ledger.cite(
                entry,
                flow,
                span,
                "locus" if isinstance(one, Locus) else "classic",
                locator=passage.locator,
                sentence=note.sentence if note else None,
                note=note.number if note else None,
            )
    return entries


def _quoted_titles(note: str) -> list[range]:
    """An article may be called "Theaetetus 171a Revisited"."""
    quoted = (found for found in QUOTED.finditer(note) if len(found[0]) < LONGEST_TITLE)
    return [range(*q.span()) for q in quoted if note.endswith(", ", 0, q.start())]
