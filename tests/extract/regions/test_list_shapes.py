"""Lists that are set in less usual ways."""

import pytest

from tests.typeset import extract

TEXT = '#set page(paper: "a5")\n#lorem(60) '
HANGING = "#set par(hanging-indent: 1em, spacing: 0.65em)\n"
NAMES = ["Abel", "Brandt", "Castell", "Dorn", "Eklund", "Fabri", "Gaunt", "Holm", "Imhof", "Jansen"]


def keys(source):
    return [reference.work.key for reference in extract(TEXT + source).references]


def counts(source):
    return [(r.work.key, r.count) for r in extract(TEXT + source).references]


def entry(n, year=None):
    return (
        f"{NAMES[n]}, Nora. {year or 1990 - n * 7 % 5}. _Tides of the North_. Oslo: Harbour Press."
    )


def numbered(*entries, start=1):
    return "".join(f"\\[{n}\\] {text}\n\n" for n, text in enumerate(entries, start))


@pytest.mark.parametrize("dash", ["———", "#box(width: 2em, line(length: 100%));"])
def test_dashes_before_a_comma_or_drawn_as_a_rule(dash):
    entries = [
        "Abel, Nora. 1980. _Tides_. Oslo: Kai.",
        f"{dash}. 1984. _Currents_. Oslo: Kai.",
        f"{dash}, and Tom Dorn. 1986. _Shoals_. Oslo: Kai.",
        "Holm, Ida. 1971. _Reefs_. Bergen: Fjord.",
        f"{dash}, ed. 1975. _Sounds_. Bergen: Fjord.",
    ]
    found = keys(f"\n= References\n{HANGING}" + "\n\n".join(entries))
    assert found == ["Abel 1980", "Abel 1984", "Abel & Dorn 1986", "Holm 1971", "Holm 1975"]


def test_a_dash_under_a_bullet_has_that_bullets_author():
    entries = "- Abel, N. 1980. Tides. Oslo: Kai.\n- Holm, Ida. 1971. Reefs. Bergen: Fjord.\n"
    entries += (
        "  #list(marker: [–])[1975\\. Sounds. Bergen: Fjord.]\n- Dorn, T. 1990. Bars. Oslo: Kai."
    )
    assert keys(f"\n= References\n{entries}") == [
        "Abel 1980",
        "Holm 1971",
        "Holm 1975",
        "Dorn 1990",
    ]


def test_a_comment_under_an_entry_is_no_work():
    comment = "A lively survey. It is still the best guide to the coast before 1850."
    comment = f"\n\n#pad(left: 2em)[{comment}]\n\n"
    source = f"\n= References\n{entry(0, 1980)}{comment}{entry(1, 1975)}\n\n{entry(2, 1999)}"
    assert keys(source) == ["Abel 1980", "Brandt 1975", "Castell 1999"]


def test_a_numbered_address_is_another_source():
    entries = numbered(
        "N. Abel, Tides, Kai, Oslo, 1980.",
        '#"https://example.org/tides"',
        "I. Holm, Reefs, Kai, Oslo, 1971.",
    )
    record = extract(f"{TEXT}So \\[1\\], \\[2\\] and \\[3\\].\n= References\n{entries}")
    assert [r.work.key for r in record.references] == ["Abel 1980", "Holm 1971"]
    assert [(s.work.kind, s.count) for s in record.other_sources] == [("url", 1)]


def test_one_number_holds_several_works():
    entries = numbered(
        "N. Abel, Coast. Res. 4 (1980) 12; Coast. Res. 5 (1981) 77; "
        "I. Holm, Mar. Geol. 9 (1971) 3.",
        "T. Dorn, Mar. Geol. 2 (1964) 8; Erratum ibid. 3 (1965) 90.",
    )
    found = counts(f"So \\[1\\] and \\[2\\].\n= References\n{entries}")
    assert found == [("Abel 1980", 1), ("Abel 1981", 1), ("Holm 1971", 1), ("Dorn 1964", 1)]


def test_each_sections_numbers_mean_its_own_list():
    first, second = (numbered(entry(n, 1980), entry(n + 1, 1981)) for n in (0, 2))
    source = f"So \\[1\\].\n= References\n{first}"
    source += f"= Reefs\nThus \\[2\\] and \\[2\\].\n= References\n{second}"
    assert [count for _, count in counts(source)] == [1, 0, 0, 2]


