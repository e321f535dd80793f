from dataclasses import replace

from bibgraph import __version__
from bibgraph.export.report import report
from bibgraph.graph.evidence.load import FileResult, load
from bibgraph.graph.store.settings import put_setting
from tests.export.debate import BROOK, GODEL, RECORDS, cited, load_debate


def sections(store):
    return dict(part.split("\n\n", 1) for part in report(store).split("\n## ")[1:])


def test_the_report_states_what_was_done(store):
    misspelt = replace(GODEL, title="On Undecidable Propositons", doi=None)
    early = replace(RECORDS[0], references=(cited(misspelt, 1), cited(BROOK, 1)))
    load(store, [FileResult("/corpus/a|<b>.pdf", failure="it needs a password")])
    method = {"bibgraph": "0.0", "extractor": 3, "grobid": False, "metadata": None}
    put_setting(store, "extraction", method | {"settings": [{"ocr": "never"}]})
    load_debate(store, [early, *RECORDS[1:]])
    found = sections(store)

    assert f"| bibgraph version | {__version__} |" in found["Summary"]
    assert "| Citations in the text | 19 |" in found["Summary"]
    assert 'pdf_engine = "pdfium", ocr = "never"' in found["Settings"]
    assert "| later/cole.pdf | Cole & Brook 2010 | pdf | unknown | 3 | 13 |" in found["Files"]
    assert "c" * 64 in found["Files"]
    assert r"| a\|\<b\>.pdf | it needs a password |" in found["Files that failed"]
    assert "| later/cole.pdf | 1 | Nobody (1999) |" in found["Unresolved citations"]
    assert found["Merges by rule"].endswith("| 1 |\n")
    assert "| Adler 2000 | cites works later than itself: Brook 2005 |" in found["Warnings"]
    assert "/corpus" not in report(store)


def test_an_empty_graph(embedded_store):
    assert sections(embedded_store)["Files"] == "None.\n"
