"""Files that hold more than one work."""

from bibgraph.extract.parts import records_of
from bibgraph.settings import Settings
from tests.pipeline.corpus import run
from tests.typeset import read, typeset

PROSE = "The clerks of the harbour wrote down what they heard, and little of it was ever sung. " * 9
ENTRIES = {
    "Aker": "Aker, Lena. 1991. Nets and their menders. Oslo: Kai Press.",
    "Brun": "Brun, Tom. 1985. Ropes of the northern fleet. Bergen: Kai Press.",
    "Dahl": "Dahl, Ida. 1979. Lamps along the outer coast. Oslo: Kai Press.",
    "Eide": "Eide, Per. 2003. Bells for the fog season. Bergen: Kai Press.",
}
FRONT = (
    "#align(center)[#text(24pt)[Northern Ports]\n\nEdited by\n\n"
    "#text(14pt)[Anna Berg and Peter Smith]]"
    "#pagebreak()\n© Kai Press 2012. All rights reserved. Printed in Norway.#pagebreak()\n"
)


def head(title, author):
    return f"#text(17pt)[*{title}*]\n\n#text(12pt)[{author}]\n\n{PROSE}\n\n"


def listing(*names):
    return "\n\n#text(13pt)[*References*]\n\n" + "\n\n".join(ENTRIES[n] for n in names) + "\n\n"


def cited(source):
    records = records_of(read(source), "file.pdf", Settings())
    return records, {r.publication.key: [ref.work.key for ref in r.references] for r in records}


def volume(first, second, back=""):
    one, two = head("1 Harbour Songs", "Marta Okafor"), head("2 Winter Tolls", "Jean Roux")
    return f"{FRONT}{one}{first}#pagebreak()\n{two}{second}#pagebreak(weak: true)\n{back}"


def test_each_chapter_cites_under_its_own_author():
    records, found = cited(
        volume(
            "So say Aker (1991) and Brun (1985)." + listing("Aker", "Brun"),
            "So say Dahl (1979) and Eide (2003)." + listing("Dahl", "Eide"),
        )
    )
    assert found == {
        "Berg & Smith 2012": [],
        "Okafor 2012": ["Aker 1991", "Brun 1985"],
        "Roux 2012": ["Dahl 1979", "Eide 2003"],
    }
    assert [(r.item, r.warnings) for r in records] == [(0, ()), (1, ()), (2, ())]
    assert (records[1].publication.title, records[1].book.title) == (
        "Harbour Songs",
        "Northern Ports",
    )


def test_inspect_shows_each_chapter(tmp_path):
    (tmp_path / "v.pdf").write_bytes(typeset(volume(listing("Aker"), listing("Dahl"))))
    shown = run("inspect", tmp_path / "v.pdf").output
    assert shown.count("Document: ") == 3
    assert "Document: Roux 2012: Winter Tolls\nIts author is from: title page" in shown


def test_chapters_share_one_bibliography():
    texts = "So say Aker (1991) and Brun (1985).", "So say Aker (1991) and Dahl (1979)."
    assert cited(volume(*texts, listing(*ENTRIES)))[1] == {
        "Berg & Smith 2012": ["Eide 2003"],
        "Okafor 2012": ["Aker 1991", "Brun 1985"],
        "Roux 2012": ["Aker 1991", "Dahl 1979"],
    }


def test_chapters_share_the_notes_at_the_end():
    notes = (
        "#text(17pt)[*Notes*]\n\n*1 Harbour Songs*\n\n"
        "1\\. Lena Aker, Nets and Their Menders (Oslo: Kai Press, 1991), 3.\n\n"
        "2\\. Tom Brun, Ropes of the Fleet (Bergen: Kai Press, 1985), 9.\n\n3\\. Ibid., 10.\n\n"
        "*2 Winter Tolls*\n\n1\\. Ida Dahl, Lamps along the Coast (Oslo: Kai Press, 1979), 4.\n\n"
        "2\\. Jon Eide, Bells for the Fog (Bergen: Kai Press, 2003), 7.\n\n3\\. Ibid., 8.\n"
    )
    text = "Some say so.#super(typographic: false)[1] Others do not.#super(typographic: false)[2]"
    assert cited(volume(text, text, notes))[1] == {
        "Berg & Smith 2012": [],
        "Okafor 2012": ["Aker 1991", "Brun 1985"],
        "Roux 2012": ["Dahl 1979", "Eide 2003"],
    }


def test_the_articles_before_and_after_are_cut_off():
    before = PROSE + listing("Aker", "Brun") + "#v(2cm)"
    own = (
        head("Harbour Songs", "Marta Okafor") + "#pagebreak()\nSo say Dahl (1979) and Eide (2003)."
    )
    after = "#v(2cm)" + head("Winter Tolls", "Jean Roux") + "See (Holm 1960) and (Lund 1961)."
    found = cited(before + own + listing("Dahl", "Eide") + after)[1]
    assert found == {"Okafor n.d.": ["Dahl 1979", "Eide 2003"]}


def test_a_chapter_with_a_long_subtitle_and_one_that_is_not_found():
    contents = (
        "#text(17pt)[Contents]\n\nHarbour Songs 1\n\nMarta Okafor\n\nWinter Tolls 2\n\nJean Roux"
        "\n\nFog 3\n\nPaul Lund\n\nLamps 4\n\nAnna Holm\n#pagebreak()\n"
    )
    subtitled = "#text(17pt)[Fog Bells]\n\n#text(14pt)[Signals and Their Keepers on the Coast]"
    chapters = [
        head("Harbour Songs", "Marta Okafor"),
        head("Winter Tolls", "Jean Roux"),
        f"{subtitled}\n\n#text(12pt)[Paul Lund]\n\n{PROSE}\n\n",
    ]
    records, found = cited(FRONT + contents + "#pagebreak()\n".join(chapters))
    assert list(found)[1:] == ["Okafor 2012", "Roux 2012", "Lund 2012"]
    assert records[0].warnings == (
        "the chapters by Holm were not found, and may count under other authors",
    )
