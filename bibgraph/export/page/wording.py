"""What a page says of itself: what its links mean, and which choices made it."""

from collections.abc import Sequence
from typing import NamedTuple

from bibgraph.export.choices import Choices
from bibgraph.export.network import Graph, Network
from bibgraph.model import Json


class Kind(NamedTuple):
    title: str
    noun: str
    link: str  # what a link means
    heading: str  # above a node's own links
    unit: str  # of a link's weight, when that is binary
    weights: dict[str, str]  # what the weight is, by weighting
    no_links: str


_OF_CITATIONS = {
    "mentions": "mentions in the text, and 1 for a work that is only listed",
    "binary": "1 for each citation",
    "fractional": "the share of the citing paper’s mentions",
}
_OF_PAIRS = "for each {}, the smaller of the two numbers of mentions, added up"
_OF_CO_CITATIONS = {
    "mentions": _OF_PAIRS.format("document that cites both"),
    "binary": "the documents that cite both",
    "fractional": "the documents that cite both, each counting less the more it cites",
}
_KINDS = {
    "citation": Kind(
        "Citation map",
        "work",
        "one work cites the other",
        "Cites",
        "citation",
        _OF_CITATIONS,
        "None of these works cites another.",
    ),
    "co-citation": Kind(
        "Co-citation map",
        "work",
        "a document cites both works",
        "Cited together with",
        "document",
        _OF_CO_CITATIONS,
        "No two works are cited together.",
    ),
    "coupling": Kind(
        "Coupling map",
        "paper",
        "the two papers cite the same work",
        "Shares references with",
        "work",
        {
            "mentions": _OF_PAIRS.format("work that both cite"),
            "binary": "the works that both cite",
            "fractional": "the works that both cite, each counting less the more papers cite it",
        },
        "No two papers share a reference.",
    ),
    "authors": Kind(
        "Author map",
        "author",
        "one author cites the other",
        "Cites these authors",
        "citation",
        _OF_CITATIONS,
        "None of these authors cites another.",
    ),
    "author-co-citation": Kind(
        "Author co-citation map",
        "author",
        "a document cites both authors",
        "Cited together with",
        "document",
        _OF_CO_CITATIONS,
        "No two authors are cited together.",
    ),
}


def wording(network: Network) -> Json:
    graph, choices = network.graph, network.choices
    kind, filters = _KINDS[choices.network], _filters(choices)
    return {
        "title": kind.title,
        "noun": kind.noun,
        "nouns": _listed([f"{kind.noun}s", *_included(choices)]),
        "linkMeans": kind.link,
        "linkHeading": kind.heading,
        "weightMeans": kind.weights[choices.weighting],
        "weightUnit": kind.unit if choices.weighting == "binary" else None,
        "filters": filters,
        "whyEmpty": None if network.links.nnz else _why_empty(graph, kind, filters),
    }


def _included(choices: Choices) -> tuple[str, ...]:
    """The further kinds of node. Coupling has none, since its nodes are the citing papers."""
    return () if choices.network == "coupling" else choices.include


def _listed(nouns: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(nouns[:-1]), *nouns[-1:])))


def _filters(choices: Choices) -> list[str]:
    first, last = choices.years or (None, None)
    span = f"{first}–{last}" if first and last else f"{first} on" if first else f"up to {last}"
    top = "most strongly coupled" if choices.network == "coupling" else "most cited"
    said = {
        f"weight at least {choices.min_weight:g}": choices.min_weight,
        f"cited by at least {choices.min_cited:,}": choices.min_cited,
        f"the {choices.top or 0:,} {top}": choices.top,
        f"years {span}": first or last,
        "corpus papers only": choices.corpus_only,
        "no self-citations": not choices.self_citations,
        "chapters counted for their volumes": choices.roll_up,
        f"with {_listed(choices.include)}": choices.include,
    }
    return [text for text, chosen in said.items() if chosen]


def _why_empty(graph: Graph, kind: Kind, filters: list[str]) -> str:
    if graph.works.empty:
        return "The graph holds no works yet. Add your papers with “bibgraph ingest FOLDER”."
    if not graph.cites.nnz:
        return "No citations were found. “bibgraph inspect FILE” shows how a file was read."
    if filters:
        return f"These filters leave no links: {'; '.join(filters)}. Export again with fewer."
    return kind.no_links
