"""A key never comes to mean another work."""

from dataclasses import replace

import pytest

from bibgraph.errors import BibgraphError
from bibgraph.graph import keys as issuing
from bibgraph.graph import rebuild
from bibgraph.graph.backup import backup_lines
from bibgraph.graph.corrections import Edit, requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence import features
from bibgraph.graph.evidence.load import load_records, remove
from bibgraph.graph.queries.lookup import find_publication
from bibgraph.graph.restore import restore
from bibgraph.graph.store import Target, open_store
from bibgraph.model import Name
from tests.graph.build import ingest, record, reletter, rows, work

APPLES, MOTHS, ZEBRAS = (work("Abel, D.", 1973, t) for t in ("Apples", "Moths", "Zebras"))


@pytest.fixture
def store(embedded_store):
    return embedded_store


def citing(name, *works):
    return record(f"{name}.pdf", work("Vale, I.", 2000 + ord(name) % 30, f"Paper {name}"), *works)


def titles(store):
    cited = "MATCH (p:Publication) WHERE p.cited_by > 0 RETURN p.key, p.title"
    return dict(rows(store, cited))


def correct(store, correction):
    requests.record(store, [correction])
    return dedupe(store)


def drop(store, name):
    remove(store, [f"{name}.pdf"])
    dedupe(store)


def test_a_new_work_takes_the_next_free_key_until_relettering(store):
    ingest(store, citing("a", ZEBRAS))
    assert ingest(store, citing("b", MOTHS)).renamed == []
    ingest(store, citing("c", APPLES, work("Abel, Helen", 1973, "Pears")))
    expected = {"Abel 1973": "Zebras", "Abel 1973b": "Moths", "Abel 1973c": "Apples"}
    assert titles(store) == expected | {"H. Abel 1973": "Pears"}
    assert dedupe(store, full=True).renamed == []
    assert ("Abel 1973", "D. Abel 1973c") in reletter(store).renamed
    assert titles(store)["D. Abel 1973a"] == "Apples"


def test_the_key_of_a_work_that_has_left_goes_to_no_other_and_waits_for_it(store):
    ingest(store, citing("a", ZEBRAS))
    drop(store, "a")
    ingest(store, citing("b", MOTHS))
    with pytest.raises(BibgraphError, match=r"Zebras.*has left"):
        find_publication(store, "abel 1973")
    with pytest.raises(BibgraphError, match="given to another work"):
        requests.edit(store, "Abel 1973b", Edit(key="Abel 1973"))
    ingest(store, citing("c", work("Abel, David", 1973, "Zebras: A study")))
    assert titles(store) == {"Abel 1973": "Zebras: A study", "Abel 1973b": "Moths"}


def test_a_bare_reference_does_not_carry_a_key_to_another_work(store):
    ingest(store, citing("a", work("Abel", 1973)))
    ingest(store, citing("b", ZEBRAS))
    assert titles(store) == {"Abel 1973": "Zebras"}
    drop(store, "b")
    assert titles(store) == {"Abel 1973": None}
    ingest(store, citing("c", MOTHS))
    assert titles(store) == {"Abel 1973b": "Moths"}
    ingest(store, citing("b", ZEBRAS))
    assert titles(store) == {"Abel 1973": "Zebras", "Abel 1973b": "Moths", "Abel 1973c": None}


@pytest.mark.parametrize("killed", [False, True])
def test_a_retired_key_finds_its_work_and_returns_to_it(store, killed):
    ingest(store, citing("a", ZEBRAS, MOTHS))
    change = Edit(authors=(Name("Baker", "T."),), year=1980, title="Stripes")
    requests.record(store, [requests.edit(store, "Abel 1973b", change)])
    if killed:
        rebuild.rebuild(store)
    else:
        assert dedupe(store).renamed == [("Abel 1973b", "Baker 1980")]
    ingest(store, citing("b", APPLES))
    assert find_publication(store, "abel 1973B")["key"] == "Baker 1980"
    requests.undo(store, 1)
    assert titles(store) == {"Abel 1973a": "Moths", "Abel 1973b": "Zebras", "Abel 1973c": "Apples"}
    assert find_publication(store, "Baker 1980")["key"] == "Abel 1973b"


