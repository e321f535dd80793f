"""The map as one page that needs no network. Its template and scripts are in page/."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec
import numpy as np
import pandas as pd

from bibgraph.export import fetch
from bibgraph.export.columns import node_rows
from bibgraph.export.layout import GREY, colour, draw
from bibgraph.export.network import Matrix, Network
from bibgraph.export.page.charts import add_charts, corpus_by_year
from bibgraph.export.page.citers import Citers, add_sentences
from bibgraph.export.page.search import add_search_words
from bibgraph.export.page.wording import wording
from bibgraph.files import write_whole
from bibgraph.files.page import offline_page
from bibgraph.graph.store import Store
from bibgraph.model import Json, Work

MAX_NODES = 10_000
MAX_LINKS = 100_000

_SCRIPTS = (
    *("graph", "elements", "search", "timeline", "paint", "legend", "picture"),
    *("charts", "panel", "pointer", "places", "controls"),
)


def fit_for_page(network: Network) -> Network:
    """As much of the network as a browser can show, with a note on the rest."""
    nodes, links, notes = network.nodes, network.links, network.notes
    if len(nodes) > MAX_NODES:
        wanted = np.zeros(len(nodes), dtype=bool)
        wanted[np.flatnonzero(nodes["in_corpus"])[: MAX_NODES // 2]] = True
        kept = np.sort(np.argsort(~wanted, kind="stable")[:MAX_NODES])
        notes += (f"The page holds {MAX_NODES:,} of {len(nodes):,} nodes, the most cited first.",)
        nodes, links = nodes.iloc[kept].reset_index(drop=True), links[kept][:, kept]
    if links.nnz > MAX_LINKS:
        notes += (f"The page holds the {MAX_LINKS:,} heaviest of {links.nnz:,} links.",)
        pairs = links.tocoo()
        kept = np.argsort(-pairs.data, kind="stable")[:MAX_LINKS]
        links = Matrix((pairs.data[kept], (pairs.row[kept], pairs.col[kept])), shape=links.shape)
    return replace(network, nodes=nodes, links=links, notes=notes)


def write_html(store: Store, network: Network, path: Path, force: bool = False) -> Network:
    """Returns as much of the network as the page holds."""
    graph, citers = network.graph, Citers(network)
    network = fit_for_page(citers.recounted(network))
    drawn, people = draw(network), network.choices.of_authors
    nodes = _nodes(drawn)
    papers = citers.add_to(nodes, with_works=people)
    data: Json = wording(network) | {
        "ofPeople": people,
        "directed": network.directed,
        "camps": _camps(drawn),
        "grey": GREY,
        "notes": list(network.notes),
        "nodes": nodes,
        "papers": papers,
        "plainLetters": add_search_words(nodes),
        "links": _links(network),
        "usualWeight": float(np.median(network.weights)) if network.links.nnz else 1,
    }
    if not people:
        by_key = {node["key"]: node for node in nodes}
        for key, work in fetch.read_descriptions(store, graph, list(by_key)):
            by_key[key]["reference"] = reference_text(work)
        citing = [key for key, _ in papers]
        data["sentences"], notes = add_sentences(store, graph, nodes, citing)
        data["notes"] += notes + add_charts(store, citers.counted(), nodes, citing)
        data["corpusByYear"] = corpus_by_year(graph)
    with write_whole(path, force=force) as file:
        file.write(_page(data))
    return network


def _page(data: Json) -> str:
    def text(name: str) -> str:
        return (files(__package__) / "page" / name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "\n".join(text(f"{name}.js") for name in _SCRIPTS)
    encoded = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    body = Template(text("body.html")).substitute(title=data["title"], data=encoded)
    return offline_page(data["title"], body, text("style.css"), script)


def _nodes(drawn: pd.DataFrame) -> list[Json]:
    nodes = drawn.rename(columns={"cited_by": "cited", "in_corpus": "corpus"})
    return list(node_rows(nodes.drop(columns=["container", "camp"], errors="ignore")))


def _camps(drawn: pd.DataFrame) -> list[Json]:
    """Those that have a colour of their own."""
    names = dict(zip(drawn.get("community", ()), drawn.get("camp", ()), strict=True))
    camps = [{"id": n, "name": names[n], "colour": colour(n)} for n in sorted(names)]
    return [camp for camp in camps if camp["colour"] != GREY]


def _links(network: Network) -> list[tuple[int, int, float]]:
    """Heaviest first: where there are too many to draw, the page draws the first."""
    pairs = network.links.tocoo()
    order = np.argsort(-pairs.data, kind="stable")
    ends = (pairs.row[order].tolist(), pairs.col[order].tolist())
    return list(zip(*ends, network.weights[order].tolist(), strict=True))


def reference_text(work: Work) -> str:
    """A plain author-date reference."""
    names = ", ".join(f"{n.given} {n.family} {n.suffix}".strip() for n in work.authors)
    names += " et al." * work.et_al + " (ed.)" * work.edited
    years = f"[{work.original_year}] " if work.original_year not in (None, work.year) else ""
    years += str(work.year or work.status or "")
    source = " ".join(filter(None, (work.container, work.volume, work.issue and f"({work.issue})")))
    parts = (
        f"{names} ({years.strip()})".strip() if years else names,
        work.title,
        ", ".join(filter(None, (source, work.pages))),
        ": ".join(filter(None, (work.place, work.publisher))),
    )
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
