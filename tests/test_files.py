import pytest

from bibgraph.errors import BibgraphError
from bibgraph.files import write_whole


def test_text_is_written_as_utf8_into_new_folders(tmp_path):
    with write_whole(tmp_path / "new" / "out.txt") as file:
        file.write("Gödel\r\n")
    assert (tmp_path / "new" / "out.txt").read_bytes() == "Gödel\r\n".encode()


def test_an_interruption_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), write_whole(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(BibgraphError, match=f"cannot write .*{tmp_path.name}"):
        write_whole(tmp_path).__enter__()