def test_a_key_finds_its_work_after_an_edit_is_undone_in_the_works_absence(store):
    ingest(store, citing("a", ZEBRAS))
    requests.record(store, [requests.edit(store, "Abel 1973", Edit(year=1980))])
    dedupe(store)
    remove(store, ["a.pdf"])
    requests.undo(store, 1)
    ingest(store, citing("a", ZEBRAS))
    assert find_publication(store, "Abel 1980")["key"] == "Abel 1973"


def test_undoing_a_merge_gives_each_work_its_own_key_again(store):
    ingest(store, citing("a", MOTHS), citing("b", ZEBRAS), citing("c", ZEBRAS))
    before = titles(store)
    correct(store, requests.merge(store, [requests.publication(store, key) for key in before]))
    assert find_publication(store, "Abel 1973b")["key"] == "Abel 1973a"
    dedupe(store, full=True)
    _, changes = requests.undo(store, 1)
    assert (titles(store), changes.renamed, changes.added) == (before, [], ["Abel 1973b"])


def test_a_merge_does_not_hand_a_key_to_the_other_work_when_its_own_leaves(store):
    ingest(store, citing("a", MOTHS), citing("b", ZEBRAS), citing("c", ZEBRAS))
    correct(store, requests.merge(store, [requests.publication(store, k) for k in titles(store)]))
    drop(store, "a")
    assert titles(store) == {"Abel 1973b": "Zebras"}


def test_an_earlier_edition_retires_the_key_of_the_later(store):
    later = work("Rawls, J.", 1999, "A theory of justice")
    ingest(store, citing("a", later))
    changes = ingest(store, citing("b", replace(later, year=1971)))
    assert changes.renamed == [("Rawls 1999", "Rawls 1971")]
    drop(store, "a")
    ingest(store, citing("c", work("Rawls, J.", 1999, "The law of peoples")))
    assert find_publication(store, "Rawls 1999")["key"] == "Rawls 1971"
    assert titles(store)["Rawls 1999b"] == "The law of peoples"


def test_keys_outlast_a_reading_that_cuts_titles_and_names_otherwise(store):
    def read(*titles, author="Abel, D."):
        paper = citing("a", *(work(author, 1973, title) for title in titles))
        texts = ("Abel, D. 1973. On zebras. In Beasts, 1-9", "Abel, D. 1973. Of moths. Oxford")
        cited = (replace(r, raw=raw) for r, raw in zip(paper.references, texts, strict=True))
        return replace(paper, references=tuple(cited))

    ingest(store, read("In Beasts", "Oxford"))
    ingest(store, read("On zebras", "Of moths"))
    assert titles(store) == {"Abel 1973a": "On zebras", "Abel 1973b": "Of moths"}
    ingest(store, read("On zebras", "Of moths", author="Abell, D."))
    assert find_publication(store, "Abel 1973a")["title"] == "On zebras"


def test_keys_outlast_code_that_names_variants_otherwise(store, monkeypatch):
    ingest(store, citing("a", ZEBRAS, work("Ito", 1990)))
    ingest(store, citing("b", APPLES))
    before, digest = titles(store), features.digest
    monkeypatch.setattr(features, "digest", lambda *parts: digest(*parts, "new"))
    rebuild.rebuild(store)
    assert titles(store) == before


def test_an_unfinished_ingest_issues_no_key(store):
    issuing.withhold(store)
    ingest(store, citing("a", ZEBRAS))
    assert titles(store) == {"Abel 1973": "Zebras"}
    load_records(store, [citing("b", APPLES)])
    issuing.release(store)
    dedupe(store)
    assert titles(store) == {"Abel 1973a": "Apples", "Abel 1973b": "Zebras"}


def test_keys_travel_in_a_backup_and_displace_none(store, tmp_path):
    ingest(store, citing("a", ZEBRAS))
    ingest(store, citing("b", APPLES))
    for own, expected in (
        ([], titles(store)),
        ([MOTHS], {"Abel 1973": "Moths", "Abel 1973b": "Apples", "Abel 1973c": "Zebras"}),
    ):
        with open_store(Target(path=tmp_path / str(len(own))), create=True) as other:
            ingest(other, citing("c", *own))
            restore(other, list(backup_lines(store)))
            dedupe(other)
            assert titles(other) == expected