def test_a_list_that_goes_on_later_still_serves_its_first_numbers():
    first, second = numbered(*map(entry, range(3))), numbered(*map(entry, range(3, 6)), start=4)
    source = f"So \\[2\\].\n= References\n{first}#pagebreak()\n"
    source += f"= Methods\nAs \\[1, 5\\].\n= References\n{second}"
    assert [count for _, count in counts(source)] == [1, 1, 0, 0, 1, 0]


def test_a_short_numbered_list_with_no_heading_and_no_titles():
    entries = numbered(
        *(f"N. {name}, Coast. Res. {n + 1}, 12 (198{n})." for n, name in enumerate(NAMES[:4]))
    )
    assert counts(f"So \\[1–4\\].\n\n{entries}") == [(f"{NAMES[n]} 198{n}", 1) for n in range(4)]


def test_a_section_of_sources_just_above_the_list_belongs_to_it():
    sources, rest = ("\n\n".join(map(entry, part)) for part in (range(5, 10), range(5)))
    assert len(keys(f"\n= Editions of Holberg\n{HANGING}{sources}\n= References\n{rest}")) == 10


def test_a_series_catalogue_is_left_out():
    cited = " ".join(f"{name} (1990)" for name in NAMES)
    listed = "\n\n".join(entry(n, 1990) for n in range(10))
    catalogue = "\n\n".join(entry(n * 7 % 10, 2015 - n) for n in range(10))
    source = f"{cited}\n= References\n{HANGING}{listed}\n#pagebreak()\n"
    source += f"= Earlier in this series\n{catalogue}"
    assert keys(source) == [f"{name} 1990" for name in NAMES]


def test_an_entrys_last_line_is_no_running_head():
    def page(n):
        title = "_Tides and Currents of the Northern Coast before Steam_"
        first = f"{NAMES[n]}, Nora. 1980. {title}. \\ Oslo: Harbour Press."
        return f"{first}\n\n{entry(n + 1)}\n#pagebreak()\n"

    source = (
        f"\n= References\n#set par(spacing: 1.4em)\n{entry(0)}\n#pagebreak()\n{page(1)}{page(3)}"
    )
    assert len(keys(source)) == 5


def test_a_listed_chapter_takes_its_volumes_year():
    entries = [
        "Abel, Nora. _Tides of the North_. Oslo: Harbour Press, 1980.",
        "Abel, Nora. “Spring Tides.” In Abel, _Tides of the North_, 20–41.",
        "Holm, Ida. _Reefs_. Bergen: Fjord, 1971.",
    ]
    assert keys(f"\n= Bibliography\n{HANGING}" + "\n\n".join(entries)) == [
        "Abel 1980",
        "Abel 1980",
        "Holm 1971",
    ]


def test_an_entry_that_breaks_off_before_its_year_goes_on():
    broken = "Krohn, Ida. “Ebb and Flow.” In _The Sea and Its Shores_, edited by Samuel"
    broken += "#linebreak(justify: true) Lund and Tom Dorn, 18–25. Oslo: Kai, 2009."
    entries = "\n\n".join([*map(entry, range(8)), broken, "Zorn, Tom. 1990. _Bars_. Oslo: Kai."])
    found = keys(f"\n= References\n#set par(spacing: 0.65em)\n{entries}")
    assert found[-2:] == ["Krohn 2009", "Zorn 1990"]


@pytest.mark.parametrize(("given", "key"), [(", Nora", "Lind AG 2009"), (" NM", "Lind 2009")])
def test_a_company_is_told_from_initials_by_the_rest_of_the_list(given, key):
    names = [*(name + given for name in NAMES[:4]), "Lind AG"]
    entries = "\n\n".join(f"{name} (2009): Tides of the North. Oslo: Kai." for name in names)
    assert keys(f"\n= References\n{entries}")[-1] == key


def test_the_authors_addresses_are_no_entry():
    address = "Received 1999. Address: Tom Dorn, M.A., Kai 3, Oslo, e-mail: dorn\\@example.org"
    assert len(keys("\n= References\n" + "\n\n".join([*map(entry, range(5)), address]))) == 5


def test_an_imprint_that_is_set_as_an_entry_goes_on_with_the_undated_one_before():
    entries = [f"{name}, Nora. _Tides of the North_. Oslo: Harbour Press, 1990." for name in NAMES]
    entries[3:4] = [
        "Dorn, Nora. _Collected Tides of the North, Edited by the Academy of Sciences_.",
        "Berlin: Georg Kai (later Walter Moor), 1900.",
        "———. _Shoals_. Oslo: Kai, 1950.",
    ]
    found = keys(f"\n= References\n{HANGING}" + "\n\n".join(entries))
    assert found[3:6] == ["Dorn 1900", "Dorn 1950", "Eklund 1990"]
