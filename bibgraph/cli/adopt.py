"""``bibgraph db adopt``."""

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say
from bibgraph.errors import BibgraphError
from bibgraph.graph.store import Target, open_store


@click.command("adopt")
@store_options
def adopt_command(target: Target) -> None:
    """Take in what citation-crawler or dblp-crawler stored.

    Their papers, people and CITE edges become evidence in bibgraph's graph, which shares the
    Neo4j database. Their own nodes and edges are left as they are.
    """
    from bibgraph.graph.dedupe import dedupe
    from bibgraph.graph.evidence.adopt import adopted_records
    from bibgraph.graph.evidence.load import load_records

    if target.uri is None:
        raise BibgraphError("the crawlers write to Neo4j; name their database with --uri")
    with open_store(target, create=True) as store:
        records = adopted_records(store)
        load_records(store, records)
        dedupe(store)
    citations = sum(len(record.references) for record in records)
    say(f"Adopted {count(len(records), 'paper')} and {count(citations, 'citation')}.")
