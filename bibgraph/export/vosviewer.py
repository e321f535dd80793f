"""VOSviewer's JSON: items with positions and clusters, and undirected links."""

from html import escape
from pathlib import Path
from urllib.parse import quote

import msgspec
from scipy import sparse

from bibgraph.export.columns import node_rows
from bibgraph.export.layout import draw
from bibgraph.export.network import WEIGHT_DECIMALS, Network
from bibgraph.files import write_whole
from bibgraph.model import Json

_SCORES = {"year": "Year", "citescore": "CiteScore", "sjr": "SJR"}


class _Link(msgspec.Struct, gc=False):
    source_id: int
    target_id: int
    strength: float


def write_vosviewer(network: Network, path: Path, force: bool = False) -> list[Path]:
    """Two works that cite each other get one link, with the sum of the weights."""
    both_ways = network.links + sparse.tril(network.links, k=-1).T
    pairs = sparse.triu(both_ways, format="csr").tocoo()
    links = list(
        map(
            _Link,
            (pairs.row + 1).tolist(),
            (pairs.col + 1).tolist(),
            pairs.data.round(WEIGHT_DECIMALS).tolist(),
        )
    )
    nodes = list(node_rows(draw(network)))
    common = max((node["community"] for node in nodes), default=0) + 1
    items = [_item(number, node, common) for number, node in enumerate(nodes, 1)]
    with write_whole(path, "wb", force=force) as file:
        file.write(msgspec.json.encode({"network": {"items": items, "links": links}}))
    return [path]


def _item(number: int, node: Json, common: int) -> Json:
    """`common` is the cluster of the works that most camps cite."""
    item = {
        "id": number,
        "label": node["key"],
        "x": node["x"],
        "y": -node["y"],
        "cluster": min(node["community"] or common, 1000),  # VOSviewer's run from 1 to 1,000
        "weights": {"Citations": node["cited_by"], "Mentions": node["mentions"]},
        "scores": {label: node[n] for n, label in _SCORES.items() if n in node},
    }
    if parts := [node[name] for name in ("authors", "title", "container") if node.get(name)]:
        item["description"] = escape(". ".join(parts))  # shown as HTML
    if node.get("doi"):
        item["url"] = f"https://doi.org/{quote(node['doi'])}"
    return item
