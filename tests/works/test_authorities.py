import pytest

from bibgraph.works.authorities import case_named_in, read_case, read_statute, with_first_party


@pytest.mark.parametrize(
    ("printed", "name", "year", "marks", "pin"),
    [
        (
            "E.g., Ames v. Bly, 12 U.S. 340, 351–52 (1950)",
            "Ames v. Bly",
            1950,
            ["12 U.S. 340"],
            "351",
        ),
        (
            "Ames v. Bly, 5 U.S. (1 Cranch) 13 (1803)",
            "Ames v. Bly",
            1803,
            ["5 U.S. (1 Cranch) 13"],
            None,
        ),
        (
            "State v. Ott, 17 Colo. 52, 19 P.2d 58 (1948), aff’d, 33 U.S. 1 (1949)",
            "State v. Ott",
            1948,
            ["17 Colo. 52", "19 P.2d 58"],
            None,
        ),
        (
            "Ames v. Bly, 140 S. Ct. 1999, 2001 (2020)",
            "Ames v. Bly",
            2020,
            ["140 S. Ct. 1999"],
            "2001",
        ),
        ("Ames v Bly [1932] AC 562 (HL)", "Ames v Bly", 1932, ["[1932] AC 562"], None),
        ("R v Ott [2019] UKSC 41", "R v Ott", 2019, ["[2019] UKSC 41"], None),
        ("Ames v Bly (No 2) (1992) 175 CLR 1, 42", "Ames v Bly", 1992, ["175 CLR 1"], "42"),
        (
            "Ott v Norway App no 1234/56 (ECtHR, 3 May 2001)",
            "Ott v Norway",
            2001,
            ["1234/56"],
            None,
        ),
        ("EuGH 8.7.2010, C-246/09", "EuGH C-246/09", 2010, ["C-246/09"], None),
        ("BGH, Urt. v. 3.4.2012 – VI ZR 12/11", "BGH VI ZR 12/11", 2012, ["VI ZR 12/11"], None),
        ("BVerfGE 7, 198", "", None, ["BVerfGE 7, 198"], None),
    ],
)
def test_a_case(printed, name, year, marks, pin):
    case = read_case(printed)
    assert (case.name, case.year, case.pin) == (name, year, pin)
    assert [*(report.printed for report in case.reports), *case.numbers] == marks


def test_a_short_form_gives_the_page_cited():
    case = read_case("Ames, 12 F. Supp. 2d at 351–52")
    assert (case.name, case.short.series, case.short.page) == ("Ames", "12fsupp2d", 351)


def test_a_brief_is_not_its_case():
    assert read_case("Brief for Ames at 4, Ames v. Bly, 12 U.S. 340 (1950)") is None


def test_the_first_party_is_taken_from_the_note():
    note = "This follows Ames Salt Co. v. Bly, 12 U.S. 340 (1950), closely."
    assert (
        read_case(with_first_party("Bly, 12 U.S. 340 (1950)", note)).name == "Ames Salt Co. v. Bly"
    )


def test_the_sentence_names_the_case():
    assert case_named_in("In Ames v. Bly Salt Co., the Court held so.") == "Ames v. Bly Salt Co."
    assert case_named_in("Ames v. Bly is older than Ott v. Pym.") == ""


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("5 U.S.C. § 553(b) (2018)", "5 U.S.C. § 553"),
        ("Salt Procedure Act, 5 U.S.C. §§ 551-559", "5 U.S.C. § 551"),
        ("Salt Act of 1954, Pub. L. No. 83-7, § 2, 68 Stat. 948", "Salt Act of 1954"),
        ("Salt Act 1998, s 3(1)", "Salt Act 1998"),
        ("Pub. L. No. 83-7, 68 Stat. 948 (codified at 42 U.S.C. § 2201)", "Pub. L. No. 83-7"),
        ("U.S. Const. art. II, § 3", "U.S. Const. art. II"),
        ("Iowa Code § 76.1(a) (1962)", "Iowa Code § 76.1"),
        ("§ 823 Abs. 1 BGB", "§ 823 BGB"),
        ("Art 5 Abs. 3 GG", "Art. 5 GG"),
        ("Directive 2001/29/EC, art 5", "Directive 2001/29"),
    ],
)
def test_a_statute(printed, name):
    assert read_statute(printed).name == name
