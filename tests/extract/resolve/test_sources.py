import pytest

from tests.noted import counts, noted


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        ("Donoghue v Stevenson [1932] AC 562 (HL).", "case"),
        ("See Brown v. Board of Education, 347 U.S. 483, 495 (1954).", "case"),
        ("R (Miller) v Prime Minister [2019] UKSC 41.", "case"),
        ("BVerfG, Beschl. v. 12.12.2012 – 2 BvR 1750/12, NJW 2013, 294.", "case"),
        ("Case C-6/90 Francovich, 1991.", "case"),
        ("Human Rights Act 1998, s 3.", "statute"),
        ("42 U.S.C. § 1983 (2018).", "statute"),
        ("Ohio Rev. Code Ann. § 3313.95 (2020).", "statute"),
        ("Vgl. § 823 Abs. 1 BGB.", "statute"),
        ("Directive 2001/29/EC of 22 May 2001.", "statute"),
        ("Hill to Ward, 3 May 1921, TNA, FO 371/1234.", "archive"),
        ("Ann Ward, “Memo on Salt,” 3 May 1921, Box 3, Folder 2, Ward Papers.", "archive"),
        ("Bundesarchiv Berlin, R 43/1204, Bl. 17.", "archive"),
        ("Ann Ward, interview by the author, Leeds, 4 June 2011.", "interview"),
        ("Interview mit Eva Lind, Berlin, 3.4.2009.", "interview"),
        ("See https://example.org/reports/2015/salt.", "url"),
    ],
)
def test_what_is_no_publication_keeps_its_kind(note, kind):
    record = noted(note)
    assert record.references == ()
    assert [(source.work.kind, source.work.authors) for source in record.other_sources] == [
        (kind, ())
    ]


@pytest.mark.parametrize(
    "note",
    [
        "Rudolf v. Lind, Unsere Aufgabe, Jena 1987.",
        "Eva Lind, Salz, in: Archiv für Sozialgeschichte 12 (1987), S. 3.",
        "Eva Lind, The Human Rights Act 1998 in Court (Leeds, 1987).",
        "Eva Lind, “An Interview with Ann Ward,” Mind 4 (1987): 3, https://example.org/a.",
    ],
)
def test_publications_that_only_sound_like_it(note):
    record = noted(note)
    assert [r.work.year for r in record.references] == [1987]
    assert record.other_sources == ()


def test_later_forms_of_a_case_never_reach_a_publication():
    notes = (
        "Eva Lind, Salt (Leeds, 1987).",
        "Donoghue v Stevenson [1932] AC 562.",
        "Ibid.",
        "Donoghue (n 2) 580.",
    )
    assert counts(*notes) == [("Lind 1987", 1)]
    assert [source.count for source in noted(*notes).other_sources] == [3]
