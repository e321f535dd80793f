import pytest

from bibgraph.extract.regions import find_regions
from bibgraph.settings import Settings
from tests.typeset import extract, read, zoned

PAGE = '#set page(paper: "a5")\n#set par(justify: true)\n'
SALT = "Ines Varga, _The Salt Roads_ (Leeds: Harbour Press, 1987), 12."
PANS = "Ann Ward, _Pans and Kilns_ (York: Moor Press, 2001), 3."
TIN = "Ines Varga, _Tin Mines_ (Leeds: Harbour Press, 1990), 8."


def find_notes(document):
    return find_regions(document, Settings()).notes


def counts(source):
    return [(r.work.key, r.count) for r in extract(PAGE + source).references]


def test_a_note_runs_over_the_page():
    source = PAGE + f"#lorem(230)#footnote[#lorem(200) See {SALT}] #lorem(200)#footnote[Ibid.]"
    first, second = find_notes(read(source))
    assert len({line.page for line in first.flow.lines}) == 2
    assert first.flow.text.endswith("1987), 12.")
    assert (second.number, second.flow.text) == ("2", "Ibid.")


def test_a_small_quotation_above_the_notes_stays_in_the_body():
    source = PAGE + f"#lorem(200)#footnote[{SALT}]\n\n#text(size: 9pt)[Quoted words. #lorem(30)]"
    assert any(line.text.startswith("Quoted words") for line in zoned(source).lines())


def test_footnote_numbers_restart_in_each_chapter():
    chapters = [
        f"#counter(footnote).update(0)\n= {title}\n#lorem(60)#footnote[{work}] #lorem(20)"
        f"#footnote[{other}] So it went.#footnote[Varga (n 1) 4.]\n#pagebreak()\n"
        for title, work, other in (("Salt", SALT, PANS), ("Tin", TIN, "Varga, _Salt Roads_, 2."))
    ]
    assert counts("".join(chapters)) == [("Varga 1987", 3), ("Ward 2001", 1), ("Varga 1990", 2)]


def endnotes(*notes):
    return "".join(f"{number}\\. {note}\n\n" for number, note in enumerate(notes, 1))


@pytest.mark.parametrize("heading", ["= Notes\n", "= Anmerkungen\n", ""])
def test_endnotes_are_no_numbered_bibliography(heading):
    body = "".join(f"#lorem(30) Claim {n} stands.#super[{n}] " for n in range(1, 6))
    notes = endnotes(SALT, "Ibid., 4.", PANS, "Ibid.", "Varga, op. cit., 9.")
    record = extract(f"{PAGE}{body}\n\n{heading}{notes}")
    assert [(r.work.key, r.count) for r in record.references] == [
        ("Varga 1987", 3),
        ("Ward 2001", 2),
    ]
    assert record.style == "endnote"
    assert record.references[1].mentions[0].sentence == "Claim 3 stands.³"


def test_a_books_endnotes_come_by_chapter_and_stop_at_the_bibliography():
    chapter = "#lorem(80)#super[1] #lorem(20)#super[2] #lorem(20)#super[3]\n"
    source = (
        f"= Salt\n{chapter}= Tin\n{chapter}#pagebreak()\n= Notes\n== Chapter 1\n"
        f"{endnotes(SALT, PANS, 'Varga (n 1).')}== Chapter 2\n{endnotes(TIN, PANS, 'Varga (n 1).')}"
        "= Bibliography\nVarga, Ines. _The Salt Roads_. Leeds: Harbour Press, 1987.\n\n"
        "Varga, Ines. _Tin Mines_. Leeds: Harbour Press, 1990.\n\n"
        "Ward, Ann. _Pans and Kilns_. York: Moor Press, 2001.\n"
    )
    assert counts(source) == [("Varga 1987", 2), ("Varga 1990", 2), ("Ward 2001", 2)]


def test_notes_after_each_chapter_leave_the_next_chapter_in_the_body():
    chapter = "= Chapter\nOpening words. #lorem(80)#super[1] #lorem(20)#super[2]\n== Notes\n"
    document = read(PAGE + chapter + endnotes(SALT, "Ibid.") + chapter + endnotes(PANS, "Ward, 4."))
    regions = find_regions(document, Settings())
    assert [note.number for note in regions.notes] == ["1", "2", "1", "2"]
    assert sum(line.text.startswith("Opening words") for line in regions.body.lines) == 2


