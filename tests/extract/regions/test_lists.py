import pytest

from bibgraph.extract.document import extract_record
from bibgraph.read.text import read_text
from bibgraph.settings import Settings
from tests.typeset import extract

NAMES = ["Abel", "Brandt", "Castel", "Dorn", "Eklund", "Farrow", "Galle", "Hurst"]
ENTRIES = [
    f"{name}, Nora ({1980 + n}). Tides and their causes{', with remarks on older views' * (n % 4)}."
    f" In Marsh, Ida and Quill, Tom (eds.), Essays on the Sea, 1–20. Oxford: Harbour Press."
    for n, name in enumerate(NAMES)
]
KEYS = [f"{name} {1980 + n}" for n, name in enumerate(NAMES)]
LIST = "\n\n".join(ENTRIES)
PAGE = "#set page(width: 15cm, height: 10cm, margin: 1.3cm)\n#set text(10pt)\n#lorem(80)\n\n"
TIGHT = "#set par(spacing: 0.65em, justify: true)\n"


def listed(record):
    return [reference.work.key for reference in record.references if reference.origin == "list"]


def from_text(text, **settings):
    return extract_record(read_text(text), "paper.txt", Settings(**settings))


@pytest.mark.parametrize(
    "style",
    [
        TIGHT + "#set par(hanging-indent: 1.5em)",
        TIGHT + "#set par(first-line-indent: (amount: 1.5em, all: true))",
        "#set par(spacing: 1.3em)",
        TIGHT,
    ],
    ids=["hanging", "first-line", "spaced", "plain"],
)
@pytest.mark.parametrize("columns", [1, 2])
def test_entries_are_split_by_the_lists_own_layout(style, columns):
    record = extract(f"#set page(columns: {columns})\n{PAGE}= References\n{style}\n{LIST}")
    assert listed(record) == KEYS
    assert [reference.raw.replace("-", "") for reference in record.references] == ENTRIES


@pytest.mark.parametrize(
    "heading",
    [
        "Works Cited", "7. Literaturverzeichnis", "Références bibliographiques", "Bibliografía",
        "Riferimenti bibliografici", "REFERÊNCIAS", "Literatuur", "R E F E R E N C E S",
    ],
)  # fmt: skip
def test_a_heading_makes_even_one_entry_a_list(heading):
    assert listed(from_text(f"Some text.\n\n{heading}\n\n{ENTRIES[0]}")) == KEYS[:1]


def test_a_users_heading():
    text = f"Some text.\n\nLähteet\n\n{ENTRIES[0]}"
    assert listed(from_text(text)) == []
    assert listed(from_text(text, headings=("Lähteet",))) == KEYS[:1]


def test_a_list_with_no_heading():
    assert listed(extract(PAGE + LIST)) == KEYS


def test_several_lists_and_an_appendix():
    first, second = "\n\n".join(ENTRIES[4:]), "\n\n".join(ENTRIES[:4])
    record = extract(
        f"{PAGE}= Primary Sources\n{first}\n= Secondary Sources\n{second}\n"
        "= Appendix\nThe tables follow Abel (1980), as we did in 1999."
    )
    assert listed(record) == KEYS[4:] + KEYS[:4]
    assert record.references[4].count == 1


def test_a_list_goes_on_after_a_table():
    first, second = "\n\n".join(ENTRIES[:5]), "\n\n".join(ENTRIES[5:])
    table = "#text(7pt)[" + "cell of a table \\ " * 25 + "]"
    assert listed(extract(f"{PAGE}= References\n{first}\n\n{table}\n\n{second}")) == KEYS


@pytest.mark.parametrize("heading", ["= Earlier in this series", "Earlier in this series:"])
def test_a_series_catalogue_is_no_bibliography(heading):
    catalogue = "\n\n".join(
        f"{name}, Paul (2005). Report on wages. Working Paper 3. Bonn: Institute."
        for name in ["Moll", "Ibsen", "Zorn", "Kranz", "Jahn", "Tell", "Ott"]
    )
    source = f"{PAGE}= References\n{LIST}\n#pagebreak()\n{heading}\n\n{catalogue}"
    assert listed(extract(source)) == KEYS


def test_a_table_of_studies_is_text_that_cites():
    rows = "\n\n".join(f"{key[:-5]} N, et al. ({key[-4:]}) Waiting matters here." for key in KEYS)
    record = from_text(f"{rows}\n\nMore text.\n\nReferences\n\n{LIST}")
    assert listed(record) == KEYS


def test_notes_on_the_authors_are_no_entries():
    note = "Petra Lind, born 1968, is a lecturer in the history of the sea at the local college."
    assert listed(extract(f"{PAGE}= References\n{LIST}\n= The Writers\n{note}")) == KEYS


def test_names_in_false_small_capitals():
    entries = "\n\n".join(
        f"{e[0]}#text(7pt)[{e[1:].split(',')[0].upper()}],{e.split(',', 1)[1]}" for e in ENTRIES
    )
    assert listed(extract(f"#set page(columns: 3)\n{PAGE}= References\n{entries}")) == KEYS


