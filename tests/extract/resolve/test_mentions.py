import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bibgraph.extract.document import extract_record
from bibgraph.read.text import read_text
from bibgraph.settings import Settings
from tests.typeset import extract

DATED = """
Abel, Nora (1973a). Tides. Oxford: Harbour Press.

Abel, Nora (1973b). Waves. Oxford: Harbour Press.

Abel, Nora (1979). Storms. Oxford: Harbour Press.

Abel, Nora and Kai Dorn (1979). Calms. Oxford: Harbour Press.

Abel, Nora, Kai Dorn and Tom Quill (1979). Fogs. Oxford: Harbour Press.

Berg, Jan van den (2001). Dikes. Leiden: Polder Press.

Castel, Ida ([1781] 1998). Reason. Cambridge: Harbour Press.

Hurst, Ann (forthcoming). Reefs. Journal of the Sea.

May, Olga (1985). Scope. Oxford: Harbour Press.

Nolte, Carl (1990). Rivers. Oxford: Harbour Press.

Nolte, Rita (1990). Lakes. Oxford: Harbour Press.

World Tide Council (2004). Tables. Geneva: Harbour Press.
"""
TITLES = ["Tides", "Waves", "Storms", "Calms", "Fogs", "Dikes"]
NAMES = ["Abel", "Brandt", "Castel", "Dorn", "Eklund", "Farrow"]
NUMBERED = "\n".join(
    f"[{n}] N. {name}, “{title},” Journal of the Sea, vol. 3, pp. 1–9, 1990."
    for n, (name, title) in enumerate(zip(NAMES, TITLES, strict=True), 1)
)
MLA = """
Abel, Nora. The Tides. Harbour Press, 1973.

———. “Waves and Their Causes.” Journal of the Sea, vol. 3, 1979, pp. 1–20.

Brandt, Kai, and Tom Quill. Storms. Harbour Press, 1981.

Castel, Ida. Calms. Harbour Press, 1998.

Dorn, Paul. Fogs. Harbour Press, 2001.
"""


def record(text, entries=DATED, **options):
    listed = f"\n\nReferences\n\n{entries}" if entries else ""
    return extract_record(read_text(text + listed), "paper.txt", Settings(**options))


def cited(text, entries=DATED, **options):
    references = record(text, entries, **options).references
    return sorted(r.work.title or r.work.key for r in references for _ in range(r.count))


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Abel (1979) and others agree (Abel, 1979).", ["Storms", "Storms"]),
        ("In Abel’s (1979) view, and in Abels (1979) Sicht.", ["Storms", "Storms"]),
        ("So Abel and Dorn (1979), or (Abel/Dorn 1979; Abel & Dorn 1979).", ["Calms"] * 3),
        ("(Abel et al. 1979; Abel u. a. 1979; Abel, Dorn, and Quill 1979)", ["Fogs"] * 3),
        ("The Abel-Dorn (1979) model.", ["Calms"]),
        ("The data (Ports2000) are public.", []),
        ("Nora Abel and Kai Dorn (1979) agree.", ["Calms"]),
        ("(Abel 1973a, b)", ["Tides", "Waves"]),
        ("(Abel 1973b: 12–14, 1979, p. 3; 1973a)", ["Storms", "Tides", "Waves"]),
        ("(ABEL, 1979; Van den Berg 2001; Berg 2001)", ["Dikes", "Dikes", "Storms"]),
        ("Castel ([1781] 1998), Castel (1781/1998), (Castel 1998)", ["Reason"] * 3),
        ("Hurst (forthcoming) and (Hurst, in press).", ["Reefs", "Reefs"]),
        ("We met in June (1985), and read May (1985).", ["Scope"]),
        ("The flood of 1979 was worse than that of (1985).", []),
        ("R. Nolte (1990), Rita Nolte (1990), C. Nolte (1990)", ["Lakes", "Lakes", "Rivers"]),
        ("(World Tide Council 2004; WTC 2004)", ["Tables", "Tables"]),
        ("Abel denies this in her book (1979: 12).", ["Storms"]),
        ("So (May 1985: 3). And again (ibid.: 4) and (vgl. ebd.).", ["Scope"] * 3),
        ("(Abel 1973a; dies. 1979)", ["Storms", "Tides"]),
        ("As Cas-\ntel\n(1998) and (Castell 1998) say.", ["Reason", "Reason"]),
        ("(Abel 1979, 1990, 12)", ["Storms"]),
    ],
)  # fmt: skip
def test_author_date(text, titles):
    assert cited(text) == titles


