"""nodes.csv and edges.csv for Gephi's spreadsheet importer."""

from pathlib import Path

import numpy as np
import pandas as pd

from bibgraph.export.columns import Column, columns
from bibgraph.export.measures import measured
from bibgraph.export.network import Network
from bibgraph.export.spreadsheet import text_cell
from bibgraph.files import write_together

ROWS_THAT_SET_TYPES = 25  # Gephi guesses a column's type from these, and drops later misfits
_MAY_NOT_BE_TEXT = r"(?i)true|false|nan|infinity|[^a-z]*([edf][^a-z]*){0,2}|[<\[(].*"


def write_gephi(network: Network, folder: Path, force: bool = False) -> list[Path]:
    network = measured(network)
    attributes = columns(network)
    ids = _cells(network.nodes["key"])
    nodes = pd.DataFrame({"Id": ids, "Label": ids})
    for column in attributes:
        found = network.nodes[column.name]
        if column.type == "boolean":
            found = found.map({True: "true", False: "false"})
        nodes[column.heading] = _cells(found) if column.type == "string" else found
    links = network.links.tocoo()
    edges = pd.DataFrame(
        {
            "Source": ids.to_numpy()[links.row],
            "Target": ids.to_numpy()[links.col],
            "Type": "Directed" if network.directed else "Undirected",
            "Weight": network.weights,
        }
    )
    paths = [folder / "nodes.csv", folder / "edges.csv"]
    with write_together(paths, force=force) as (nodes_file, edges_file):
        _telling_rows_first(nodes, attributes).to_csv(nodes_file, index=False, lineterminator="\n")
        edges.to_csv(edges_file, index=False, lineterminator="\n")
    return paths


def _cells(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Gephi takes a backslash as an escape character."""
    return texts.fillna("").map(lambda text: text_cell(text).replace("\\", "\\\\")).astype(str)


def _telling_rows_first(nodes: pd.DataFrame, attributes: list[Column]) -> pd.DataFrame:
    """Make sure that Gephi sees each column's type: a year, say, or a title that is not "1984"."""
    telling = []
    for column in attributes:
        cells = nodes[column.heading]
        shows_type = (
            ~cells.str.fullmatch(_MAY_NOT_BE_TEXT) if column.type == "string" else cells.notna()
        )
        telling += np.flatnonzero(shows_type)[:1].tolist()
    if max(telling, default=0) < ROWS_THAT_SET_TYPES:
        return nodes
    first = nodes.index.isin(telling)
    return pd.concat([nodes[first], nodes[~first]])
