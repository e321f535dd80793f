"""How a work is used: which of its places are cited, and in which years.

These are the saved queries ``passages`` and ``reception``, for many works at once.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bibgraph.export.network import Graph
from bibgraph.graph.store import Store
from bibgraph.works.loci import places

WORKS_AT_ONCE = 2_000


class Passage(NamedTuple):
    label: str
    mentions: int
    citing: list[str]  # keys


class Year(NamedTuple):
    year: int
    documents: int
    mentions: int
    share: float | None  # of that year's corpus papers; None if it has none


def passages(store: Store, graph: Graph, keys: Sequence[str]) -> dict[str, list[Passage]]:
    """The cited places of those works that have any, in each work's own order."""
    wanted, counted = set(keys), _citations(graph, keys)
    chapters = [chapter for chapter, volume in graph.volumes.items() if volume in wanted]
    found: defaultdict[str, defaultdict[tuple[str, int], list[tuple[str, str]]]]
    found = defaultdict(lambda: defaultdict(list))
    for work, paper, labels, ranks, editions in _cited_places(store, [*keys, *chapters]):
        work, paper = graph.volumes.get(work, work), graph.volumes.get(paper, paper)
        if (paper, work) in counted:
            for label, rank, year in zip(labels, ranks, editions or [0] * len(ranks), strict=True):
                found[work][rank, year].append((f"{label} ({year})" if year else label, paper))
    for work in wanted & graph.sources.keys():
        for paper, mentions in graph.sources[work].citations.items():
            paper = graph.volumes.get(paper, paper)
            locators = (m.locator for m in mentions if m.locator and (paper, work) in counted)
            for place in (place for locator in locators for place in places(locator)):
                found[work][place.rank, 0].append((place.label, paper))
    return {work: [_passage(ranks[r]) for r in sorted(ranks)] for work, ranks in found.items()}


def _citations(graph: Graph, keys: Sequence[str]) -> set[tuple[str, str]]:
    """The graph's (citing, cited) pairs for these works; the store may hold more."""
    every = graph.works["key"].tolist()
    cites = graph.cites[:, _columns(graph, keys)].tocoo()
    pairs = zip(cites.row.tolist(), cites.col.tolist(), strict=True)
    return {(every[row], keys[column]) for row, column in pairs}


def _columns(graph: Graph, keys: Sequence[str]) -> NDArray[np.intp]:
    every = pd.Index(graph.works["key"], dtype=object)
    return np.asarray(every.get_indexer(pd.Index([*keys], dtype=object)))


def _cited_places(store: Store, keys: list[str]) -> Iterator[Sequence[Any]]:
    for start in range(0, len(keys), WORKS_AT_ONCE):
        yield from store.rows("export/graph:passages", keys=keys[start : start + WORKS_AT_ONCE])


def _passage(citations: list[tuple[str, str]]) -> Passage:
    """One place, under its fullest label: "A51/B75" rather than "B75"."""
    _, label = max(("/" in label, label) for label, _ in citations)
    return Passage(label, len(citations), sorted({paper for _, paper in citations}))


def reception(graph: Graph, keys: Sequence[str]) -> dict[str, list[Year]]:
    """For each work, the years in which dated documents cite it."""
    works = graph.works
    columns = _columns(graph, keys)
    years = works["year"].to_numpy(dtype=float, na_value=np.nan)
    in_corpus = works["in_corpus"].to_numpy(dtype=bool)
    cites = graph.cites[:, columns].tocoo()
    counted = graph.mentions(graph.cites)[:, columns]
    rows = pd.DataFrame(
        {
            "work": cites.col,
            "year": years[cites.row],
            "documents": 1,
            "mentions": counted[cites.row, cites.col] if cites.nnz else 0,
            "corpus": in_corpus[cites.row],
        }
    )
    corpus = pd.Series(years[in_corpus]).value_counts().to_dict()
    found: dict[str, list[Year]] = {}
    totals = rows.groupby(["work", "year"], as_index=False).sum()
    for work, year, documents, mentions, citing in totals.to_numpy().tolist():
        place = columns[int(work)]
        others = corpus.get(year, 0) - int(in_corpus[place] and years[place] == year)
        share = round(citing / others, 3) if others else None
        found.setdefault(keys[int(work)], []).append(
            Year(int(year), int(documents), int(mentions), share)
        )
    return found
