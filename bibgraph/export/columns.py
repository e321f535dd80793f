"""The attributes that every graph format gives its nodes."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import pandas as pd

from bibgraph.export.network import Network
from bibgraph.model import Json


class Column(NamedTuple):
    name: str  # in Network.nodes
    heading: str  # Gephi misreads a heading with a space, or one called "source"
    type: Literal["string", "int", "double", "boolean"]


_COLUMNS = (
    Column("title", "Title", "string"),
    Column("authors", "Authors", "string"),
    Column("year", "Year", "int"),
    Column("kind", "Kind", "string"),
    Column("in_corpus", "InCorpus", "boolean"),
    Column("cited_by", "TimesCited", "int"),
    Column("mentions", "Mentions", "int"),
    Column("works", "Works", "int"),
    Column("container", "PublishedIn", "string"),
    Column("doi", "DOI", "string"),
    Column("citescore", "CiteScore", "double"),
    Column("sjr", "SJR", "double"),
    Column("pagerank", "PageRank", "double"),
    Column("betweenness", "Betweenness", "double"),
    Column("community", "Community", "int"),
    Column("camp", "Camp", "string"),
)


def columns(network: Network) -> list[Column]:
    """Those that this network's nodes have. The journal score needs imported metrics."""
    nodes = network.nodes
    return [
        column
        for column in _COLUMNS
        if column.name in nodes and (column.type != "double" or nodes[column.name].notna().any())
    ]


def node_rows(nodes: pd.DataFrame) -> Iterator[Json]:
    """Each node as plain Python values, without the missing ones."""
    names = list(nodes.columns)
    cells = (nodes[name].astype(object).where(nodes[name].notna(), None).tolist() for name in names)
    for row in zip(*cells, strict=True):
        yield {name: value for name, value in zip(names, row, strict=True) if value is not None}
