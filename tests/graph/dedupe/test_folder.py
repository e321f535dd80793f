"""What the other files say that a file is."""

from dataclasses import replace

import pytest

from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import remove
from bibgraph.graph.evidence.records import stored_records
from bibgraph.graph.store import Target, open_store
from bibgraph.model import Work
from bibgraph.works.sketch import sketch_of_set
from tests.graph.build import ingest, record, rows, weights, work

UNSURE = ("no author was found", "no year was found")
GUESSED = ("the author is a guess from the file name", "no year was found")
BOOK = work("Berg, Anna", 1999, "Songs of the Northern Harbours", publisher="Kai")
NETS, ROPES = work("Aker, L.", 1991, "Nets"), work("Brun, T.", 1985, "Ropes")
PAPER = work("Okafor, Marta", 2006, "Winter Tolls on the Outer Coast")


def text(start, stop):
    return sketch_of_set(map(str, range(start, stop)))


def citer(n, *cited):
    return record(f"/c/citer{n}.pdf", work(f"Citer{'abcdef'[n]}", 2020, f"Essay {n}"), *cited)


def chapter(name, title, *cited, book=BOOK.title, **fields):
    fields = {"warnings": GUESSED, "trim": "390x666"} | fields
    own = work("Berg", None, title, container=book)
    return record(f"/c/{name}.pdf", own, *cited, book=Work(own.authors, title=book), **fields)


def placed(store):
    """Each file's key and warnings."""
    found = stored_records(store)
    return {r["path"][3:-4]: (r["publication"]["key"], r.get("warnings", [])) for r in found}


def test_a_file_takes_its_author_and_year_from_the_work_that_others_cite(store):
    ingest(store, record("/c/scan.pdf", Work(title="Harbour Melancholy"), NETS, warnings=UNSURE))
    ingest(store, citer(0, work("Roux, J.", 1988, "Harbour melancholy: a study")))
    assert placed(store)["scan"] == ("Roux 1988", [])
    assert weights(store)["Citera 2020", "Roux 1988"] == 1

    ingest(store, citer(1, work("Holm, P.", 1960, "Harbour Melancholy")))
    assert placed(store)["scan"][1] == list(UNSURE)  # two works fit now


def test_copies_are_one_paper_whatever_their_first_pages_say(store):
    misread = work("Colin", 2019, "Journal of Ports")
    ingest(
        store,
        record("/c/bad.pdf", misread, (NETS, 2), sketch=text(0, 900), warnings=GUESSED[:1]),
        record("/c/good.pdf", PAPER, (NETS, 3), sketch=text(20, 920)),
        record("/c/other.pdf", work("Roux", 2001, "Lamps"), NETS, sketch=text(400, 1300)),
    )
    assert placed(store)["bad"] == ("Okafor 2006", [])
    assert weights(store) == {("Okafor 2006", "Aker 1991"): 3, ("Roux 2001", "Aker 1991"): 1}
    remove(store, ["/c/good.pdf"])
    dedupe(store)
    assert placed(store)["bad"][0] == "Colin 2019"


def test_sister_papers_that_share_much_text_are_two(embedded_store):
    sister = replace(PAPER, title="Summer Dues Inland")
    ingest(
        embedded_store,
        record("/c/one.pdf", PAPER, sketch=text(0, 900), warnings=GUESSED[:1]),
        record("/c/two.pdf", sister, sketch=text(250, 1150)),
    )
    assert {key for key, _ in placed(embedded_store).values()} == {"Okafor 2006a", "Okafor 2006b"}


def test_files_with_the_same_references_are_copies(embedded_store):
    cited = [
        work(f"Author{letter}", 1950 + n, f"On {letter}")
        for n, letter in enumerate("bcdfghjklmnpqrstv")
    ]
    ingest(
        embedded_store,
        record("/c/scan.pdf", None, *cited, warnings=UNSURE),
        record("/c/good.pdf", PAPER, *cited),
    )
    assert placed(embedded_store)["scan"] == ("Okafor 2006", [])


def test_the_chapters_of_one_authors_book_are_that_book_and_add_up(store):
    ingest(
        store,
        chapter("one", "Dawn", (NETS, 2), sketch=text(0, 900)),
        chapter("one again", "Dawn", (NETS, 2), sketch=text(1, 900)),
        chapter("two", "Dusk", (NETS, 3), book=None),
        citer(0, BOOK),
    )
    assert weights(store) == {("Berg 1999", "Aker 1991"): 5, ("Citera 2020", "Berg 1999"): 1}
    ingest(store, record("/c/whole.pdf", BOOK, (NETS, 7)))
    assert weights(store)["Berg 1999", "Aker 1991"] == 7


