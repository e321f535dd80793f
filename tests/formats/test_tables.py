import io

import openpyxl
import pytest

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.formats.metrics import read_journals
from bibgraph.formats.table import columns, read_table


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b'name,full year\n"a, b",1971',
        b"\xef\xbb\xbfMy list, 2020\r\n\r\nNAME ; Full_Year\r\n;\r\na, b; 1971\r\n;;\r\n",
        b"sep=\t\rfull year\tname\t\r1971\ta, b\t",
        workbook(
            notes=[["Read me"]],
            data=[["List"], [], [None, "Name", "Full year"], [None, "a, b", 1971]],
        ),
    ],
)
def test_tables_as_people_save_them(data):
    [row] = read_table(data, columns("name", "full year")).rows
    assert (row["name"], row["full year"]) == ("a, b", "1971")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"other\n1", "no header row"),
        (b"name,year\na, b,1971", "line 2 has more cells"),
        (b'name,year\nb,1\n"a,1971\nc,2', "line 3: a quotation mark"),
        (b"name\nG\x81del", "not text in UTF-8"),
        (b"PK\x03\x04 cut", "damaged"),
    ],
)
def test_doubtful_tables_are_refused(data, message):
    with pytest.raises(UnreadableError, match=message):
        read_table(data, columns("name"))


def edges(text):
    return [
        (record.publication.key, reference.work.key + reference.work.letter, reference.count)
        for record in formats.read("edge_list", text.encode(), "edges.csv")
        for reference in record.references
    ]


@pytest.mark.parametrize(
    "text",
    [
        '"Vale 2010", "Lewis 1973a", 2',
        "My edges\n\nVale (2010);Lewis, 1973a;2,0",
        "Weight,Type,Target,Source\n2,Directed,Lewis 1973a,Vale 2010",
        "From,To,Gewicht,Year\nVale 2010,Lewis 1973a,2,2010\nTotal,,2,2010",
        "paper,reference,times\nVale 2010,Lewis 1973a\nVale2010,Lewis 1973a,1",
    ],
)
def test_edge_lists(text):
    assert edges(text) == [("Vale 2010", "Lewis 1973a", 2)]


def test_every_kind_of_key_reads_back():
    keys = ["Sperber & Wilson 1986", "Hauser et al. 2002", "von Fintel 2001", "Lewis n.d."]
    keys += ["World Health Organization 2001", "Aristotle, Metaphysics", "Lewis forthcoming"]
    assert [cited for _, cited, _ in edges("\n".join(f"Vale 2010;{key}" for key in keys))] == keys


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Vale,Lewis 1973,2\nVale 2010,Lewis 1973,1", "line 1: 'Vale' is not a key"),
        ("Vale 2010,Lewis 1973,many", "line 1: the weight 'many'"),
        ("Vale 2010;Lewis 1973;1.000", "the weight '1.000'"),
        ("a,b\n1,2", "not an edge list"),
    ],
)
def test_wrong_edges_are_refused(text, message):
    with pytest.raises(UnreadableError, match=message):
        edges(text)


def test_scimago_with_either_decimal_sign():
    for score in ("1,250", "1.250"):
        header = "Sourceid;Title;Issn;SJR;SJR Best Quartile;Total Docs. (2018)"
        text = f'{header}\n7;Veils;"0000006X, 12345679";{score};Q2;9\n8;New;-;;-;1'
        old, new = read_journals(text.encode())
        assert (old.issns, old.sjr, old.quartile, old.year) == (
            ("0000006X", "12345679"),
            1.25,
            2,
            2018,
        )
        assert (new.issns, new.sjr) == ((), None)


def test_citescore_takes_the_latest_sheet_and_each_journal_once():
    header = ["Scopus Source ID", "Title", "CiteScore", "Quartile", "Print ISSN"]
    sheets = {
        "CiteScore 2019": [header, [7, "Veils", 1.0, 1, 304018]],
        "CiteScore 2020": [header, [7, "Veils", 2.5, 3, 304018], [7, "Veils", 2.5, 2, 304018]],
    }
    [journal] = read_journals(workbook(**sheets))
    assert (journal.citescore, journal.quartile, journal.year) == (2.5, 2, 2020)
    assert journal.issns == ("00304018",)
    with pytest.raises(UnreadableError, match="line 2: the score 'high'"):
        read_journals(b"Title,CiteScore\nVeils,high")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_tables_as_excel_saves_them(encoding):
    [row] = read_table("name\tyear\r\nGödel\t1931\r\n".encode(encoding), columns("name")).rows
    assert row["name"] == "Gödel"


def test_no_row_above_the_first_sure_edge_vanishes():
    rows = 'Vale 2010,"Plato, Meno"\nVale 2010,Lewis 1973\n'
    assert len(edges(rows)) == len(edges(f"{rows}Source,Target")) == 2
    with pytest.raises(UnreadableError, match="line 1: 'Quine' is not a key"):
        edges(f"Vale 2010,Quine\n{rows}")
    [record] = formats.read("edge_list", f"Vale,Quine\n{rows}".encode(), "e.csv")
    assert record.warnings == ("line 1 was taken for a heading",)


def test_every_sheet_of_edges_is_read_or_named():
    vale, bo = ["Vale 2010", "Lewis 1973", 2], ["Bo 2002", "Lewis 1973", 1]
    data = workbook(notes=[["To do"]], a=[["Source", "Target", "Weight"], vale], b=[bo, vale])
    records = list(formats.read("edge_list", data, "e.xlsx"))
    assert [(r.publication.key, r.references[0].count) for r in records] == [
        ("Vale 2010", 2),
        ("Bo 2002", 1),
    ]
    assert records[0].warnings == ("the sheet 'notes' is no edge list, and was left out",)
