from bibgraph.graph.evidence.load import FileState
from bibgraph.model import Record
from bibgraph.pipeline.extraction import Outcome
from bibgraph.pipeline.known import is_no_paper, leftovers
from bibgraph.sources.location import Location


def files(folder, **hashes):
    return {str(folder / name): digest for name, digest in hashes.items()}


def states(paths):
    return {path: FileState(path, digest) for path, digest in paths.items()}


def test_a_namesake_does_not_replace_a_file_on_an_unplugged_disk(tmp_path):
    before = states(files(tmp_path / "usb", shared="1", paper="2", other="3"))
    now = files(tmp_path / "new", shared="1", paper="9")
    assert leftovers(before, now, [str(tmp_path / "new")]) == ([str(tmp_path / "usb/shared")], [])


def test_a_failed_file_that_is_deleted_is_forgotten(tmp_path):
    before = states(files(tmp_path, bad="", good="1"))
    forget, missing = leftovers(before, {}, [str(tmp_path)])
    assert (forget, missing) == ([str(tmp_path / "bad")], [str(tmp_path / "good")])


def test_an_object_renamed_in_its_bucket_is_forgotten_but_a_copy_elsewhere_is_not():
    before = states({"s3://a/old.pdf": "1", "s3://b/copy.pdf": "1", "s3://a/unlisted.pdf": "2"})
    assert leftovers(before, {"s3://a/new.pdf": "1"}, ["s3://a/"]) == (["s3://a/old.pdf"], [])


def test_a_long_text_is_a_paper_even_if_nothing_was_found_in_it():
    records = (Record("a.txt", source="text"),)
    outcomes = [Outcome(Location("a.txt", size), "read", records=records) for size in (90, 40_000)]
    assert [is_no_paper(outcome) for outcome in outcomes] == [True, False]