def test_a_mention_keeps_its_place():
    found = extract(
        '#set page(numbering: "1")\n#counter(page).update(7)\n#lorem(30)\n#pagebreak()\n'
        f"First this. Tides differ (cited in May 1985, p. 12). Then that.\n= References\n{DATED}"
    )
    (mention,) = (m for reference in found.references for m in reference.mentions)
    assert (mention.page, mention.printed_page, mention.locator) == (2, "8", "p. 12")
    assert mention.sentence == "Tides differ (cited in May 1985, p. 12)."
    assert mention.second_hand
    assert found.style == "author-date"


def test_a_work_that_the_list_lacks_is_marked():
    found = record("Quine (1960) and (Quine 1960: 3; Marsh & Ott 1971) agree with May (1985).")
    unlisted = {r.work.key: r.count for r in found.references if r.origin == "text"}
    assert unlisted == {"Quine 1960": 2, "Marsh & Ott 1971": 1}


def test_a_listed_author_with_another_year_is_reported_not_invented():
    found = record("So (Castel 1989: 3).")
    assert [mention.text for mention in found.unresolved] == ["Castel 1989: 3"]
    assert all(reference.origin == "list" for reference in found.references)


def test_a_document_with_no_list():
    text = (
        "Quine (1960) and von Ott et al. (1971a) met in June (2004), for the Journal of Philosophy "
        "(2008), at the Olympics (2004), "
        "in Vienna (1999), after the Stamp Act (1765); see (Table 2001), (London, 1987) "
        "and (Marsh 1990)."
    )
    assert cited(text, None) == ["Marsh 1990", "Quine 1960", "von Ott et al. 1971"]
    assert cited(text, None, stop_names=("Marsh",)) == ["Quine 1960", "von Ott et al. 1971"]


def test_a_users_pattern():
    pattern = r"\{(?P<year>\d{4})@(?P<author>\w+)\}"
    assert cited("So {1985@May} and {1960@Quine}.", patterns=(pattern,)) == ["Quine 1960", "Scope"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("So [1], [2, 4] and [3–5].", [1, 2, 3, 4, 4, 5]),
        ("So [e.g. 1, 2] and [see 3; cf. 4].", [1, 2, 3, 4]),
        ("So [1]–[3], [5, p. 2] and [6: 4].", [1, 2, 3, 5, 6]),
        ("So [1] on the interval [2, 3], [0, 1] or [2, 100].", [1]),
        ("So (1) and (2–4), but not equation (5).", [1, 2, 3, 4]),
        ("So¹ and also.²,⁴–⁶ It covers 3 km² with R³ high.", [1, 2, 4, 5, 6]),
        ("So [1], [2] and [3], in step (4).", [1, 2, 3]),
    ],
)
def test_numbers(text, numbers):
    assert cited(text, NUMBERED) == sorted(TITLES[n - 1] for n in numbers)


def test_each_chapter_cites_its_own_numbered_list():
    first, second = ("\n\n".join(f"\\[{n}\\] {line[4:]}" for n, line in enumerate(half, 1))
        for half in (NUMBERED.split("\n")[:3], NUMBERED.split("\n")[3:]))  # fmt: skip
    found = extract(
        f"So \\[1\\].\n= References\n{first}\n#pagebreak()\n= Chapter Two\n#lorem(90)\n"
        f"So \\[1, 2\\].\n= References\n{second}"
    )
    assert [reference.count for reference in found.references] == [1, 0, 0, 1, 1, 0]


