"""GEXF and GraphML. Both are streamed as text: a tree of a million edges would not fit."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bibgraph import __version__
from bibgraph.export.columns import Column, columns, node_rows
from bibgraph.export.layout import colour, draw
from bibgraph.export.measures import measured
from bibgraph.export.network import Network
from bibgraph.files import write_whole

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')  # XML has no control characters
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_gexf(network: Network, path: Path, force: bool = False) -> list[Path]:
    return _write(_gexf(measured(network)), path, force)


def write_graphml(network: Network, path: Path, force: bool = False) -> list[Path]:
    return _write(_graphml(measured(network)), path, force)


def _write(lines: Iterator[str], path: Path, force: bool) -> list[Path]:
    with write_whole(path, force=force) as file:
        file.write(_DECLARATION)
        file.writelines(lines)
    return [path]


def _text(value: Any) -> str:
    if isinstance(value, str):
        return _SPECIAL.sub(lambda match: _ENTITIES.get(match[0], " "), value)
    return str(value).lower()


def _edges(network: Network, ids: list[str]) -> Iterator[tuple[str, str, float]]:
    links = network.links.tocoo()
    for row, column, weight in zip(
        links.row.tolist(), links.col.tolist(), network.weights.tolist(), strict=True
    ):
        yield ids[row], ids[column], weight


def _direction(network: Network) -> str:
    return "directed" if network.directed else "undirected"


def _gexf(network: Network) -> Iterator[str]:
    attributes = columns(network)
    ids = [_text(key) for key in network.nodes["key"].tolist()]
    yield (
        '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz"'
        f' version="1.2">\n<meta><creator>bibgraph {__version__}</creator></meta>\n'
        f'<graph defaultedgetype="{_direction(network)}" mode="dynamic" timeformat="double">\n'
        '<attributes class="node" mode="static">\n'
    )
    for column in attributes:
        kind = "integer" if column.type == "int" else column.type
        yield f'<attribute id="{column.name}" title="{column.heading}" type="{kind}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for name, node in zip(ids, node_rows(draw(network)), strict=True):
        start = f' start="{node["year"]}"' if "year" in node else ""
        cells = "".join(
            f'<attvalue for="{column.name}" value="{_text(node[column.name])}"/>'
            for column in attributes
            if column.name in node
        )
        red, green, blue = bytes.fromhex(colour(node["community"])[1:])
        yield (
            f'<node id="{name}" label="{name}"{start}><attvalues>{cells}</attvalues>'
            f'<viz:color r="{red}" g="{green}" b="{blue}"/>'
            f'<viz:position x="{node["x"]}" y="{-node["y"]}" z="0"/>'
            f'<viz:size value="{node["r"]}"/></node>\n'
        )
    yield "</nodes>\n<edges>\n"
    for number, (source, target, weight) in enumerate(_edges(network, ids)):
        yield f'<edge id="{number}" source="{source}" target="{target}" weight="{weight}"/>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _graphml(network: Network) -> Iterator[str]:
    attributes = [Column("key", "label", "string"), *columns(network)]
    ids = [_text(key) for key in network.nodes["key"].tolist()]
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for column in attributes:
        yield (
            f'<key id="{column.heading}" for="node" attr.name="{column.heading}"'
            f' attr.type="{column.type}"/>\n'
        )
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield f'<graph edgedefault="{_direction(network)}">\n'
    for name, node in zip(ids, node_rows(network.nodes), strict=True):
        cells = "".join(
            f'<data key="{column.heading}">{_text(node[column.name])}</data>'
            for column in attributes
            if column.name in node
        )
        yield f'<node id="{name}">{cells}</node>\n'
    for source, target, weight in _edges(network, ids):
        cell = f'<data key="weight">{weight}</data>'
        yield f'<edge source="{source}" target="{target}">{cell}</edge>\n'
    yield "</graph>\n</graphml>\n"
