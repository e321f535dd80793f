import csv

from bibgraph.graph.store import open_store
from tests.typeset import typeset
from tests.web.commands import edges, rows, run

XML = """<article><front><journal-meta><journal-title>Veil Studies</journal-title>
<issn>0030-4018</issn></journal-meta><article-meta><title-group>
<article-title>Fairness Among Strangers</article-title></title-group><contrib-group><contrib><name>
<surname>Okafor</surname><given-names>Marta</given-names></name></contrib></contrib-group>
<pub-date><year>2006</year></pub-date></article-meta></front><body><p><xref rid="a">Rawls</xref>
<xref rid="a">1985</xref></p></body><back><ref-list><ref id="a"><element-citation><name>
<surname>Rawls</surname><given-names>J</given-names></name><article-title>Justice as fairness
</article-title><source>Philosophy &amp; Public Affairs</source><year>1985</year></element-citation>
</ref></ref-list></back></article>"""
TYPST = f"""#align(center)[#text(18pt)[Fairness Among Strangers]\n\nMarta Okafor\n\n© 2006]

{"The matter has been argued over at length. " * 12} So (Rawls 1985), and so (Rawls 1985).

= References

Rawls, John. 1985. Justice as fairness. Philosophy and Public Affairs 14: 223-251."""


def test_a_paper_as_pdf_and_xml_is_one_node_and_its_journal_has_a_score(tmp_path, target_args):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    (corpus / "a.xml").write_text(XML)
    (corpus / "b.pdf").write_bytes(typeset(TYPST))
    scimago, citescore = tmp_path / "scimago.csv", tmp_path / "citescore.csv"
    scimago.write_text("Sourceid;Title;Issn;SJR\n1;Renamed;00304018;0,5")
    citescore.write_text(
        "Title,CiteScore,Print ISSN\nRenamed,2.5,304018\nPhilosophy and Public Affairs,4,"
    )
    run("journals", "import", scimago, *target_args)
    run("ingest", corpus, "--jobs", 1, *target_args)
    assert edges(*target_args) == [("Okafor 2006", "Rawls 1985", "2")]
    assert "2 publications linked" in run("journals", "import", citescore, *target_args).stderr
    run("export", "gephi", tmp_path / "out", *target_args)
    with open(tmp_path / "out/nodes.csv", encoding="utf-8-sig") as file:
        scores = {row["Id"]: (row["CiteScore"], row["SJR"]) for row in csv.DictReader(file)}
    assert scores == {"Okafor 2006": ("2.5", "0.5"), "Rawls 1985": ("4.0", "")}


def test_edge_lists_join_into_one_graph(tmp_path):
    store = "--store", tmp_path / "graph"
    (tmp_path / "a.csv").write_text("Vale 2010,Lewis 1973a,2\nVale 2010,Lewis 1973b,1")
    (tmp_path / "b.csv").write_text("Lewis 1973a;Quine 1960;4\nOkafor 2006;Lewis 1973b;3")
    run("ingest", tmp_path / "a.csv", tmp_path / "b.csv", "--jobs", 1, *store)
    assert edges(*store) == [
        ("Lewis 1973a", "Quine 1960", "4"),
        ("Okafor 2006", "Lewis 1973b", "3"),
        ("Vale 2010", "Lewis 1973a", "2"),
        ("Vale 2010", "Lewis 1973b", "1"),
    ]


def test_a_library_names_its_pdfs(tmp_path):
    store = "--store", tmp_path / "graph"
    (tmp_path / "b.pdf").write_bytes(typeset(TYPST))
    (tmp_path / "my.bib").write_text(
        "@book{a, author={Vale, Iris}, year=1999, title={Veils}, file={b.pdf}}\n"
        "@book{b, author={Lost, Al}, year=1999, title={Gone}, file={gone.pdf}}"
    )
    assert "gone.pdf" in run("ingest", tmp_path / "my.bib", "--jobs", 1, *store, status=3).stderr
    assert edges(*store) == [("Vale 1999", "Rawls 1985", "2")]


THEIRS = """
CREATE (a:Publication {title_hash: 'fairnessamongstrangers', title: 'Fairness Among Strangers.',
                       year: 2006}),
  (b:Publication {title_hash: 'justiceasfairness', title: 'Justice as Fairness', year: 1985,
                  paperId: 'p1'}),
  (c:Publication {title_hash: 'veils', title: 'Veils', year: 2001, dblp_key: 'conf/x/ValeW01'}),
  (:Person {name: 'John Rawls', authorId: '5'})-[:WRITE]->(b),
  (:Person {name: 'Wei Wang 0001', dblp_pid: 'w'})-[:WRITE]->(c),
  (:Person {name: 'Iris Vale', dblp_pid: 'v'})-[:WRITE]->(c),
  (a)-[:CITE]->(b), (a)-[:CITE]->(c), (c)-[:CITE]->(a)
"""


def test_adopt_takes_in_the_crawlers_papers_and_leaves_their_graph(tmp_path, neo4j_target):
    store = "--uri", neo4j_target.uri
    (tmp_path / "a.xml").write_text(XML)

    def theirs():
        with open_store(neo4j_target) as opened:
            return opened.run_text(
                "MATCH (n) WHERE n.bibgraph_id IS NULL OPTIONAL MATCH (n)-[r]-(m) "
                "RETURN n, type(r), m ORDER BY elementId(n), elementId(r)"
            )

    with open_store(neo4j_target, create=True) as opened:
        opened.run_text(THEIRS, write=True)
    before = theirs()
    run("db", "adopt", *store)
    run("ingest", tmp_path / "a.xml", "--jobs", 1, *store)
    run("db", "adopt", *store)
    assert edges(*store) == [
        ("Okafor 2006", "Rawls 1985", "2"),
        ("Okafor 2006", "Vale & Wang 2001", "1"),
    ]
    ours = "MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN count(p)"
    assert rows(ours, *store) == [("3",)]
    assert theirs() == before