def test_a_file_of_references_serves_the_chapters(embedded_store):
    first, second = (
        replace(work("Aker, L.", 1991, t), letter=x) for t, x in (("Nets", "a"), ("Oars", "b"))
    )
    bare = replace(work("Aker", 1991), letter="b")
    listing = record(
        "/c/list.pdf",
        Work(title="References"),
        (first, 0),
        (second, 0),
        book=Work(),
        trim="390x666",
        warnings=UNSURE,
    )
    ingest(embedded_store, chapter("one", "Dawn", (bare, 4)), listing, citer(0, BOOK))
    found = rows(
        embedded_store,
        "MATCH (:Publication {key: 'Berg 1999'})-[c:CITES]->(p) RETURN p.title, c.count",
    )
    assert found == [("Nets", 0), ("Oars", 4)]


def test_a_page_size_alone_makes_no_file_a_part_of_a_book(embedded_store):
    stray = record("/c/stray.pdf", Work(title="Fog"), book=Work(), trim="390x666", warnings=UNSURE)
    ingest(embedded_store, chapter("one", "Dawn", NETS), stray, citer(0, BOOK))
    assert placed(embedded_store)["stray"] == ("Fog n.d.", list(UNSURE))


def test_a_nameless_part_is_taken_for_the_book_that_the_corpus_means(embedded_store):
    ingest(embedded_store, chapter("intro", "Introduction", NETS, book=None), citer(0, BOOK))
    assert placed(embedded_store)["intro"] == ("Berg n.d.", list(GUESSED))
    ingest(embedded_store, citer(1, BOOK), citer(2, BOOK))
    key, (warning,) = placed(embedded_store)["intro"]
    assert (key, BOOK.title in warning) == ("Berg 1999", True)


@pytest.mark.parametrize("backwards", [False, True])
def test_the_order_of_ingesting_does_not_matter(tmp_path, backwards):
    records = [
        chapter("one", "Dawn", (NETS, 2)),
        citer(0, BOOK),
        chapter("two", "Dusk", NETS, ROPES),
    ]
    with open_store(Target(path=tmp_path / "store"), create=True) as store:
        for one in records[:: -1 if backwards else 1]:
            ingest(store, one)
        assert weights(store) == {
            ("Berg 1999", "Aker 1991"): 3,
            ("Berg 1999", "Brun 1985"): 1,
            ("Citera 2020", "Berg 1999"): 1,
        }


def test_a_cited_chapter_is_part_of_its_volume_while_that_is_in_the_graph(store):
    def parts():
        return rows(store, "MATCH (a)-[:PART_OF]->(b) RETURN a.key, b.key")

    essay = work(
        "Roux, J.", 1999, "Lamps", container="Songs of the northern harbours", editors=BOOK.authors
    )
    article = work("Holm, P.", 2004, "Bells", container=BOOK.title, volume="3", issue="1")
    ingest(store, citer(0, essay, article))
    assert parts() == []
    ingest(store, citer(1, BOOK))
    assert parts() == [("Roux 1999", "Berg 1999")]
    remove(store, ["/c/citer1.pdf"])
    dedupe(store)
    assert parts() == []


def test_a_slip_in_the_surname_with_a_title_cut_short(embedded_store):
    place = {"container": "Port Studies", "volume": "55", "pages": "68-78"}
    ingest(
        embedded_store,
        citer(
            0,
            work(
                "Halvorsen, R.; Dahl, E.",
                2000,
                "Winter toll theory and the growth of ports",
                **place,
            ),
        ),
        citer(1, work("Halvarsen, R.; Dahl, E.", 2000, "Winter toll theory", **place)),
    )
    assert len({cited for _, cited in weights(embedded_store)}) == 1


def test_a_chapter_whose_running_head_nobody_cites_is_offered_a_book(embedded_store):
    part = chapter("part", "Nets", book="Part Two: The Boats")
    ingest(embedded_store, part, *(citer(n, BOOK) for n in range(3)))
    key, warnings = placed(embedded_store)["part"]
    assert key == "Berg n.d."
    assert f"it may be a part of {BOOK.title}, the most cited book by its author" in warnings


def test_a_much_later_book_is_no_rival_for_a_nameless_part(embedded_store):
    later = work("Berg, Anna", 2009, "Lamps of the South", publisher="Kai")
    citers = [citer(n, BOOK, later) for n in range(3)]
    ingest(embedded_store, chapter("intro", "Introduction", NETS, book=None), *citers)
    assert placed(embedded_store)["intro"][0] == "Berg 1999"
