from tests.noted import counts, noted


def test_untitled_articles_are_told_apart_by_journal_year_and_first_page():
    record = noted(
        "Vgl. Lind, NJW 2016, 561; Lind, NJW 2016, 1800, 1802; dies., JZ 2016, 561 ff.",
        "Lind NJW 2016, 561 (563); Roux/Ward, AcP 200 (2000), 1, 7.",
    )
    assert [(r.work.key, r.work.container, r.work.pages, r.count) for r in record.references] == [
        ("Lind 2016", "NJW", "561", 2),
        ("Lind 2016", "NJW", "1800", 1),
        ("Lind 2016", "JZ", "561", 1),
        ("Roux & Ward 2000", "AcP", "1", 1),
    ]
    assert record.references[0].work.title is None


def test_a_year_in_square_brackets_is_the_year_of_publication():
    record = noted("Ann Ward, ‘Salt Tax’ [2019] Public Law 45, 47; Hill [2018] CLJ 12.")
    assert [(r.work.key, r.work.year, r.work.original_year) for r in record.references] == [
        ("Ward 2019", 2019, None),
        ("Hill 2018", 2018, None),
    ]


def test_a_commentary_is_its_contributors_work():
    record = noted(
        "Lind, in: Roux/Hill (Hrsg.), Kommentar zum Salzrecht, 8. Aufl. 2020, § 823 Rn. 5.",
        "Lind, in: Roux/Hill (Hrsg.), Kommentar zum Salzrecht, § 823 Rn. 9.",
        "Roux/Hill-Ward, SalzG, 6. Aufl. 2018, § 27 Rn. 15; MüKoBGB/Varga, 2021, § 1 Rn. 2.",
    )
    assert [(r.work.key, r.count) for r in record.references] == [
        ("Lind 2020", 2),
        ("Ward 2018", 1),
        ("Varga 2021", 1),
    ]
    assert [name.family for name in record.references[0].work.editors] == ["Roux", "Hill"]


def test_a_textbook_with_sections_is_no_commentary():
    assert counts("Roux/Hill, Schuldrecht, 13. Aufl. 1994, § 76 Rn. 3.") == [
        ("Roux & Hill 1994", 1)
    ]
