"""Small papers to ingest, and ways to run the command line."""

import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from bibgraph import Graph
from bibgraph.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
BIBGRAPH = [sys.executable, "-m", "bibgraph"]
ENTRIES = {
    "Rawls 1971": "Rawls, John. 1971. A Theory of Justice. Cambridge: Harvard University Press.",
    "Nozick 1974": "Nozick, Robert. 1974. Anarchy, State, and Utopia. New York: Basic Books.",
    "Okin 1989": "Okin, Susan. 1989. Justice, Gender, and the Family. New York: Basic Books.",
    "Sen 2009": "Sen, Amartya. 2009. The Idea of Justice. London: Allen Lane.",
}


def paper(path, *cited, topic="Fairness"):
    """Writes a Markdown paper that cites each of these keys once more."""
    body = " ".join(f"This much is well known ({key})." for key in cited)
    entries = "\n\n".join(ENTRIES[key] for key in sorted(set(cited)))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# On {topic}\n\n{body}\n\n## References\n\n{entries}\n", "utf-8")
    return path


def many_papers(folder, number):
    keys = list(ENTRIES)
    for n in range(number):
        cited = [keys[n % 4]] * (1 + n % 3) + [keys[(n + 1) % 4]]
        paper(folder / f"Author {1900 + n}.md", *cited, topic=f"Question {n}")
    return folder


def graph_at(target):
    return Graph(uri=target.uri) if target.uri else Graph(target.path)


def arguments_for(target):
    return ["--uri", target.uri] if target.uri else ["--store", str(target.path)]


def edges(graph):
    rows = graph.query(
        "MATCH (a:Publication)-[c:CITES]->(b:Publication) WHERE a.bibgraph_id IS NOT NULL"
        " RETURN a.key, b.key, c.weight"
    )
    return sorted(rows.itertuples(index=False, name=None))


def weights(graph):
    return sorted((cited, weight) for _, cited, weight in edges(graph))


def run(*arguments):
    return CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


def start(*arguments, **options):
    command = [*BIBGRAPH, *map(str, arguments)]
    return subprocess.Popen(command, **{"stderr": subprocess.PIPE, "text": True} | options)