def test_tags():
    entries = NUMBERED
    for n, name in enumerate(NAMES, 1):
        entries = entries.replace(f"[{n}]", f"[{name[:3]}90]")
    assert cited("So [Abe90] and [Dor90, Ekl90, p. 3].", entries) == ["Calms", "Fogs", "Tides"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Rain (Brandt and Quill 45; Dorn).", ["Fogs", "Storms"]),
        ("Rain (Abel, Tides 45) (Abel, “Waves” 3–4).", ["The Tides", "Waves and Their Causes"]),
        ("Abel (“Waves”) agrees.", ["Waves and Their Causes"]),
        ("Dorn calls it “grey” (12), as in (3).", ["Fogs"]),
        ("Paul Dorn agrees. Dorn is right.", ["Fogs"]),
    ],
)
def test_author_page(text, titles):
    assert cited(f"Sun (Castel 3). {text}", MLA) == sorted(["Calms", *titles])


def test_a_document_that_looks_wrong_says_so():
    assert record("Nothing here.", None).warnings[0] == "no references found"
    text = " ".join(f"(Abel {year}: 3)" for year in range(2010, 2016))
    assert record(text).warnings[0] == "6 citations match no entry"


PIECES = [
    *"()[],;:.–/&“”\n ¹²",
    "\n\n",
    "Abel",
    "et al.",
    "1979",
    "1973a",
    "3",
    "ibid.",
    "References",
    "———",
    "İ",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([DATED, NUMBERED, MLA, None])
)
def test_any_text_gives_counts_that_match_their_mentions(pieces, entries):
    for reference in record("".join(pieces), entries).references:
        assert reference.count == len(reference.mentions)


def test_code_and_its_output_cite_nothing():
    text = "As shown [2], take x[1] or data$tide[3].\n\n[1] 0.25 0.50\n\n[4] shows the rest."
    assert cited(text, NUMBERED) == ["Calms", "Waves"]


@pytest.mark.parametrize(
    ("citation", "entry", "key"),
    [
        ("(Vantor 2003: 9)", "Vantor Imrike (2003): Salz. Köln: Hafen.", "Vantor 2003"),
        ("(Vantor 2003)", "Imrike Vantor (2003). Salt. Leeds: Quay.", "Vantor 2003"),
    ],
)
def test_the_text_shows_which_name_is_the_surname(citation, entry, key):
    references = record(f"It is so {citation}.", f"{DATED}\n{entry}").references
    assert [r.work.key for r in references if r.count] == [key]


def test_a_sentence_in_a_note_is_no_title_for_the_citation_after_it():
    note = "Harbour Board Reports, Tables and Lists, may also serve (May, 1985)."
    found = record(f"Tides turn.[^1]\n\n[^1]: {note}").references
    assert [(r.work.key, r.count) for r in found if r.count] == [("May 1985", 1)]


def test_an_author_page_name_may_open_with_any_capital():
    listed = f"{MLA}\n\nŽagar, Šime. The Lamp. Harbour Press, 2005."
    assert cited("Sun (Castel 3). Šime Žagar agrees.", listed) == ["Calms", "The Lamp"]


def test_with_no_list_the_works_found_serve_as_one():
    text = (
        "It is so (Abel 1973; Dorn 1979; Quill 1980; Castel 1998; Hurst 2001). "
        "Dorn calls it a calm (1979: 12). It is developed in Quill (1985). "
        "Take Lucy Varga (1987), for instance."
    )
    record = extract_record(read_text(text), "a.txt", Settings())
    found = {reference.work.key: reference.count for reference in record.references}
    assert (found["Dorn 1979"], found["Quill 1985"], found["Varga 1987"]) == (2, 1, 1)
