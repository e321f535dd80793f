"""The CITES edges, and each publication's totals."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from bibgraph.graph import notes
from bibgraph.graph.corrections import document_id
from bibgraph.graph.evidence.documents import read_corrected
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Json, Mention
from bibgraph.works.loci import places

MAX_SENTENCE = 2000  # characters that a query sees; the record keeps the whole
COUNTED = "counted"

Pair = tuple[str, str]  # the citing and the cited publication


class Edge(NamedTuple):
    """The lists have a member for each citation: 0 or "" if unknown, as Neo4j allows no null."""

    mentions: int
    weight: int
    origin: str
    sentences: list[str]
    pages: list[int]
    printed_pages: list[str] | None  # these and the rest are left out if nothing in them is known
    footnotes: list[str] | None
    locators: list[str] | None
    note_texts: list[str] | None
    passages: list[str] | None  # a member for each place that is cited, however many a citation has
    passage_ranks: list[str] | None

    def properties(self) -> Json:
        found = self._asdict()
        found["count"] = found.pop("mentions")
        return found


def connect(store: Store, subjects: Collection[str]) -> None:
    """Derive the edges that leave some publications, named by their own ids or their variants'."""
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", subjects)}
    citing = {nodes.get(subject, subject) for subject in subjects}
    wanted = _wanted(store, citing)
    stored = {(a, b): Edge(*rest) for a, b, *rest in store.each("derive/cites:stored", citing)}
    changes: dict[str, list[Json]] = {"add": [], "update": [], "delete": []}
    for pair, edge in (stored | wanted).items():
        if wanted.get(pair) != stored.get(pair):
            verb = "add" if pair not in stored else "update" if pair in wanted else "delete"
            row = {"citing": pair[0], "cited": pair[1], "properties": edge.properties()}
            changes[verb].append(row)
    notes.lift(store, {row["citing"] for row in changes["delete"]}, ("CITES",))
    for verb, rows in changes.items():
        store.each(f"derive/cites:{verb}", rows)
    tasks.schedule(store, totals=(row["cited"] for rows in changes.values() for row in rows))


def _wanted(store: Store, citing: set[str]) -> dict[Pair, Edge]:
    """Editions cited in one document add up, and so do a book's parts. Copies give the most.

    A crawled reference has count 0, so it never changes a counted edge.
    """
    counts: dict[Pair, dict[str, int]] = defaultdict(lambda: defaultdict(int))  # by document
    positions: dict[tuple[Pair, str], list[int]] = defaultdict(list)
    services: dict[Pair, set[str]] = defaultdict(set)
    parts: dict[str, str] = {}  # of a book; "" for a whole work
    for a, b, document, n, count, origin, source, part in store.each(
        "derive/cites:mentions", citing
    ):
        parts[document] = part or ""
        counts[a, b][document] += count
        positions[(a, b), document].append(n)
        services[a, b].add(source if origin == "external" else "")
    records = read_corrected(store, {document for _, document in positions})
    references = {document_id(record): record.references for record in records}

    def citations(pair: Pair, document: str) -> list[Mention]:
        # Another writer may have left a correction that the graph does not show yet.
        listed = references.get(document, ())
        own = (n for n in sorted(positions[pair, document]) if n < len(listed))
        found = [mention for n in own for mention in listed[n].mentions]
        return sorted(found, key=lambda mention: mention.page or 0)

    edges = {}
    for pair, by_document in counts.items():
        fullest: dict[str, tuple[int, list[Mention]]] = {}  # of each part's copies
        for document in sorted(by_document, key=lambda d: (parts[d], d)):
            found = by_document[document], citations(pair, document)
            fullest[parts[document]] = max(fullest.get(parts[document], found), found, key=_size)
        whole = fullest.pop("", (0, []))
        added = sum(n for n, _ in fullest.values()), [m for _, ms in fullest.values() for m in ms]
        count, mentions = max(whole, added, key=_size)
        edges[pair] = _edge(count, min(services[pair]) or COUNTED, mentions)
    return edges


def _size(counted: tuple[int, list[Mention]]) -> tuple[int, int]:
    return counted[0], len(counted[1])


def _edge(count: int, origin: str, citations: list[Mention]) -> Edge:
    cited = [place for m in citations if m.locator for place in places(m.locator)]
    return Edge(
        count,
        max(count, 1),  # Gephi drops an edge of weight 0
        origin,
        [" ".join((m.sentence or "")[:MAX_SENTENCE].split()) for m in citations],
        [m.page or 0 for m in citations],
        _if_any([m.printed_page for m in citations]),
        _if_any([m.note for m in citations]),
        _if_any([m.locator for m in citations]),
        _if_any([m.note_text for m in citations]),
        _if_any([place.label for place in cited]),
        _if_any([place.rank for place in cited]),
    )


def _if_any(values: list[str | None]) -> list[str] | None:
    return [value or "" for value in values] if any(values) else None


def add_up(store: Store, publications: Collection[str]) -> None:
    store.each("derive/cites:totals", publications)
