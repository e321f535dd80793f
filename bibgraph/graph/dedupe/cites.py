"""The CITES edges, and each publication's totals."""

from collections.abc import Collection, Sequence
from itertools import groupby
from operator import itemgetter

from bibgraph.batches import batches
from bibgraph.graph import notes, schema
from bibgraph.graph.evidence.documents import read_mentions
from bibgraph.graph.store import Row, Store, tasks
from bibgraph.model import Json, Mention
from bibgraph.works.loci import places

MAX_SENTENCE = 2000  # characters that a query sees; the record keeps the whole
COUNTED = "counted"
CITING_AT_ONCE = 200  # publications whose records are in memory

Pair = tuple[str, str]  # the citing and the cited publication
Citation = tuple[Mention, int]  # with the year of the edition that it cites, or 0
Counted = tuple[int, Sequence[Citation]]  # a count, and the citations that are known

NOTHING: Counted = 0, ()
PROPERTIES = [name for name in schema.RELATIONSHIPS["CITES"].properties if name != "derived"]


def connect(store: Store, subjects: Collection[str], arriving: bool = False) -> None:
    """Derive the edges that leave some publications, or that arrive at them.

    They are named by their own ids or their variants'.
    """
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", subjects)}
    ends, way = {nodes.get(subject, subject) for subject in subjects}, "_to" * arriving
    rows = sorted(store.each(f"derive/cites:mentions{way}", ends), key=itemgetter(0, 1, 2, 3))
    wanted: dict[Pair, Json] = {}
    for some in batches((list(own) for _, own in groupby(rows, itemgetter(0))), CITING_AT_ONCE):
        wanted |= _wanted(store, [row for own in some for row in own])
    stored = {
        (a, b): {name: edge[name] for name in PROPERTIES if edge.get(name) is not None}
        for a, b, edge in store.each(f"derive/cites:stored{way}", ends)
    }
    new = [{"a": a, "b": b, **edge} for (a, b), edge in wanted.items() if (a, b) not in stored]
    gone = [{"a": a, "b": b} for a, b in stored.keys() - wanted.keys()]
    different = [
        {"a": a, "b": b, "properties": dict.fromkeys(PROPERTIES) | wanted[a, b]}
        for (a, b), edge in stored.items()
        if wanted.get((a, b), edge) != edge
    ]
    notes.lift(store, {row["a"] for row in gone}, ("CITES",))
    store.add_edges("CITES", new)
    store.each("derive/cites:update", different)
    store.each("derive/cites:delete", gone)
    tasks.schedule(store, totals=(row["b"] for row in (*new, *different, *gone)))


def _wanted(store: Store, rows: Sequence[Row]) -> dict[Pair, Json]:
    """A crawled reference has count 0, so it never changes a counted edge."""
    mentions = read_mentions(store, {row[2] for row in rows})
    edges = {}
    for pair, references in groupby(rows, itemgetter(0, 1)):
        by_document: dict[tuple[str, str], Counted] = {}
        services = []
        for _, _, document, position, times, origin, source, part, year in references:
            # Editions that one document cites add up.
            count, citations = by_document.get((part or "", document), NOTHING)
            # Another writer may have left a correction that the graph does not show yet.
            own = mentions.get(document, ())
            if position < len(own) and own[position]:
                citations = [*citations, *[(mention, year or 0) for mention in own[position]]]
                if len(citations) > 1:
                    citations.sort(key=_page)
            by_document[part or "", document] = count + times, citations
            services.append(source if origin == "external" else "")
        edges[pair] = _edge(*_together(by_document), min(services) or COUNTED)
    return edges


def _page(citation: Citation) -> int:
    return citation[0].page or 0


def _together(by_document: dict[tuple[str, str], Counted]) -> Counted:
    """A book's parts add up, and of copies the fullest counts. A whole work is the part ""."""
    if len(by_document) == 1:
        return next(iter(by_document.values()))
    fullest: dict[str, Counted] = {}
    for (part, _), found in sorted(by_document.items(), key=itemgetter(0)):
        fullest[part] = max(fullest.get(part, found), found, key=_size)
    whole = fullest.pop("", NOTHING)
    added = sum(n for n, _ in fullest.values()), [m for _, ms in fullest.values() for m in ms]
    return max(whole, added, key=_size)


def _size(counted: Counted) -> tuple[int, int]:
    return counted[0], len(counted[1])


def _edge(count: int, dated: Sequence[Citation], origin: str) -> Json:
    """The lists have a member for each citation: 0 or "" if unknown, as Neo4j allows no null."""
    sentences, pages, plain = [], [], True
    for m, _ in dated:
        sentences.append(_on_one_line((m.sentence or "")[:MAX_SENTENCE]))
        pages.append(m.page or 0)
        plain = plain and not (m.printed_page or m.note or m.locator or m.note_text)
    edge = {
        "count": count,
        "weight": count or 1,  # Gephi drops an edge of weight 0
        "origin": origin,
        "sentences": sentences,
        "pages": pages,
    }
    if plain:
        return edge
    citations = [mention for mention, _ in dated]
    cited = [(place, year) for m, year in dated if m.locator for place in places(m.locator)]
    optional: Json = {
        "printed_pages": [m.printed_page or "" for m in citations],
        "footnotes": [m.note or "" for m in citations],
        "locators": [m.locator or "" for m in citations],
        "note_texts": [m.note_text or "" for m in citations],
        "passages": [place.label for place, _ in cited],  # a member for each place that is cited
        "passage_ranks": [place.rank for place, _ in cited],
        "passage_editions": [year if place.is_page else 0 for place, year in cited],
    }
    return edge | {name: values for name, values in optional.items() if any(values)}


def _on_one_line(text: str) -> str:
    tidy = text.isprintable() and "  " not in text  # a space is the only printable white space
    return text.strip() if tidy else " ".join(text.split())


def add_up(store: Store, publications: Collection[str]) -> None:
    totals = {row[0]: tuple(row) for row in store.each("derive/cites:totals", publications)}
    store.each("derive/cites:set_totals", [totals.get(node, (node, 0, 0)) for node in publications])
