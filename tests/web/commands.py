"""Running bibgraph's commands in a test."""

import csv
import io

from click.testing import CliRunner

from bibgraph.cli import main


def run(*arguments, status=0):
    result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows(cypher, *store):
    printed = run("query", cypher, "--format", "csv", *store).stdout
    return sorted(map(tuple, list(csv.reader(io.StringIO(printed)))[1:]))


def edges(*store):
    ours = "WHERE a.bibgraph_id IS NOT NULL"
    match = "MATCH (a:Publication)-[c:CITES]->(b:Publication)"
    return rows(f"{match} {ours} RETURN a.key, b.key, c.weight", *store)
