"""The favourites for Neo4j Browser, as their text stands in the zip file."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from bibgraph.export.browser import write_browser
from bibgraph.graph import schema
from bibgraph.graph.queries import run_query
from tests.export.debate import load_debate
from tests.graph.build import ingest, record, work

CITERS = ("Dorn", "Ebel", "Falk", "Grau")
TYPED = {
    "Anderson 1992": ["anderson 1992", "Anderson (1992)", " Anderson 1992 ", "ANDERSON, 1992"],
    "Chomsky & Halle 1968": ["Chomsky and Halle 1968", "chomsky halle 1968", "Chomsky"],
    "O’Brien 2004": ["O'Brien 2004", "obrien 2004"],
    "Gödel 1931": ["goedel 1931", "Godel", "GÖDEL 1931"],
    "Lubowicz 2002": ["Łubowicz 2002"],
    "Cho et al. 1990": ["cho et al 1990"],
    "Lewis 1973a": ["lewis (1973a)"],
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    return write_browser(tmp_path_factory.mktemp("browser")).files


@pytest.fixture(scope="module")
def favourites(exported):
    with ZipFile(exported[0]) as archive:
        return {name[9:-7]: archive.read(name).decode() for name in archive.namelist()}


def typing(favourite, *keys):
    for key in keys:
        favourite = favourite.replace('"" AS', f'"{key}" AS', 1)
    return favourite


def load_names(store):
    cited = [
        work("Anderson, S.", 1992, "A-morphous morphology"),
        work("Chomsky, N.; Halle, M.", 1968, "The sound pattern of English"),
        work("O’Brien, M.", 2004, "Conjectures of order"),
        work("Gödel, K.", 1931, "On undecidable propositions"),
        work("Lubowicz, A.", 2002, "Derived environment effects"),
        work("Cho, Y.; Kim, A.; Lee, B.", 1990, "Parameters of assimilation"),
        work("Lewis, D.", 1973, "Causation and its effects"),
        work("Lewis, D.", 1973, "Counterfactuals"),
        work("Pollock, J.", 1989, "Verb movement"),
    ]
    ingest(store, record("papers/ames.pdf", work("Ames, A.", 2010, "On everything"), *cited))


def test_a_key_may_be_typed_as_on_the_command_line(store, favourites):
    load_names(store)
    for key, spellings in TYPED.items():
        for typed in spellings:
            rows = store.run_text(typing(favourites["who-cites"], typed)).rows
            assert [tuple(row[:2]) for row in rows] == [("Ames 2010", key)], typed
    for typed in ("Poe", "Anderson 1993", "?"):
        ((said, *_),) = store.run_text(typing(favourites["who-cites"], typed)).rows
        assert said == f'No work has the key "{typed}".'


def test_every_favourite_with_a_key_says_when_there_is_no_such_work(store, favourites):
    load_debate(store)
    for name, text in favourites.items():
        if '"" AS' in text:
            ((said, *_),) = store.run_text(typing(text, "O'Nobody 1999")).rows
            assert said == 'No work has the key "O\'Nobody 1999".', name
    path = favourites["path"]
    assert "Nobody" in store.run_text(typing(path, "adler", "Nobody")).rows[0][0]
    assert store.run_text(typing(path, "cole and brook 2010", "tarski")) == run_query(
        store, "path", {"from": "Cole & Brook 2010", "to": "Tarski 1936"}
    )


def test_the_picture_and_the_path_show_papers_that_do_not_cite_each_other(store, favourites):
    load_names(store)
    assert len(store.run_text(favourites["picture-debate"]).rows) == 9
    assert [row[0] for row in store.run_text(favourites["path"]).rows] == [
        "Ames 2010",
        "Anderson 1992",
    ]


def test_the_style_captions_every_label_with_a_property_that_it_has(embedded_store, exported):
    load_names(embedded_store)
    rules = dict(re.findall(r"(\S+) \{\n(.*?)\n\}", exported[1].read_text("utf-8"), re.S))
    assert {f"relationship.{name}" for name in schema.RELATIONSHIPS} <= rules.keys()
    assert {f"node.{label}" for label in schema.NODES | schema.BOOKKEEPING} <= rules.keys()
    for label, caption in [
        ("File", "ames.pdf"),
        ("Document", "ames.pdf"),
        ("Variant", "Ames 2010"),
    ]:
        (name,) = re.findall(r"caption: '\{(\w+)\}'", rules[f"node.{label}"])
        rows = embedded_store.run_text(f"MATCH (n:{label}) RETURN n.{name}").rows
        assert caption in [row[0] for row in rows]


def test_passages_shows_a_work_that_has_some(store, favourites):
    load_debate(store)
    unlocated = work("Quine, W.", 1960, "Word and object")
    ingest(store, *(record(f"{n}.pdf", work(n, 2020, f"On {n}"), unlocated) for n in CITERS))
    assert {row[0] for row in store.run_text(favourites["passages"]).rows} == {"Gödel 1931"}
    assert not store.run_text(typing(favourites["passages"], "quine")).rows


def test_the_manuals_note_is_found_again(store):
    load_debate(store)
    manual = (Path(__file__).parents[2] / "docs/queries.md").read_text("utf-8")
    add, find = re.findall(r"```cypher\n(.*?)```", manual.partition("### Notes")[2], re.S)
    store.run_text(add.replace("Rawls 1971", "Tarski 1936"), write=True)
    assert [tuple(row) for row in store.run_text(find).rows] == [("Tarski 1936", "reread ch. 3")]
    assert set(re.findall(r"`(\w+)`", manual)) >= {*schema.NODES, *schema.BOOKKEEPING}
