"""A crawl's results, as evidence for the graph or as citation-crawler's JSON."""

from collections import defaultdict

from bibgraph.model import Json, Record, Reference
from bibgraph.web.crawl.service import Paper
from bibgraph.web.crawl.walk import Found
from bibgraph.works.titles import title_hash


def as_records(found: Found, source: str) -> list[Record]:
    """A record for each paper, unless it cites nothing and another paper's record names it."""
    cited = defaultdict(list)
    for a, b in found.edges:
        work = found.papers[b].work
        cited[a].append(Reference(work, work.title or "", origin="external"))
    named = {b for _, b in found.edges}
    return [
        Record(f"{source}:{name}", paper.work, tuple(cited[name]), source=source)
        for name, paper in sorted(found.papers.items())
        if cited[name] or name not in named
    ]


def as_json(found: Found) -> Json:
    return {
        "nodes": {name: _node(paper) for name, paper in found.papers.items()},
        "edges": sorted(found.edges),
    }


def _node(paper: Paper) -> Json:
    work, data = paper.work, paper.data
    node = {
        "paperId": paper.id,
        "dblp_key": dict(work.ids).get("dblp_key"),
        "title": work.title,
        "title_hash": title_hash(work.title or ""),
        "year": work.year,
        "date": data.get("publicationDate") or data.get("publication_date"),
        "doi": work.doi,
        "abstract": data.get("abstract"),
    }
    ids = list(paper.author_ids) if len(paper.author_ids) == len(work.authors) else []
    authors: list[Json] = [
        {
            "authorId": ids[position] if ids else name.author_id,
            "name": " ".join(filter(None, (name.given, name.family, name.suffix))),
            "dblp_name": [],
        }
        for position, name in enumerate(work.authors)
    ]
    return {name: value for name, value in node.items() if value} | {"authors": authors}
