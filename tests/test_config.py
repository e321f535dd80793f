import pytest

from bibgraph.config import Config, load_config
from bibgraph.errors import BibgraphError
from bibgraph.settings import Classic, Settings, TextBox


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def configure(tmp_path, text, **options):
    (tmp_path / "bibgraph.toml").write_text(text, "utf-8")
    return load_config(**options)


def test_no_file_gives_the_defaults():
    assert load_config().settings_for("a.pdf") == Settings()


def test_every_setting(tmp_path):
    config = configure(
        tmp_path,
        r"""
        pdf_engine = "pdfminer"
        OCR = "Never"
        ocr-language = ["deu", "fra"]
        pages = "3–40, 45; 50-"
        start = "^Introduction"
        end = "^Index"
        boxes = [{left = 10, top = 20, right = 300, bottom = 700.5, page = 2}, "0,0,5,5"]
        headings = "Quellen"
        patterns = ['(?P<author>\w+)/(?P<year>\d{4})']
        stop_names = ["Table"]
        [[classics]]
        author = "Boethius"
        title = "Consolation"
        title_forms = "Cons."
        """,
    )
    settings = config.settings_for("a.pdf")
    assert settings == Settings(
        "pdfminer",
        "never",
        "deu+fra",
        ((3, 40), (45, 45), (50, None)),
        "^Introduction",
        "^Index",
        (TextBox(10, 20, 300, 700.5, 2), TextBox(0, 0, 5, 5)),
        ("Quellen",),
        (r"(?P<author>\w+)/(?P<year>\d{4})",),
        ("Table",),
        (Classic("Boethius", "Consolation", (), ("Cons.",)),),
    )
    assert Config.fixed(settings).settings_for("elsewhere/b.pdf") == settings


def test_patterns_override_lists_add_up_and_options_win(tmp_path):
    text = """
        pages = "1-2"
        headings = ["Quellen"]
        [[files]]
        match = ["scans", "**/Gödel*.pdf"]
        pages = 7
        ocr = "always"
        headings = ["Schrifttum"]
        """
    config = configure(tmp_path, text, ocr="never")
    for path in ("c/Scans/deep/a.pdf", "go\u0308del 1931.PDF", "s3://bucket/scans/a.pdf"):
        assert config.settings_for(path) == Settings(
            ocr="never", pages=((7, 7),), headings=("Quellen", "Schrifttum")
        )
    assert config.settings_for("c/rescans/a.pdf").pages == ((1, 2),)


def test_the_nearest_file_applies_unless_one_is_named(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/bibgraph.toml").write_text('\ufeffocr = "always"\r\n', "utf-8")
    config = configure(tmp_path, 'ocr = "never"')
    assert config.settings_for("corpus/sub/a.pdf").ocr == "always"
    assert config.settings_for("other/a.pdf").ocr == "never"
    assert load_config("bibgraph.toml").settings_for("corpus/a.pdf").ocr == "never"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("heading = 'x'", "unknown setting 'heading'; did you mean 'headings'"),
        ("ocr = true", "ocr: True is not one of auto, never, always"),
        ("pages = '9-3'", "'9-3' holds no page"),
        ("pages = 'iv'", "'iv' is not a page or a range"),
        ("pages = [3, 40]", "ambiguous"),
        ("start = '('", "start: '\\(' is not a regular expression"),
        ("patterns = ['\\d+']", "needs the groups"),
        ("boxes = [{left = 1}]", "missing required field `top`"),
        ("boxes = ['9,0,1,5']", "left < right"),
        ("[[files]]\npages = 1", "needs a pattern"),
        ("[[files]]\nmatch = 'a'\nocr = 1", "for 'a': ocr"),
        ("ocr = never", "line 1"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(BibgraphError, match=f"bibgraph.toml: .*{message}"):
        configure(tmp_path, text)
