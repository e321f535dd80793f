"""What the saved query ``central`` shows.

Cypher cannot compute it, so the command does that each time. For Neo4j Browser, one Ranking node
holds the head of the list. A change rewrites it in a small graph, and drops it in a large one.
"""

import logging

from bibgraph.graph.store import Store
from bibgraph.model import Json

KEPT_WORKS = 500
MAX_KEPT_EDGES = 20_000  # a larger graph would take too long to measure after every change

log = logging.getLogger(__name__)


def ranking(store: Store, top: int, quiet: bool = False) -> Json:
    """Lists with a member for each of the `top` works by PageRank. -1 stands for "unknown"."""
    # Imported here, since they take a while and most commands need none of them.
    import numpy as np

    from bibgraph.graph.analysis.camps import Matrix, camps_of_works
    from bibgraph.graph.analysis.centrality import PARTLY_MEASURED, betweenness, pagerank

    keys = sorted(store.column("derive/ranking:keys"))
    place = {key: number for number, key in enumerate(keys)}
    cells = [
        (place[paper], place[work], weight)
        for paper, works, weights in store.rows("derive/ranking:citations")
        for work, weight in zip(works, weights, strict=True)
    ]
    rows, columns, values = np.array(cells, dtype=np.intp).reshape(-1, 3).T
    cites = Matrix((values.astype(float), (rows, columns)), shape=(len(keys), len(keys)))
    ranks, found = pagerank(cites, directed=True), camps_of_works(cites)
    best = np.argsort(-ranks, kind="stable")[:top]
    names, between = found.names(keys), betweenness(cites)
    if not quiet and (among := np.isfinite(between).sum()) < len(keys):
        log.warning(PARTLY_MEASURED.format(among, len(keys)))
    return {
        "works": [keys[at] for at in best],
        "pageranks": ranks[best].tolist(),
        "betweennesses": np.nan_to_num(between[best], nan=-1).tolist(),
        "communities": found.community[best].tolist(),
        "camps": [names[at] for at in best],
    }


def node(store: Store, whatever_size: bool = False) -> Json | None:
    """The properties of this graph's Ranking node, if it is to have one."""
    edges = store.column("derive/ranking:edges")[0]
    if edges and (whatever_size or edges <= MAX_KEPT_EDGES):
        return {"bibgraph_id": "ranking"} | ranking(store, KEPT_WORKS, quiet=True)
    return None


def save(store: Store, whatever_size: bool = False) -> None:
    store.run("derive/ranking:forget")
    if properties := node(store, whatever_size):
        store.run("derive/ranking:save", ranking=properties)
