"""``bibgraph db adopt``."""

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say
from bibgraph.graph.store import Target


@click.command("adopt")
@store_options
def adopt_command(target: Target) -> None:
    """Take in what citation-crawler or dblp-crawler stored.

    Their papers, people and CITE edges become evidence in bibgraph's graph, which shares the
    Neo4j database. Their own nodes and edges are left as they are.
    """
    from bibgraph.pipeline.imports import adopt

    papers, citations = adopt(target)
    say(f"Adopted {count(papers, 'paper')} and {count(citations, 'citation')}.")
