"""Short ways to write records, and to look at the graph that they make."""

import json

from bibgraph.graph import keys as register
from bibgraph.graph.backup import backup_lines
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import load_records
from bibgraph.model import Name, Record, Reference, Work


def work(authors="", year=None, title=None, **fields):
    """``work("Sperber, Dan; Wilson, D.", 1986, "Relevance")``"""
    names = [Name(*map(str.strip, name.split(","))) for name in authors.split(";") if name.strip()]
    return Work(authors=tuple(names), year=year, title=title, **fields)


def record(path, own, *cited, **fields):
    """Each of ``cited`` is a Reference, a (Work, count) or a Work that is cited once."""
    return Record(path, own or Work(), tuple(map(_reference, cited)), **fields)


def _reference(cited):
    if isinstance(cited, Reference):
        return cited
    what, count = cited if isinstance(cited, tuple) else (cited, 1)
    names = "; ".join(f"{name.family}, {name.given}" for name in what.authors)
    raw = f"{names} ({what.year}{what.letter}). {what.title or ''}. {what.container or ''}"
    return Reference(what, raw.strip(), count)


def ingest(store, *records):
    load_records(store, records)
    return dedupe(store)


def reletter(store):
    register.reletter(store)
    return dedupe(store)


def rows(store, cypher, **parameters):
    return sorted(map(tuple, store.run_text(cypher, parameters).rows), key=str)


def keys(store):
    found = rows(store, "MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.key")
    return sorted(key for (key,) in found)


def weights(store):
    found = rows(
        store, "MATCH (a:Publication)-[c:CITES]->(b:Publication) RETURN a.key, b.key, c.weight"
    )
    return {(a, b): weight for a, b, weight in found}


def people(store):
    """Each person's name, with the keys of their works."""
    found = {}
    query = "MATCH (p:Person)-[:AUTHORED]->(w:Publication) RETURN p.bibgraph_id, p.name, w.key"
    for node, name, key in rows(store, query):
        found.setdefault((name, node), []).append(key)
    return sorted((name, sorted(works)) for (name, _), works in found.items())


def snapshot(store):
    """All that can be seen of the graph, without the history in the register of keys."""
    derived = [
        "MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p",
        "MATCH (p:Person) WHERE p.bibgraph_id IS NOT NULL RETURN p",
        "MATCH (a)-[c:CITES]->(b) RETURN a.key, b.key, c",
        "MATCH (p)-[r:AUTHORED]->(w) RETURN p.bibgraph_id, r.position, w.key",
        "MATCH (v)-[r:VARIANT_OF]->(w) RETURN v.bibgraph_id, r.rule, w.key",
        "MATCH (a)-[r:RESEMBLES]->(b) RETURN a.bibgraph_id, b.bibgraph_id, r.rule",
        "MATCH (v:Variant) RETURN v.bibgraph_id",
    ]
    tables = [store.run_text(cypher).rows for cypher in derived]
    return [
        *(line for line in backup_lines(store) if not line.startswith('{"issued"')),
        *(sorted(json.dumps(row, sort_keys=True) for row in table) for table in tables),
    ]
