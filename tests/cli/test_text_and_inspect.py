import pytest
from click.testing import CliRunner

from bibgraph.cli import main
from tests.typeset import typeset

PAPER = """Tides \\<b\\> rise (Abel 1973: 3), says Abel (1973); see too (Abel 1999: 4).
= References
Abel, Nora (1973). Tides. Oxford: Harbour Press.

Dorn, Kai (1980). Waves. Oxford: Harbour Press.
"""


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_bytes(typeset(PAPER))
    return str(path)


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_text(paper, tmp_path):
    assert run("text", paper).stdout.startswith("Tides <b> rise (Abel 1973: 3)")
    assert run("text", paper, "--format", "xml", "--out", str(tmp_path)).exit_code == 0
    assert "<p>Tides &lt;b&gt; rise" in (tmp_path / "paper.xml").read_text("utf-8")


def test_text_never_replaces_its_input(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Bro-\nken")
    assert run("text", str(notes), "--out", str(tmp_path)).exit_code == 1
    assert notes.read_text() == "Bro-\nken"


def test_inspect(paper):
    cited, uncited, unresolved, _ = run("inspect", paper).stdout.split("\n\n")[1:]
    assert "2  Abel 1973  (1 parenthetical, 1 narrative)" in cited
    assert "Dorn 1980" in uncited
    assert "Abel 1999: 4 (page 1)" in unresolved


def test_inspect_draws_the_pages(paper):
    page = run("inspect", paper, "--html").stdout
    assert page.count('<rect class="cited"') == 2
    assert page.count('<rect class="unresolved"') == 1
    assert "Tides &lt;b&gt;" in page


def test_a_bad_file_is_named(tmp_path):
    (bad := tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 nothing")
    result = run("inspect", str(bad))
    assert (result.exit_code, result.stderr) == (
        1,
        f"Error: {bad}: the PDF is damaged or truncated\n",
    )