def test_numbered_lists_and_small_bibliographies_are_no_notes():
    steps = endnotes(*["Boil the brine."] * 5)
    source = f"{PAGE}#lorem(120)#super[1]\n\n{steps}= References\n"
    source += f"#set text(size: 8pt)\n{endnotes(SALT, PANS)}"
    assert find_notes(read(source)) == []


def test_a_list_that_runs_straight_on_from_the_text_is_no_footnote():
    entries = f"#text(size: 9pt)[(1) {SALT} \\ (2) {PANS}]"
    assert find_notes(read(f"{PAGE}#lorem(150)#super[1] #lorem(9)#super[2] \\ {entries}")) == []


def test_notes_in_the_margin():
    margin = f"#place(bottom + left, dx: -110pt, box(width: 95pt, text(size: 7pt)[1 {SALT}]))"
    source = f"#set page(margin: (left: 140pt))\n#lorem(100)#super[1] #lorem(500){margin}"
    assert [r.work.key for r in extract(source).references] == ["Varga 1987"]


def test_short_notes_run_on_in_one_line():
    foot = f"#place(bottom, text(size: 8pt)[#super[1] {SALT} #super[2] Ibid. #super[3] Ibid., 4.])"
    assert counts(f"#lorem(99)#super[1] #lorem(9)#super[2] #lorem(9)#super[3]\n{foot}") == [
        ("Varga 1987", 3)
    ]


WORKS = """
salt: {type: book, author: "Varga, Ines", title: The Salt Roads, date: 1987,
       publisher: {name: Harbour Press, location: Leeds}}
pans: {type: article, author: ["Ward, Ann", "Hill, Tom"], title: Pans and Kilns, date: 2001,
       page-range: 1-20, parent: {type: periodical, title: Economic History Review, volume: 4}}
tin: {type: book, author: "Varga, Ines", title: Tin Mines, date: 1990,
      publisher: {name: Moor Press, location: York}}
"""


@pytest.mark.parametrize(
    "style",
    [
        "chicago-notes",
        "chicago-shortened-notes",
        "modern-humanities-research-association-notes",
        "turabian-fullnote-8",
    ],
)
def test_citation_styles_as_typst_sets_them(style):
    cites = ["@salt[p. 3]", "@salt[p. 9]", "@pans", "@tin", "@salt", "@pans[p. 2]"]
    text = " ".join(f"#lorem(40){cite}" for cite in cites)
    source = f'{text}\n#bibliography(bytes(```{WORKS}```.text), style: "{style}")'
    assert sorted(counts(source)) == [("Varga 1987", 3), ("Varga 1990", 1), ("Ward & Hill 2001", 2)]


def test_a_running_head_shows_pages_of_endnotes_that_begin_in_the_chapter_before():
    body = "".join(f"#lorem(30) Claim {n} stands.#super[{n}] " for n in range(1, 9))
    earlier = "7\\. It was so. #lorem(20)\n\n8\\. It was not. #lorem(20)\n\n"
    notes = endnotes(*["Here is a remark. #lorem(90)"] * 7, SALT)
    head = '#set page(header: "NOTES TO PAGES 12–17")\n'
    found = find_notes(read(f"{PAGE}{body}\n{head}{earlier}{notes}"))
    assert [note.number for note in found] == list("7812345678")
    assert [note.sentence for note in found[1:3]] == [None, "Claim 1 stands.¹"]


def test_endnotes_in_the_texts_type_are_known_by_their_marks_on_earlier_pages():
    body = "".join(f"#lorem(30) Claim {n} stands.#super[{n}] " for n in range(1, 11))
    notes = endnotes(SALT, "Ibid., 4.", *["Here is a remark. #lorem(12)"] * 7, "See Varga, 9.")
    tight = "#pagebreak()\n#set par(spacing: 0.65em)\n"
    assert len(find_notes(read(f"{PAGE}{body}\n{tight}{notes}"))) == 10


def test_heinonlines_cover_sheet_cites_nothing():
    cover = (
        "SOURCE: Content Downloaded from HeinOnline\n\nMcGill Guide 10th ed.\n\n"
        "Ann Ward, “Pans and Kilns” (2001) 32:1 Harbour L Rev 142.\n\nChicago 17th ed. "
        "Ann Ward, “Pans and Kilns,” Harbour Law Review 32, no. 1 (2001): 142-174\n\n"
        "Your use of this PDF is subject to a licence.\n#pagebreak()\n"
    )
    assert counts(f"{cover}#lorem(90)#footnote[{SALT}]") == [("Varga 1987", 1)]
