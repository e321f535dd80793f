import csv
import io

import pytest

from bibgraph.formats.indexes.scopus_references import references
from bibgraph.formats.indexes.wos_references import cited_work
from bibgraph.pipeline.reader import read_records
from bibgraph.settings import Settings
from tests.formats.test_tables import workbook

CITED = ["RAWLS J, 1971, THEORY JUSTICE, P302", "Lewis D, 1973, J PHILOS, V70, P556"]
TITLE = '"Salt" and ink in Görlitz'
PLAIN = f"""FN Clarivate Analytics Web of Science\r\nVR 1.0\r\nPT J\r\nAU Vale, I\r\n   Lind, P\r
AF Vale, Iris\r\n   Lind, Piet\r\nTI "Salt" and ink\r\n   in Görlitz\r\nSO TIDES\r
CR {CITED[0]}\r\n   {CITED[1]}\r\nPY 2010\r\nER\r\n\r\nEF"""
CELLS = ["J", "Vale, Iris; Lind, Piet", TITLE, "TIDES", "; ".join(CITED), "2010"]
TABS = "PT\tAU\tTI\tSO\tCR\tPY\r\n" + "\t".join(CELLS) + "\t\r\n"
HEADINGS = "Publication Type,Authors,Article Title,Source Title,Cited References,Publication Year"


def read(data, name="savedrecs.txt"):
    return read_records(data, name, Settings())


def scopus(*rows):
    text = io.StringIO()
    header = ["Authors", "Title", "Year", "Source title", "Funding Text 1", "References", "EID"]
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (PLAIN.encode("utf-8-sig"), "a.txt"),
        (TABS.encode("utf-16"), "a.txt"),
        (workbook(savedrecs=[HEADINGS.split(","), CELLS]), "a.xlsx"),
    ],
    ids=["plain", "tabs", "workbook"],
)
def test_each_export_of_web_of_science(data, name):
    [record] = read(data, name)
    assert (record.source, record.warnings) == ("wos", ())
    assert (record.publication.key, record.publication.title) == ("Vale & Lind 2010", TITLE)
    assert [reference.raw for reference in record.references] == CITED


def test_files_that_were_joined_cut_short_or_exported_without_references():
    first, second = read((PLAIN + "\n\ufeff" + PLAIN.partition("PY")[0]).encode())
    assert len(second.references) == 2 and "middle of a record" in first.warnings[0]
    [record] = read(b"PT\tAU\tTI\nJ\tVale, I\tTides\nJ\tLind, P\t\n")
    assert "line 3 was left out" in record.warnings[0] and "Cited References" in record.warnings[1]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (CITED[0], ("Rawls 1971", "THEORY JUSTICE", None, None, None)),
        (CITED[1], ("Lewis 1973", None, "70", "556", None)),
        (
            "Lind, PA, 1997, TIDES, V3, pD7, DOI DOI 10.5555/X",
            ("Lind 1997", None, "3", "D7", "10.5555/x"),
        ),
        (
            "Van Oss Iris M., 2001, INK, DOI [10.5555/a, 10.5555/b]",
            ("Van Oss 2001", "INK", None, None, "10.5555/a"),
        ),
        ("*UNESCO, 1986, WORLD SALT REP", ("UNESCO 1986", "WORLD SALT REP", None, None, None)),
        ("DAS S, IN PRESS MIND", ("Das forthcoming", "MIND", None, None, None)),
        (
            "[Anonymous], 1999, HARBOUR TIMES",
            ("HARBOUR TIMES 1999", "HARBOUR TIMES", None, None, None),
        ),
    ],
)
def test_web_of_sciences_references(raw, expected):
    work = cited_work(raw)
    assert (work.key, work.title, work.volume, work.pages, work.doi) == expected


@pytest.mark.parametrize(
    "cell",
    [
        "Nozick, R., (1974) Anarchy, State, and Utopia, p. 10. , Lind, P., Ed.; Basic: York; "
        "Vale, I., Lind, P.A., Salt; a reply (2010) Tides, 7 (2), pp. 5-9",
        "Nozick R., Anarchy, State, and Utopia, (1974); "
        "Vale I., Lind P.A., Salt; a reply, Tides, 7, 2, pp. 5-9, (2010)",
        "Nozick, Robert, Anarchy, State, and Utopia, (1974); "
        "Vale, Iris, Lind, Piet, Salt; a reply, Tides, 7, 2, pp. 5-9, (2010)",
        "Nozick R., Anarchy, State, and Utopia, pp. 10-12, (1974); "
        "Vale I.; Lind P.A., Salt; a reply, Tides, 7, 2, pp. 5-9, (2010)",
    ],
)
def test_each_style_of_scopus(cell):
    book, article = (reference.work for reference in references(cell))
    assert (book.key, book.title, book.container) == (
        "Nozick 1974",
        "Anarchy, State, and Utopia",
        None,
    )
    assert (article.key, article.title, article.container) == (
        "Vale & Lind 2010",
        "Salt; a reply",
        "Tides",
    )
    assert (article.volume, article.issue, article.pages) == ("7", "2", "5-9")


def test_scopus_rows_with_more_funding_columns_or_a_huge_bibliography():
    cited = "Rawls J., A Theory of Justice, (1971)"
    shifted, long = read(
        scopus(
            ["Vale I., Lind P.", "Salt", "2010", "Tides", "A grant", "Another", cited, "2-s2.0-1"],
            [
                "[No author name available]",
                "Ink",
                "2011",
                "Tides",
                "x" * 200_000,
                cited,
                "2-s2.0-2",
            ],
        ),
        "scopus.csv",
    )
    assert [record.publication.key for record in (shifted, long)] == [
        "Vale & Lind 2010",
        "Ink 2011",
    ]
    assert [r.work.key for r in shifted.references + long.references] == ["Rawls 1971"] * 2


@pytest.mark.parametrize(
    "header",
    [
        "PT\tAU\tTI\tSO\tPY\tVL\tBP\tEP\tPM",
        "EID\tAuthors\tTitle\tSource title\tYear\tVolume\tPage start\tPage end\tPubMed ID",
    ],
)
@pytest.mark.parametrize(
    "numbers",
    [
        "2004.0\t26.0\t1000.0\t1802.0\t16222654.0",
        "2,004\t26\t1,000\t1,802\t16,222,654",
        "2.004\t26,00\t1.000\t1\xa0802\t16.222.654",
    ],
)
def test_numbers_that_a_spreadsheet_has_formatted(header, numbers):
    (record,) = read(f"{header}\nJ\tBerg, A.\tTides\tSea\t{numbers}\n".encode(), "index.csv")
    work = record.publication
    assert (work.year, work.volume, work.pages) == (2004, "26", "1000-1802")
    assert work.ids == (("pmid", "16222654"),)


@pytest.mark.parametrize(
    ("printed", "title", "container"),
    [
        ("Salt and the state, Essays on Trade", "Salt and the state", "Essays on Trade"),
        ("Salt, Tin and Coal", "Salt, Tin and Coal", None),
        ("A History of Salt, Second Edition", "A History of Salt, Second Edition", None),
        ("The Salt Trade, Leeds 1850-1900", "The Salt Trade, Leeds 1850-1900", None),
    ],
)  # fmt: skip
def test_scopus_gives_a_chapter_with_no_pages_its_book(printed, title, container):
    (reference,) = references(f"Varga I., {printed}, (1987)")
    assert (reference.work.title, reference.work.container) == (title, container)
