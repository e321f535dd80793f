import base64
import plistlib

import pytest

from bibgraph.doubts import Doubt
from bibgraph.errors import UnreadableError
from bibgraph.formats.managers import read_entries
from bibgraph.model import Name, Record, Work
from bibgraph.pipeline.identities import with_identity
from bibgraph.sources.library import attachments

ZOTERO = r"@book{k, author = {G{\"o}del, Kurt and {Mind and Co}}, year = 1931, title = {{A} \& B}}"
BIBLATEX = """@Book{k,\r
  Editor = {Kurt Gödel and {Mind and Co}},\r
  note = {a {stray brace},\r
  date = {1931-02},\r
  title = {A & B}}"""
CROSSREF = """@inbook{k, author={Gödel, Kurt and {Mind and Co}}, title={A & B}, crossref={p}}
@book{p, year=1931}"""
RIS = "\ufeffTY  - BOOK\nAU  - Gödel, Kurt\nAU  - Mind and Co,\nPY  - 1931///\nTI  - A &\nB"
CSL = """[{"author": [{"family": "Gödel", "given": "Kurt"}, {"literal": "Mind and Co"}],
"issued": {"date-parts": [["1931", 2]]}, "title": "<i>A</i> &amp; B"}]"""


@pytest.mark.parametrize("text", [ZOTERO, BIBLATEX, CROSSREF, RIS, CSL])
def test_each_managers_format(text):
    work = read_entries(text.encode(), "export.txt")[0].work
    assert work.authors == (Name("Gödel", "Kurt"), Name("Mind and Co", corporate=True))
    assert (work.year, work.title) == (1931, "A & B")


BIBDESK = base64.b64encode(plistlib.dumps({"relativePath": "files/A;B.C/x y.pdf"})).decode()


@pytest.mark.parametrize(
    "field",
    [
        "file = {files/A;B.C/x y.pdf}",
        r"file = {Page\: one:s.html:text/html;Full Text:files/A\;B.C/x y.pdf:application/pdf}",
        r"file = {:files/A\;B.C/x y.pdf:PDF}",
        r"file = {PDF:C\:\\Users\\me\\files\\A\;B.C\\x y.pdf:application/pdf}",
        r"file = {:C$\backslash$:/me/files/A\;B.C/x y.pdf:pdf}",
        r"local-url = {file://localhost/elsewhere/files/A;B.C/x\%20y.pdf}",
        "file = {notes.txt}, file = {files/A;B.C/x y.pdf}",
        f"bdsk-file-1 = {{{BIBDESK}}}",
    ],
)
def test_attachments_are_found_however_they_are_written(tmp_path, field):
    pdf = tmp_path / "files/A;B.C/x y.pdf"
    pdf.parent.mkdir(parents=True)
    pdf.touch()
    (tmp_path / "a.bib").write_text(f"@book{{k, author = {{Vale, Iris}}, year = 2010, {field}}}")
    assert [(a.path, a.identity.key) for a in attachments(tmp_path / "a.bib", [])] == [
        (pdf, "Vale 2010")
    ]


def test_endnote_keeps_its_pdfs_in_a_data_folder(tmp_path):
    pdf = tmp_path / "My.Data/PDF/12/x.pdf"
    pdf.parent.mkdir(parents=True)
    pdf.touch()
    (tmp_path / "a.ris").write_text("TY  - JOUR\nL1  - internal-pdf://12/x.pdf\nER  - ")
    assert [a.path for a in attachments(tmp_path / "a.ris", [])] == [pdf]


def test_a_file_that_two_works_claim_is_neither(tmp_path):
    (tmp_path / "a.bib").write_text(
        "@book{a,title={A},file={x.pdf}}\n@book{b,title={B},file={x.pdf}}"
    )
    assert [a.identity for a in attachments(tmp_path / "a.bib", [])] == [Work()]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@book{a, title={A}}", "--metadata a.bib"),
        ("\n@book{a, title={A", "line 2"),
        ("", "no entries"),
    ],
)
def test_useless_libraries_say_why(tmp_path, text, message):
    (tmp_path / "a.bib").write_text(text)
    with pytest.raises(UnreadableError, match=message):
        list(attachments(tmp_path / "a.bib", []))


def test_an_identity_replaces_what_it_states_and_keeps_the_rest():
    read = Record("a", Work((Name("Wrong"),), 1900, "Title", original_year=1800, et_al=True))
    work = with_identity(read, Work((Name("Vale"),), 2010)).publication
    assert (work.key, work.title) == ("Vale 2010", "Title")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("text", [BIBLATEX, RIS[1:], CSL, "title;author\r\nA;Gödel, Kurt\r\n"])
def test_libraries_as_windows_saves_them(text, encoding):
    assert read_entries(text.encode(encoding), "export.txt")[0].work.authors[0].family == "Gödel"


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("@book{a, title={A\n\n@book{\n author={Lind, P.}, year=1999}", "line 1"),
        ("@book{a, title={A}, year={soon}}\n@book{, author={Lind, P.}, year=1999}", "line 1"),
        ('[{"author": "Vale"}, {"author": [{"family": "Lind"}], "issued": "1999"}]', "entry 1"),
        ("\nTY  - JOUR\nTI  - A\nPY  - 99\nER  - \nAU  - Lind, P.\nPY  - 1999", "line 2"),
        ("file,author,year\na.pdf,Vale, Iris,2010\nb.pdf,Lind,1999", "line 2"),
        ("file,author,year\na.pdf,Vale,'06\nb.pdf,Lind,1999", "line 2"),
    ],
)
def test_an_odd_entry_is_named_and_the_rest_is_read(text, where):
    odd, good = read_entries(text.encode(), "export.txt")
    assert (odd.where, bool(odd.problem)) == (where, True)
    assert (good.work.key, good.problem) == ("Lind 1999", None)


@pytest.mark.parametrize(
    ("author", "year", "key"),
    [
        ("Ada Marsh, Piet Lind", "1999", "Marsh & Lind 1999"),
        ("Marsh A, Lind P", "3/4/1999", "Marsh & Lind 1999"),
        ("Marsh/Lind", "1999 [1950]", "Marsh & Lind 1950"),
        ("Ada Marsh und Piet Lind", "in press", "Marsh & Lind forthcoming"),
        ("Marsh et al.", "n.d.", "Marsh et al. n.d."),
        ("García Márquez, Gabriel", "1967", "García Márquez 1967"),
    ],
)
def test_cells_as_people_type_them(author, year, key):
    [entry] = read_entries(f'File,First author,Year\na.pdf,"{author}",{year}'.encode(), "m.csv")
    assert (entry.work.key, entry.problem) == (key, None)


@pytest.mark.parametrize(("kind", "editor"), [("BOOK", "Varga"), ("CHAP", "Lind")])
def test_a_series_editor_is_not_the_books(kind, editor):
    text = f"TY  - {kind}\nTI  - Tides\nT2  - Harbours\nA2  - Lind, Piet\nA3  - Varga, Ines\nER  - "
    assert read_entries(text.encode(), "a.ris")[0].work.byline == editor


def test_a_stated_author_settles_the_doubts_on_the_author_alone():
    read = Record("a", warnings=(Doubt.NO_AUTHOR.says(), Doubt.NO_YEAR.says()))
    record = with_identity(read, Work((Name("Vale"),)))
    assert (record.warnings, record.basis) == ((Doubt.NO_YEAR.says(),), (("author", "metadata"),))
