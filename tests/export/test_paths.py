import pytest

from bibgraph.export.paths import PublicPaths


@pytest.mark.parametrize(
    "shown",
    [
        {"/home/ada/c/a.pdf": "a.pdf", "/home/ada/c/old/b.pdf": "old/b.pdf"},
        {"/home/ada/c/a.pdf": "c/a.pdf", "/mnt/usb/scans/b.pdf": "scans/b.pdf"},
        {"C:\\Users\\ada\\c\\a.pdf": "c\\a.pdf", "s3://bucket/b.pdf": "bucket/b.pdf"},
    ],
)
def test_paths_start_at_the_corpus(shown):
    assert list(map(PublicPaths(shown), shown)) == list(shown.values())


def test_paths_in_a_sentence_even_of_files_that_have_gone():
    name = PublicPaths(["/home/ada/c/a.pdf", "/home/ada/c/old/b.pdf"])
    text = "ignore Sen 2009 in /home/ada/c/old/b.pdf, /home/ada/My Papers/x.pdf, /home/ada/y.pdf"
    assert name.within(text) == "ignore Sen 2009 in old/b.pdf, x.pdf, y.pdf"
