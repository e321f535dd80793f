"""What the panel's charts show: a work's passages, and its reception."""

from bibgraph.export import uses
from bibgraph.export.network import Graph
from bibgraph.graph.store import Store
from bibgraph.model import Json

MOST_CHARTED = 3_000  # nodes


def add_charts(store: Store, graph: Graph, nodes: list[Json], papers: list[str]) -> list[str]:
    """`graph` has only the citations that the page counts. Returns a note on any left out."""
    cited = sorted((node for node in nodes if node["cited"]), key=lambda node: -node["cited"])
    by_key = {node["key"]: node for node in cited[:MOST_CHARTED]}
    numbers = {key: number for number, key in enumerate(papers)}
    for key, passages in uses.passages(store, graph, list(by_key)).items():
        by_key[key]["passages"] = [
            (label, mentions, len(citing), [numbers[paper] for paper in citing if paper in numbers])
            for label, mentions, citing in passages
        ]
    for key, years in uses.reception(graph, list(by_key)).items():
        by_key[key]["reception"] = years
    note = f"Only the {MOST_CHARTED:,} most cited works have charts."
    return [note] * (len(cited) > MOST_CHARTED)


def corpus_by_year(graph: Graph) -> list[tuple[int, int]]:
    years = graph.works.loc[graph.works["in_corpus"], "year"].value_counts().sort_index()
    return list(zip(years.index.tolist(), years.tolist(), strict=True))
