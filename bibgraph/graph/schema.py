"""The nodes and relationships that bibgraph makes, with their properties and indexes.

Constraints, indexes and the statements that add nodes and relationships follow from these tables.
So does the line between bibgraph's data and a user's notes: whatever is not listed here is a note.
A change to them has each graph derived anew when it is next opened. docs/graph.md says what the
properties mean.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bibgraph.graph.evidence.codec import digest

# Raise this when the same evidence would give another graph, though the tables below are unchanged.
DERIVATION = 1

ID = "bibgraph_id"
WAS = "bibgraph_was"  # in its place, on a node that shows the notes on what has left the graph
IN_CORPUS = "InCorpus"  # a second label, since Neo4j Browser styles nodes by label


class Shape(NamedTuple):
    """Property names, between spaces."""

    plain: str = ""
    indexed: str = ""
    retired: str = ""  # written by an earlier release, so no notes either

    @property
    def properties(self) -> list[str]:
        return f"{self.plain} {self.indexed}".split()


NODES = {
    "File": Shape("path failure bibgraph_name", indexed="sha256"),
    "Document": Shape(
        "item path source style in_corpus page_count unresolved warnings digest anchored"
        " profile sketch cited_sketch unplaced placement part bibgraph_name",
        indexed="sha256",
    ),
    "Publication": Shape(
        "name title year years authors kind container volume issue pages edition publisher place"
        " url doi isbn issn paperId dblp_key openalex title_hash in_corpus cited_by times_cited"
        " work bibgraph_container bibgraph_key_wanted bibgraph_key_pinned bibgraph_digest"
        " bibgraph_key_loose",
        indexed="key bibgraph_key_group bibgraph_in bibgraph_book",
    ),
    "Variant": Shape(
        "family given names year first_year title numbers container volume page form letter scope"
        " work bibgraph_name",
        indexed="doi isbn catalogue block_title block_start block_end block_year block_first_year"
        " block_place",
    ),
    "Person": Shape("name family given authorId", indexed="block"),
    "Journal": Shape("name citescore sjr quartile year publisher", indexed="issn eissn title_key"),
}

# A relationship is bibgraph's if it is marked `derived` or touches a Variant.
RELATIONSHIPS = {
    "IS": Shape("work"),
    "MENTIONS": Shape("position count origin raw page work"),
    "RESEMBLES": Shape(
        "verdict rule title",
        retired="author given shared coauthors main part inside words main_words only_a only_b"
        " contrast numbers reply generic venue place holds abridges same_year",
    ),
    "VARIANT_OF": Shape("rule"),
    "CITES": Shape(
        "derived count weight origin sentences pages printed_pages footnotes locators"
        " note_texts passages passage_ranks passage_editions"
    ),
    "AUTHORED": Shape("derived position"),
    "EDITED": Shape("derived position"),
    "PART_OF": Shape("derived"),
    "PUBLISHED_IN": Shape("derived"),
}

# The labels at the start and the end of each.
ENDS = {
    "IS": ("Document", "Variant"),
    "MENTIONS": ("Document", "Variant"),
    "RESEMBLES": ("Variant", "Variant"),
    "VARIANT_OF": ("Variant", "Publication"),
    "CITES": ("Publication", "Publication"),
    "AUTHORED": ("Person", "Publication"),
    "EDITED": ("Person", "Publication"),
    "PART_OF": ("Publication", "Publication"),
    "PUBLISHED_IN": ("Publication", "Journal"),
}

# Nodes that are no part of the citation graph.
BOOKKEEPING = {
    "Bibgraph": Shape("format revision derivation"),
    "Task": Shape("subjects", indexed="stage"),
    "Kept": Shape("name value", indexed="kind"),  # in Neo4j, what evidence.sqlite holds
    "Ranking": Shape("works pageranks betweennesses communities camps"),  # in Neo4j, for Browser
    "Delivery": Shape("attempts receipt", indexed="run"),
}


def derivation() -> str:
    """Tells a graph that this code has derived from one that other code has."""
    return digest(DERIVATION, NODES, RELATIONSHIPS)


def indexed() -> set[tuple[str, str]]:
    """Each label, with a property by which it can be looked up."""
    nodes = NODES | BOOKKEEPING
    found = {(label, name) for label, shape in nodes.items() for name in shape.indexed.split()}
    return found | {(label, ID) for label in nodes} | {(label, WAS) for label in NODES}


def create_statements(embedded: bool = False) -> Iterator[str]:
    """Nodes without a ``bibgraph_id`` are not bound by them."""
    # kglite builds its indexes each time it is opened, and scans a column in far less time.
    scanned = {("Variant", name) for name in NODES["Variant"].indexed.split() if embedded}
    for label, name in sorted(indexed() - scanned):
        if name == ID:
            what = f"CONSTRAINT bibgraph_{label.lower()}"
            yield f"CREATE {what} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{ID} IS UNIQUE"
        else:
            what = f"INDEX bibgraph_{label.lower()}_{name.removeprefix('bibgraph_')}"
            yield f"CREATE {what} IF NOT EXISTS FOR (n:{label}) ON (n.{name})"


@cache
def add_nodes(label: str) -> str:
    """The statement that makes a node of each of ``$rows``."""
    # kglite is three times as quick with a map as with SET, and would make up a missing title.
    members = _members([ID, *NODES[label].properties])
    untitled = "WITH n, row.title AS title WHERE title IS NULL SET n.title = null"
    return f"UNWIND $rows AS row CREATE (n:{label} {{{members}}}) {untitled}"


@cache
def add_edges(kind: str) -> str:
    """The same for relationships, whose rows give the ids of their ends as ``a`` and ``b``."""
    members = _members(RELATIONSHIPS[kind].properties).replace("row.`derived`", "true")
    start, end = ENDS[kind]
    return (
        f"UNWIND $rows AS row MATCH (a:{start} {{{ID}: row.a}}) MATCH (b:{end} {{{ID}: row.b}})"
        f" CREATE (a)-[:`{kind}` {{{members}}}]->(b)"
    )


def _members(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`: row.`{name}`" for name in names)
