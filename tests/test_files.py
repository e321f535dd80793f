from pathlib import Path

import pytest

from bibgraph.errors import BibgraphError
from bibgraph.files import write_together, write_whole


def test_text_is_written_as_utf8_into_new_folders(tmp_path):
    with write_whole(tmp_path / "new" / "out.txt") as file:
        file.write("Gödel\r\n")
    assert (tmp_path / "new" / "out.txt").read_bytes() == "Gödel\r\n".encode()


def test_an_interruption_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), write_whole(path, force=True) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(BibgraphError, match=f"cannot write .*{tmp_path.name}"):
        write_whole(tmp_path).__enter__()


def write(path, text, **options):
    with write_whole(path, **options) as file:
        file.write(text)


def test_the_users_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "thesis.md"
    path.write_text("mine")
    with pytest.raises(BibgraphError, match=r"thesis\.md is not a file that bibgraph wrote.*force"):
        write(path, "new")
    assert path.read_text() == "mine"
    write(path, "new", force=True)
    assert path.read_text() == "new"


def test_what_bibgraph_wrote_is_replaced_until_the_user_edits_it(tmp_path):
    path = tmp_path / "out.txt"
    write(path, "first")
    write(path, "second")
    path.write_text("second, with my notes")
    with pytest.raises(BibgraphError, match="has changed since"):
        write(path, "third")


def test_a_link_does_not_lead_past_the_check(tmp_path):
    (tmp_path / "thesis.md").write_text("mine")
    (tmp_path / "link").symlink_to("thesis.md")
    with pytest.raises(BibgraphError, match="not a file that bibgraph wrote"):
        write(tmp_path / "link", "new")


def test_only_a_backup_replaces_a_backup(tmp_path):
    path = tmp_path / "backup.jsonl"
    write(path, '{"bibgraph_backup":1}\n', backup=True)
    with pytest.raises(BibgraphError, match="is a backup"):
        write(path, "a map")
    write(path, '{"bibgraph_backup":2}\n', backup=True)
    assert "2" in path.read_text()


@pytest.mark.parametrize("earlier", [True, False])
def test_two_files_are_replaced_both_or_neither(tmp_path, monkeypatch, earlier):
    paths = [tmp_path / "nodes.csv", tmp_path / "edges.csv"]
    for path in paths * earlier:
        write(path, "old")
    replace = Path.replace

    def open_in_excel(draft, final):
        if final.name == "edges.csv":
            raise PermissionError(13, "Access is denied")
        return replace(draft, final)

    monkeypatch.setattr(Path, "replace", open_in_excel)
    with pytest.raises(BibgraphError, match=r"edges\.csv: Access"), write_together(paths) as files:
        for file in files:
            file.write("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old", "old"] * earlier
