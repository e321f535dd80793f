"""What exports read from the store."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter

import numpy as np
import pandas as pd

from bibgraph.export.choices import SOURCE_KINDS, Choices
from bibgraph.export.network import Graph, Matrix, rolled_up
from bibgraph.graph.store import Store
from bibgraph.model import Work, work_from_json

WORKS_AT_ONCE = 50_000
PAPERS_AT_ONCE = 500

_WORK_TYPES = {
    "key": "string",
    "title": "string",
    "authors": "string",
    "year": "Int64",
    "in_corpus": "bool",
    "container": "string",
    "doi": "string",
}

# cited key -> citing key -> sentence -> its page, or 0
Sentences = dict[str, dict[str, dict[str, int]]]


def read_graph(store: Store, choices: Choices) -> Graph:
    """People are read only if the choices need them."""
    works = _works(store)
    keys = pd.Index(works["key"], dtype=object)
    papers = store.rows("export/graph:citations")
    citing = keys.get_indexer(pd.Index([paper[0] for paper in papers], dtype=object))
    row, cited = _unfold([paper[1] for paper in papers], keys)

    def matrix(column: int) -> Matrix:
        values = np.fromiter(chain.from_iterable(paper[column] for paper in papers), dtype=float)
        return Matrix((values, (citing[row], cited)), shape=(len(keys), len(keys)))

    with_people = choices.of_authors or not choices.self_citations
    rows = store.rows("export/graph:people") if with_people else []
    people = sorted((name, sorted(written)) for _, name, written in rows)
    person, work = _unfold([written for _, written in people], keys)
    wrote = Matrix((np.ones(len(work)), (work, person)), shape=(len(keys), len(people)))
    graph = Graph(works, matrix(2), _named([name for name, _ in people]), wrote, counts=matrix(3))
    if choices.include:
        from bibgraph.export.legal import with_sources

        graph = with_sources(store, graph, [SOURCE_KINDS[name] for name in choices.include])
    if choices.roll_up:
        volumes = {row[0]: row[1] for row in sorted(store.rows("export/graph:volumes"))}
        return rolled_up(graph, volumes, choices)
    return graph


def _works(store: Store) -> pd.DataFrame:
    rows = sorted(store.rows("export/graph:works"), key=itemgetter(0))
    works = pd.DataFrame(rows, columns=list(_WORK_TYPES), dtype=object)
    works["authors"] = ["; ".join(names) if names else None for names in works["authors"]]
    works = works.astype(_WORK_TYPES)
    journals = store.run("export/graph:journal_scores")
    for metric in ("citescore", "sjr"):
        scores = {key: journal[metric] for journal in journals for key in journal["works"]}
        works[metric] = works["key"].map(scores).astype(float)
    return works


def _unfold(lists: list[list[str]], keys: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """For every member of the lists: its list's number, and its position in `keys`."""
    members = pd.Index(list(chain.from_iterable(lists)), dtype=object)
    sizes = np.fromiter(map(len, lists), dtype=np.intp)
    return np.repeat(np.arange(len(lists)), sizes), keys.get_indexer(members)


def _named(people: list[str]) -> pd.DataFrame:
    """A person's name is their key; a second person of the same name gets a number."""
    names = pd.Series(people, dtype="string")
    nth = names.groupby(names).cumcount() + 1
    return pd.DataFrame({"key": names.where(nth == 1, names + " (" + nth.astype("string") + ")")})


def read_descriptions(
    store: Store, graph: Graph, keys: Sequence[str]
) -> Iterator[tuple[str, Work]]:
    """Each key with its work, in the order given."""
    for start in range(0, len(keys), WORKS_AT_ONCE):
        batch = list(keys[start : start + WORKS_AT_ONCE])
        found = {
            row["key"]: row["work"] for row in store.run("export/graph:descriptions", keys=batch)
        }
        for key in batch:
            source = graph.sources.get(key)
            yield key, source.work if source else work_from_json(json.loads(found[key]))


def read_sentences(
    store: Store, graph: Graph, citing: Sequence[str], cited: set[str], enough: int
) -> tuple[Sentences, int]:
    """Read the citing works in order until there are enough sentences; say how many were read."""
    found: Sentences = {}
    for work in cited & graph.sources.keys():
        for paper, mentions in graph.sources[work].citations.items():
            said = {m.sentence: m.page or 0 for m in mentions if m.sentence}
            found.setdefault(work, {})[paper] = said
    read = 0
    while read < len(citing) and enough > 0:
        batch = list(citing[read : read + PAPERS_AT_ONCE])
        read += len(batch)
        for paper, work, sentences, pages in sorted(
            store.rows("export/graph:sentences", keys=batch)
        ):
            for sentence, page in zip(sentences, pages, strict=True):
                if sentence and work in cited:
                    found.setdefault(work, {}).setdefault(paper, {})[sentence] = page
                    enough -= 1
    return found, read
