import os
import sys
import zipfile
from contextlib import closing
from datetime import date

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.sources.listing import Listing
from bibgraph.sources.location import Fetcher, Location, printable
from bibgraph.sources.selection import Selection


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.pdf", "Gödel [1].PDF", "sub/b.pdf", ".git/c.pdf", "._a.pdf", "~$draft.docx"):
        (tmp_path / "c" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "c" / name).write_text("x")
    return tmp_path / "c"


def listed(*sources, **selection):
    with closing(Fetcher()) as fetcher:
        found = Listing(sources, Selection(**selection), fetcher)
        return {one.path.replace(os.sep, "/"): one.problem for one in found}


def test_choosing_files(folder):
    assert list(listed("c", "c/a.pdf")) == ["c/Gödel [1].PDF", "c/a.pdf", "c/sub/b.pdf"]
    assert list(listed("c", recursive=False)) == ["c/Gödel [1].PDF", "c/a.pdf"]
    assert list(listed("c", match="sub/|Go\u0308")) == ["c/Gödel [1].PDF", "c/sub/b.pdf"]
    assert list(listed(str(folder), match="^a|choosing")) == [(folder / "a.pdf").as_posix()]
    assert list(listed("c/**/b.pdf", "c/Gödel [1].PDF")) == ["c/sub/b.pdf", "c/Gödel [1].PDF"]
    os.utime(folder / "a.pdf", (0, 0))
    assert "c/a.pdf" not in listed("c", since=date(2001, 1, 1))


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and any bytes in names")
def test_loops_dead_links_pipes_and_undecodable_names(folder):
    (folder / "sub/up").symlink_to(folder)
    (folder / "self").symlink_to("self")
    (folder / "dead.pdf").symlink_to("nothing")
    os.mkfifo(folder / "pipe.pdf")
    (folder / os.fsdecode(b"caf\xe9.pdf")).touch()
    assert listed("c") == {
        "c/Gödel [1].PDF": None,
        "c/a.pdf": None,
        "c/caf\\udce9.pdf": None,
        "c/sub/b.pdf": None,
        "c/dead.pdf": "it is a link that leads nowhere",
    }


def test_what_may_not_be_read_is_a_failure(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    # Root may read anything, so the refusal is staged.
    monkeypatch.setattr("bibgraph.sources.folders.os.scandir", refuse)
    monkeypatch.setattr("bibgraph.sources.location.open", refuse, raising=False)
    assert listed("c") == {"c": "Permission denied"}
    with pytest.raises(UnreadableError, match="Permission denied"), Fetcher().open(Location("a")):
        pass


def test_archives(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("a.zip", "w") as archive:
        for name in ("papers/", "papers/a.pdf", "__MACOSX/papers/._a.pdf"):
            archive.writestr(name, name)
    (tmp_path / "bad.zip").write_text("no archive")
    found = listed("a.zip", "bad.zip")
    assert found.pop("bad.zip").startswith("the archive is damaged")
    assert found == {"a.zip!/papers/a.pdf": None}
    with closing(Fetcher()) as fetcher, fetcher.open(Location("a.zip", member="papers/a.pdf")) as f:
        assert f.read() == b"papers/a.pdf"


def test_credentials_are_no_part_of_a_path():
    url = "https://me:secret@host/get?X-Amz-Signature=secret&id=3&access_token=secret"
    assert printable(url) == "https://host/get?id=3"
