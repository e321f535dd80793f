"""Scans among files with text."""

import shutil

import pytest

from bibgraph import Graph
from bibgraph.pipeline.scans import Scans
from bibgraph.pipeline.threads import map_ahead
from tests.scanned import scanned
from tests.typeset import typeset

PAGE = "#set page(width: 13cm, height: 4cm, margin: 0.6cm)\n"


def paper(*names):
    cites = (f"The trade in salt was older than the towns ({name} 1987)." for name in names)
    return typeset(PAGE + "#pagebreak()".join(cites))


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_text_goes_first_and_a_stopped_scan_goes_on_from_its_page(tmp_path):
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    names = ("Adler", "Brook", "Carter", "Dunn", "Evans")
    (corpus / "a scan.pdf").write_bytes(scanned(paper(*names), dpi=200))
    (corpus / "text.pdf").write_bytes(paper("Varga"))
    graph, told = Graph(tmp_path / "store"), []

    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    def cited():
        return set(graph.query("MATCH ()-[:CITES]->(p) RETURN p.key AS key")["key"])

    with pytest.raises(KeyboardInterrupt):
        graph.ingest(corpus, jobs=1, ocr_progress=stop)
    assert cited() == {"Varga 1987"}
    summary = graph.ingest(corpus, jobs=2, ocr_progress=lambda *pages: told.append(pages))
    assert (summary.files["unchanged"], summary.files["read"]) == (1, 1)
    assert told[0] in [(0, 3), (0, 2)]
    assert told[-1] == (told[0][1], told[0][1])
    assert cited() == {f"{name} 1987" for name in (*names, "Varga")}


def test_a_scan_waits_until_the_cores_run_out_of_pages():
    scans, seen = Scans(cores=2), []

    def read(path):
        with scans.turn(path, 4) as tell:
            for left in (3, 2, 1, 0):
                seen.append((path, left))
                tell(left)

    list(map_ahead(read, "abc", threads=3, ahead=lambda _: 3, ordered=False))
    assert len(seen) == 12
    for at, (path, left) in enumerate(seen):
        if left == 3:
            assert all((other, 1) in seen[:at] for other, _ in seen[:at] if other != path)
