import json

import bibtexparser
from bibtexparser import middlewares

from bibgraph.export.bibliography import write_bibtex, write_csl_json
from bibgraph.model import Name, Work

TRICKY = r"50% of {one & \input #1_$"
WORKS = [
    (
        "Gödel 1931",
        Work(
            (Name("Gödel", "Kurt"),),
            1931,
            TRICKY,
            container="Monatshefte",
            volume="38",
            pages="173–198",
            doi="10.1000/a_b{",
        ),
    ),
    ("Godel 1931", Work((Name("Food and Drink Board", corporate=True),), 1931, "Report")),
    (
        "von Berg et al. 1781",
        Work((Name("von Berg", "A.", "Jr."),), 1998, "Essays", 1781, et_al=True, edited=True),
    ),
    (
        "Ito forthcoming",
        Work(
            (Name("Ito", "M."),),
            title="Tides",
            status="forthcoming",
            container="Seas",
            editors=(Name("Lund", "P."),),
        ),
    ),
]


def test_bibtex(tmp_path):
    (path,) = write_bibtex(WORKS, tmp_path / "works.bib")
    names = [middlewares.SeparateCoAuthors(), middlewares.SplitNameParts()]
    library = bibtexparser.parse_file(str(path), append_middleware=names)
    assert not library.failed_blocks
    assert [(entry.entry_type, entry.key) for entry in library.entries] == [
        ("article", "Godel1931"),
        ("misc", "Godel1931-2"),
        ("book", "vonBergetal1781"),
        ("incollection", "Itoforthcoming"),
    ]
    article, report, book, chapter = library.entries
    assert article["title"] == r"{50\% of \textbraceleft{}one \& \textbackslash{}input \#1\_\$}"
    assert "shorthand" not in article
    assert [article[f] for f in ("journal", "pages", "doi")] == [
        "Monatshefte",
        "173--198",
        "10.1000/a_b%7B",
    ]
    assert [name.last for name in report["author"]] == [["{Food and Drink Board}"]]
    editor, others = book["editor"]
    assert (editor.von, editor.last, editor.jr, others.last) == (
        ["von"],
        ["Berg"],
        ["Jr."],
        ["others"],
    )
    assert (book["year"], book["origdate"]) == ("1998", "1781")
    assert (chapter["booktitle"], chapter["pubstate"]) == ("{Seas}", "forthcoming")


def test_csl_json(tmp_path):
    (path,) = write_csl_json(WORKS, tmp_path / "works.json")
    article, report, book, chapter = json.loads(path.read_bytes())
    assert article == {
        "id": "Godel1931",
        "type": "article-journal",
        "citation-label": "Gödel 1931",
        "author": [{"family": "Gödel", "given": "Kurt"}],
        "title": TRICKY,
        "container-title": "Monatshefte",
        "issued": {"date-parts": [[1931]]},
        "volume": "38",
        "page": "173–198",
        "DOI": "10.1000/a_b{",
    }
    assert report["author"] == [{"literal": "Food and Drink Board"}]
    assert "author" not in book
    assert book["original-date"] == {"date-parts": [[1781]]}
    assert (chapter["type"], chapter["editor"][0]["family"]) == ("chapter", "Lund")


def test_no_works(tmp_path):
    assert json.loads(write_csl_json([], tmp_path / "works.json")[0].read_bytes()) == []
