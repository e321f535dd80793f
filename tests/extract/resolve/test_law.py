from bibgraph.extract.labeller.segments import Segment
from bibgraph.extract.labeller.spans import Span
from bibgraph.extract.regions import Note
from bibgraph.extract.resolve.memory import Memory
from bibgraph.extract.resolve.scan import citations
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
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


def test_an_inner_page_counts_for_its_article():
    assert counts(
        "Vgl. Lind, Der Streik im Vergleich, NJW 2016, 561.",
        "Lind, NJW 2016, 570 f.; Lind, NJW 2016, 900.",
    ) == [("Lind 2016", 2), ("Lind 2016", 1)]


def test_a_short_form_in_capitals_shows_the_surname():
    assert counts("JOHN HART ORR, DEMOCRACY AND SALT 12 (1980).", "ORR, supra note 1, at 4.") == [
        ("Orr 1980", 2)
    ]


def test_a_small_word_in_a_bodys_name_is_no_acronym():
    report = "NATIONAL LEAGUE OF PORTS, PRINCIPLES OF HARBOUR RULE 14 (2020)."
    assert [n for _, n in counts(report, body=["Prices rose in the autumn of 2020, too."])] == [1]


def test_a_body_may_open_with_a_states_initials():
    (reference,) = noted("N.J. OFF. OF THE PORT GEN., HARBOUR DIRECTIVE 11 (2022).").references
    assert reference.work.authors[0].corporate


def test_a_case_that_is_labelled_as_a_title_is_no_work_of_its_judge():
    text = "Stevens; Harbour II, 332 U.S. 194, 216 (1947)."
    labelled = [("title", "Harbour II,"), ("container", "332 U.S."), ("date", "(1947).")]
    parts = [Segment(label, text.index(t), text.index(t) + len(t), t) for label, t in labelled]
    span = Span(parts, before=[Segment("person", 0, 7, "Stevens")])
    note = Note("1", Flow([Line(text, 1, 0, 100, 700, 8)]))
    found = [citation for _, citation in citations(note, [span], Memory([]), []) if citation]
    assert [citation.work.kind for citation in found] == ["case"]


def test_et_al_in_capitals_is_no_given_name():
    book = "KEN WARD, ANN LIND & TOM ROUX, LOBBYING AND SALT 5 (2013)."
    assert counts(book, "WARD ET AL., supra note 1, at 4.") == [("Ward et al. 2013", 2)]


def test_an_article_whose_year_was_left_out_is_undated():
    article = "See Ann Ward, The Attack on Harbour Cities, 96 TEX. L. REV. 1163, 1164 (noting it)."
    assert counts(article, "Ward, supra note 1, at 1170.") == [("Ward n.d.", 2)]


def test_an_id_before_a_quoted_case_repeats_the_work():
    book = "ANN WARD, LOBBYING AND SALT 5 (2013)."
    record = noted(book, "Id. (quoting Kent ex rel. Lind v. Roux, 576 U.S. 743, 752 (2015)).")
    assert [reference.count for reference in record.references] == [2]
    assert record.other_sources[0].raw.startswith("Kent ex rel. Lind v. Roux")


def test_a_matter_with_one_party_is_a_case_and_a_constitution_a_statute():
    record = noted("In re Lind, 870 F.2d 1340, 1342 (7th Cir. 1989).", "U.S. CONST. art. I, § 8.")
    assert [source.work.kind for source in record.other_sources] == ["case", "statute"]


def test_a_book_as_a_law_review_prints_it():
    (book,) = noted(
        "See CECIL HERBERT STUART ORROCK, NATURAL SALT 24-25, 27-33 (Harbour Press 1994) (1951)."
    ).references
    assert (book.work.key, book.work.year, book.work.title) == ("Orrock 1951", 1994, "NATURAL SALT")
