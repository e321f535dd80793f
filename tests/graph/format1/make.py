"""Writes the stores of format 1 that lie beside this file. Run it with bibgraph 0.1.0 (727a5b6).

python make.py NAME.zip            an embedded store, with whichever LadybugDB is installed
python make.py neo4j.json URI      all that a Neo4j database holds; it is emptied first

Each also writes NAME.expected.json, with what that version answered, and NAME.jsonl, its backup.
The backups are all the same, so one is kept.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PAPERS = {
    "vale.md": (
        ("On Worlds", "Iris Vale", 2010),
        "Lewis, D. (1973a). Counterfactuals. Oxford: Blackwell.",
        "Lewis, D. (1973b). Possible worlds and their uses. Mind, 82, 1-20.",
        "Kant, I. (1781). Kritik der reinen Vernunft. Riga: Hartknoch.",
        "Rawls, J. (1999). A Theory of Justice. Cambridge, MA: Belknap Press.",
        "Barcan, Ruth (1946). A functional calculus of first order. Logic Review, 11, 1-16.",
        "Kripke, S. (1972). Naming and Necessity. Dordrecht: Reidel.",
    ),
    "okafor.md": (
        ("On Fairness", "Marta Okafor", 2006),
        "Lewis, D. (1973). Causation. Journal of Philosophy, 70, 556-567.",
        "Kant, I. (1929). Critique of Pure Reason. London: Macmillan.",
        "Gödel, K. (1931). Über formal unentscheidbare Sätze. Monatshefte, 38, 173-198.",
        "Marcus, Ruth (1961). Modalities and intensional languages. Synthese, 13, 303-322.",
        "Kripke, S. (1980). Naming and Necessity. Oxford: Blackwell.",
        "Quine, W. V. (1960). Word and Object. Cambridge, MA: MIT Press.",
    ),
}
CORRECTIONS = [
    ["merge", "Kant 1781", "Kant 1929"],
    ["edit", "Rawls 1999", "--year", "1971"],
    ["edit", "Quine 1960", "--key", "Word and Object"],
    ["split", "Kripke 1972", "2"],
    ["cite", "vale.md", "Okafor 2006", "--count", "3"],
    ["cite", "okafor.md", "--new", "Goodman, N. (1955). Fact, Fiction, and Forecast."],
    ["ignore", "Hume 1739"],
    ["merge", "--people", "Ruth Barcan", "Ruth Marcus"],
]
TABLES = [
    "ALTER TABLE Publication ADD note STRING",
    "ALTER TABLE Publication ADD publisher STRING",
    "ALTER TABLE Person ADD note STRING",
    "ALTER TABLE CITES ADD stance STRING",
    "CREATE NODE TABLE Topic(name STRING PRIMARY KEY, since DATE)",
    "CREATE REL TABLE ABOUT(FROM Publication TO Topic, page INT64)",
]
ADDITIONS = [
    "MATCH (p:Publication {key: 'Lewis 1973b'}) SET p.note = 'reread', p.publisher = 'mine'",
    "MATCH (p:Person {family: 'Kant'}) SET p.note = 'hard'",
    "MATCH (:Publication {key: 'Vale 2010'})-[c:CITES]->(:Publication {key: 'Rawls 1971'})"
    " SET c.stance = 'against'",
    "MATCH (p:Publication {key: 'Kant 1781'})"
    " CREATE (p)-[:ABOUT {page: 7}]->(:Topic {name: 'reason', since: date('2020-02-03')})",
    "MATCH (a:Publication {key: 'Kripke 1980'}), (b:Publication {key: 'Barcan 1946'})"
    " CREATE (a)-[:CITES {weight: 9}]->(b)",
]
GONE = "MATCH (p:Publication {key: 'Mill 1843'}) SET p.note = 'left', p:Read"
QUESTIONS = [
    "MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.key, p.title, p.cited_by",
    "MATCH (a:Publication)-[c:CITES]->(b:Publication) RETURN a.key, b.key, c.weight, c.stance",
    "MATCH (p:Person)-[:AUTHORED]->(w:Publication) RETURN p.name, p.note, w.key",
    "MATCH (p:Publication) WHERE p.note IS NOT NULL RETURN p.key, p.note, p.bibgraph_id IS NULL",
    "MATCH (p:Publication)-[r:ABOUT]->(t:Topic) RETURN p.key, r.page, t.name, t.since",
    "MATCH (p:Publication)-[:PUBLISHED_IN]->(j:Journal) RETURN p.key, j.name, j.sjr",
    "MATCH (f:File) RETURN f.path, f.failure IS NULL",
]


def write_corpus():
    for name, ((title, author, year), *references) in PAPERS.items():
        cites = (f"{r.split(',')[0]} ({r.split('(')[1].split(')')[0]})" for r in references)
        text = " ".join(f"This was argued at length by {cite}." for cite in cites)
        head = f"---\ntitle: {title}\nauthor: {author}\ndate: {year}\n---\n\n# {title}\n\n"
        Path(name).write_text(f"{head}{text}\n\n## References\n\n" + "\n\n".join(references))
    Path("edges.csv").write_text("Wu 2020,Hume 1739,2\nWu 2020,Ito 1990a,1\nWu 2020,Ito 1990b,4\n")
    Path("gone.csv").write_text("Yu 2021,Mill 1843,1\n")
    Path("broken.pdf").write_bytes(b"%PDF-1.4\n")
    Path("sjr.csv").write_text("Title;Issn;SJR\nMind;00264423;1,5\n")


def main(output, uri=None):
    output = Path(output).absolute()
    folder = Path(tempfile.gettempdir(), "corpus")
    folder.mkdir()
    os.chdir(folder)

    def run(*arguments):
        store = ["--uri", uri] if uri else []
        command = [sys.executable, "-m", "bibgraph", *arguments, *store]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        assert done.returncode in (0, 3), arguments
        return done.stdout

    def ask(cypher):
        return [list(row.values()) for row in json.loads(run("query", cypher, "--format", "json"))]

    if uri:
        from neo4j import GraphDatabase

        GraphDatabase.driver(uri).execute_query("MATCH (n) DETACH DELETE n")
    write_corpus()
    run("ingest", *PAPERS, "edges.csv", "gone.csv", "broken.pdf")
    run("journals", "import", "sjr.csv")
    for correction in CORRECTIONS:
        run(*correction)
    for cypher in [*ADDITIONS, GONE] if uri else [*TABLES, *ADDITIONS]:
        run("query", "--write", cypher)
    run("remove", "gone.csv")
    expected = {"corrections": run("corrections"), "answers": {q: ask(q) for q in QUESTIONS}}
    output.with_suffix(".expected.json").write_text(json.dumps(expected, ensure_ascii=False))
    run("export", "jsonl", str(output.with_suffix(".jsonl")))
    if uri:
        nodes = ask("MATCH (n) RETURN elementId(n), labels(n), properties(n)")
        edges = ask("MATCH (a)-[r]->(b) RETURN elementId(a), elementId(b), type(r), properties(r)")
        schema = [
            text
            for kind in ("CONSTRAINTS YIELD *", "INDEXES YIELD * WHERE owningConstraint IS NULL")
            for name, text in ask(f"SHOW {kind} RETURN name, createStatement")
            if name.startswith("bibgraph")
        ]
        output.write_text(json.dumps({"schema": schema, "nodes": nodes, "edges": edges}))
    else:
        with zipfile.ZipFile(output, "w", zipfile.ZIP_LZMA) as archive:
            archive.write(".bibgraph/graph.lbdb", "graph.lbdb")


if __name__ == "__main__":
    main(*sys.argv[1:])
