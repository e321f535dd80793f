from bibgraph.model import Name, Work
from bibgraph.sources.catalogue import Catalogue
from tests.formats.test_tables import workbook


def catalogue(tmp_path, text, *files, name="m.csv"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Catalogue.load(str(tmp_path / name)).among(files)


def keys(table, *files, **found):
    return [entry and entry.work.key for entry in (table.match(f, Work(**found)) for f in files)]


def test_an_entry_is_matched_by_name_doi_or_title_and_never_guessed(tmp_path):
    table = catalogue(
        tmp_path,
        "File;Authors;Year;Title;DOI\n"
        "a/Scan.pdf;Ames, Al and Bo, Bea;2001;First;\n"
        "b/scan.pdf;Cy Cole;2002;Introduction;https://doi.org/10.5555/X\n"
        ";Dunn, D.;2003;The long road to a just society: an essay;\n",
    )
    assert keys(table, "/corpus/a/scan.PDF", "/corpus/scan.pdf") == ["Ames & Bo 2001", None]
    assert keys(table, "x.pdf", doi="10.5555/x") == ["Cole 2002"]
    title = "The Long Road to a Just Society"
    assert keys(table, "x.pdf", title=title) == ["Dunn 2003"]
    assert keys(table, "x.pdf", title=title, authors=(Name("Critic"),)) == [None]
    assert keys(table, "x.pdf", title="Introduction") == [None]


def test_a_name_may_have_any_ending_or_none(tmp_path):
    files = "/c/essay.md", "/c/J. Bo.pdf"
    table = catalogue(tmp_path, "file,author,year\nessay.md,Ames,2001\nJ. Bo,Bo,2002", *files)
    assert keys(table, *files) == ["Ames 2001", "Bo 2002"]


def test_a_row_describes_only_its_own_file(tmp_path):
    files = "/c/2006/paper.pdf", "/c/2010/paper.pdf"
    text = "file,author,year,doi\n2006\\paper.pdf,Ames,2006,10.5555/x"
    assert keys(catalogue(tmp_path, text, *files), *files, doi="10.5555/x") == ["Ames 2006", None]
    assert keys(catalogue(tmp_path, text, files[1]), files[1]) == [None]


def test_a_library_from_another_computer_matches_by_the_end_of_the_path(tmp_path):
    files = "/c/2006/paper.pdf", "/c/2010/paper.pdf", "/c/tides.pdf"
    text = """@book{a, author={Ames}, year=2006, file={D:/me/2006/paper.pdf}}
        @book{b, author={Bo}, year=2002, file={files/12/tides.pdf}}"""
    table = catalogue(tmp_path, text, *files, name="l.bib")
    assert keys(table, *files) == ["Ames 2006", None, "Bo 2002"]


def test_each_row_that_is_not_used_is_named_with_the_cause(tmp_path):
    files = "/c/1/paper.pdf", "/c/2/paper.pdf", "/c/x.pdf"
    rows = "paper.pdf,Ames,2001\ntypo.pdf,Bo,2002\nx.pdf,Cole,2003\nx.pdf,Dunn,2004"
    table = catalogue(tmp_path, f"file,author,year\n{rows}", *files)
    assert keys(table, *files) == [None] * 3
    assert table.complaints(set()) == [
        "m.csv, line 2: paper.pdf could be any of 2 files; add its folder",
        "m.csv, line 3: typo.pdf matches no file",
        "m.csv, line 4: another entry describes x.pdf differently",
        "m.csv, line 5: another entry describes x.pdf differently",
    ]


def test_every_sheet_is_read_or_named(tmp_path):
    header = ["file", "author", "year"]
    data = workbook(a=[header, ["a.pdf", "Ames", 2001]], b=[header, ["b.pdf", "Bo", 2002]], c=[[1]])
    table = catalogue(tmp_path, data, "/a.pdf", "/b.pdf", name="m.xlsx")
    assert keys(table, "/a.pdf", "/b.pdf") == ["Ames 2001", "Bo 2002"]
    assert ["sheet 'c'" in line for line in table.complaints(set())] == [True]
