import base64
import plistlib

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.formats.managers import read_entries
from bibgraph.model import Name, Record, Work
from bibgraph.sources.library import Metadata, attachments, with_identity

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
    assert [(a.path, a.identity.key) for a in attachments(tmp_path / "a.bib")] == [
        (pdf, "Vale 2010")
    ]


def test_endnote_keeps_its_pdfs_in_a_data_folder(tmp_path):
    pdf = tmp_path / "My.Data/PDF/12/x.pdf"
    pdf.parent.mkdir(parents=True)
    pdf.touch()
    (tmp_path / "a.ris").write_text("TY  - JOUR\nL1  - internal-pdf://12/x.pdf\nER  - ")
    assert [a.path for a in attachments(tmp_path / "a.ris")] == [pdf]


def test_a_file_that_two_works_claim_is_neither(tmp_path):
    (tmp_path / "a.bib").write_text(
        "@book{a,title={A},file={x.pdf}}\n@book{b,title={B},file={x.pdf}}"
    )
    assert [a.identity for a in attachments(tmp_path / "a.bib")] == [Work()]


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
        list(attachments(tmp_path / "a.bib"))


def test_metadata_is_matched_by_name_doi_or_title_and_never_guessed(tmp_path):
    (tmp_path / "m.csv").write_text(
        "File;Authors;Year;Title;DOI\n"
        "a/Scan.pdf;Ames, Al and Bo, Bea;2001;First;\n"
        "b/scan.pdf;Cy Cole;2002;Introduction;https://doi.org/10.5555/X\n"
        ";Dunn, D.;2003;The long road to a just society: an essay;\n"
    )
    metadata = Metadata.load(tmp_path / "m.csv")

    def key(path, **found):
        work = metadata.match(path, Work(**found))
        return work and work.key

    assert key("/corpus/a/scan.PDF") == "Ames & Bo 2001"
    assert key("/corpus/scan.pdf") is None
    assert key("x.pdf", doi="10.5555/x") == "Cole 2002"
    assert key("x.pdf", title="The Long Road to a Just Society") == "Dunn 2003"
    assert key("x.pdf", title="The Long Road to a Just Society", authors=(Name("Critic"),)) is None
    assert key("x.pdf", title="Introduction") is None


def test_metadata_names_a_file_of_any_kind(tmp_path):
    (tmp_path / "m.csv").write_text("file,author,year,title\nessay.txt,Ames,2001,Tides\n")
    assert Metadata.load(tmp_path / "m.csv").match("/corpus/essay.txt", Work()).key == "Ames 2001"


def test_an_identity_replaces_what_it_states_and_keeps_the_rest():
    read = Record("a", Work((Name("Wrong"),), 1900, "Title", original_year=1800, et_al=True))
    work = with_identity(read, Work((Name("Vale"),), 2010)).publication
    assert (work.key, work.title) == ("Vale 2010", "Title")