@pytest.mark.parametrize("mark", ["———.", "–", "___,", "Ders.", "ders.", ""])
def test_a_repeated_author_is_inherited(mark):
    record = from_text(
        "Literatur\n\nAbel, Nora/Dorn, Kai (1980): Ebbe und Flut. Kiel: Hafen.\n\n"
        f"{mark} (1985): Das Watt im Winter. Kiel: Hafen."
    )
    assert listed(record) == ["Abel & Dorn 1980", "Abel & Dorn 1985"]
    assert record.references[1].work.title == "Das Watt im Winter"


def test_one_dash_for_each_repeated_author():
    record = from_text(
        "References\n\nAbel, N., K. Dorn, and T. Quill, 1980: Tides. J. Sea, 3, 1–9.\n\n"
        "——, ——, and I. Marsh, 1985: Waves. J. Sea, 8, 1–9."
    )
    assert [name.family for name in record.references[1].work.authors] == ["Abel", "Dorn", "Marsh"]


def test_years_listed_under_one_name():
    works = "".join(
        f"{name}, Nora \\\n#h(1em) 1980 #h(1em) Tides and Their Causes. Oxford: Harbour Press. \\\n"
        "#h(1em) 1985 #h(1em) Waves in Winter. Journal of the Sea 3: 1–20. \\\n"
        for name in NAMES[:3]
    )
    record = extract(f"{PAGE}= References Cited\n{works}")
    assert listed(record) == [f"{name} {year}" for name in NAMES[:3] for year in (1980, 1985)]


@pytest.mark.parametrize("label", ["[{}]", "{}.", "({})", "{}"])
def test_numbered_entries_are_not_split_at_other_numbers(label):
    entries = "\n".join(
        f"{label.format(n)} {name} N. Tides and their causes. J Sea. {1979 + n};\n12. Oxford."
        for n, name in enumerate(NAMES, 1)
    )
    assert listed(from_text(f"References\n{entries}")) == KEYS


def test_entries_with_no_titles():
    entries = "\n".join(
        f"[{n}] N. {name}, J. Sea Res. 53, 727 ({1979 + n})." for n, name in enumerate(NAMES, 1)
    )
    assert listed(from_text(f"References\n{entries}")) == KEYS


def test_a_tables_column_of_citations_is_no_list():
    column = "\n".join(f"{key[:-5]} ({key[-4:]})" for key in KEYS)
    record = from_text(f"Reference\n{column}\n\n{'Some text. ' * 9}\n\nReferences\n\n{LIST}")
    assert [reference.count for reference in record.references] == [1] * len(KEYS)


def test_long_entries_in_a_narrow_column():
    filler = "and more words\n" * 7
    entries = "\n".join(f"{key[:-5]}, N. ({key[-4:]}): Tides\n{filler}at last.\n" for key in KEYS)
    assert listed(from_text(f"References\n\n{entries}")) == KEYS


def test_in_unpaged_text_each_paragraph_is_an_entry():
    entries = "\n\n".join(f"{key} : N. {key[:-5]}, Tides, Paris, {key[-4:]}" for key in KEYS)
    assert len(listed(from_text(f"Bibliographie\n\n{entries}"))) == len(KEYS)


def test_an_entry_with_no_year_whose_given_name_stands_first():
    entry = "Nora Abel and Kai Dorn. Tides and their causes. In Essays on the Sea, pages 25-59."
    assert listed(from_text(f"References\n\n{entry}")) == ["Abel & Dorn n.d."]


def test_long_tags():
    tagged = [
        f"[{n} and van der Hoeven-Quill ({1980 + i})] {ENTRIES[i]}" for i, n in enumerate(NAMES)
    ]
    assert listed(from_text("References\n\n" + "\n".join(tagged))) == KEYS


def test_small_print_after_the_list_does_not_cut_its_last_entry():
    last = "Quill, Tom (1987). Storms and other weather\\\nof the northern seas."
    address = "we work at\\\n" * 4 + "Dorn, M., Harbour Institute"
    page = PAGE.replace("10cm", "40cm")
    record = extract(f"{page}= References\n{LIST}\n\n{last}\n\n#text(8.2pt)[{address}]")
    assert record.references[-1].work.title == "Storms and other weather of the northern seas"


def test_a_broken_word_never_opens_an_entry():
    lines = [
        (0, "Abel, N. (1980). Tides. Oxford: Harbour Press."),
        (0, "Brandt, K. (1981). Waves. Oxford: Harbour Press."),
        (0, "P.D. Castel, M. B. Dorn, and I.S. Eklund. Storms and hurri-"),
        (1, "canes in the northern seas. The Journal of the Sea, 1987."),
    ]
    text = "".join(f"#h({indent}em){line}\\\n" for indent, line in lines)
    text = text.replace("hurri-\\", "hurri-#v(0.9em)")
    assert listed(extract(f"{PAGE}= References\n{text}"))[-1] == "Castel et al. 1987"
