import pytest

from bibgraph.settings import Classic
from bibgraph.works.pagination import systems
from tests.noted import counts, noted


@pytest.mark.parametrize(
    ("printed", "key", "place"),
    [
        ("Plato, Rep. 514a", "Plato, Republic", "514a"),
        ("Platon, Politeia 514a–517c", "Plato, Republic", "514a–517c"),
        ("Arist. NE 1094a", "Aristotle, Nicomachean Ethics", "1094a"),
        (
            "Aristotle, Nicomachean Ethics I.7, 1098a16",
            "Aristotle, Nicomachean Ethics",
            "I.7, 1098a16",
        ),
        ("Metaph. 1003a21", "Aristotle, Metaphysics", "1003a21"),
        ("Ov. Met. 1.5", "Ovid, Metamorphoses", "1.5"),
        ("Thuc. 2.34", "Thucydides, History of the Peloponnesian War", "2.34"),
        ("Aquinas, ST I, q. 2, a. 3", "Aquinas, Summa Theologiae", "I, q. 2, a. 3"),
        ("Augustine, De civ. D. 19.4", "Augustine, City of God", "19.4"),
    ],
)
def test_classics_in_notes_and_body(printed, key, place):
    (reference,) = noted(
        f"See {printed}.", "Ibid.", body=[f"So it is said ({printed})."]
    ).references
    assert (reference.work.key, reference.work.kind, reference.count) == (key, "classic", 3)
    assert reference.mentions[0].locator == place


def test_a_text_cited_in_passing_is_not_taken_for_the_one_under_discussion():
    body = [
        "Kant says so (AA 4:421). Kant repeats it (4:422), and Kant again (4:429).",
        "Descartes doubts it (AT VII 25), Nietzsche laughs (GM II 12), and so on (SE IV 12).",
    ]
    assert sorted(counts(body=body)) == [
        ("Descartes 1641", 1),
        ("Kant 1785", 3),
        ("Nietzsche 1887", 1),
    ]


def test_ordinary_words_and_numbers_are_no_classics():
    assert counts(body=["Plato is read in Politics 101, and Homer 12 times. See Met. 4."]) == []


def test_an_edition_cited_in_full_is_a_publication():
    (reference,) = noted("Plato, Republic, trans. Ann Ward (Leeds, 1992), 514a.").references
    assert (reference.work.title, reference.work.year) == ("Republic", 1992)


def test_users_extend_the_table():
    extra = Classic("Proclus", "Elements of Theology", ("Procl.",), ("ET",))
    assert counts("Procl. ET 7.", classics=(extra,)) == [("Proclus, Elements of Theology", 1)]


def about(author, *sentences, notes=(), **settings):
    """The keys and loci in a document that is plainly about this author."""
    opening = f"We read {author} slowly. It is {author} who matters, and only {author}."
    record = noted(*notes, body=[opening, *sentences], **settings)
    return {r.work.key: [m.locator for m in r.mentions] for r in record.references}


@pytest.mark.parametrize(
    ("author", "printed", "key", "locator"),
    [
        ("Plato", "Pol. 277b", "Plato, Statesman", "277b"),
        ("Plato", "Pol. 1277b3", "Aristotle, Politics", "1277b3"),
        ("Plato", "Rep. VII, 514a2", "Plato, Republic", "VII, 514a2"),
        ("Homer", "Il. 9.410–16", "Homer, Iliad", "9.410–16"),
        ("Kant", "KrV, B 133", "Kant 1781", "B 133"),
        ("Kant", "AA 04: 421", "Kant 1785", "AA 4:421"),
        ("Kant", "Ak. V, 161", "Kant 1788", "AA 5:161"),
        ("Kant", "G 421", "Kant 1785", "AA 4:421"),
        ("Kant", "AA 24:82", "Kant, Lectures on Logic", "AA 24:82"),
        ("Aquinas", "ST I-II, q. 94, a. 2", "Aquinas, Summa Theologiae", "I-II, q. 94, a. 2"),
        ("Descartes", "AT VII 25; CSM II 17", "Descartes 1641", "AT 7:25"),
        ("Locke", "Essay II.xxvii.9", "Locke 1689", "II.xxvii.9"),
        ("Hume", "T 1.3.6.4; SBN 89", "Hume 1739", "1.3.6.4"),
        ("Hume", "EHU 4.1", "Hume 1748", "4.1"),
        ("Spinoza", "Ethics 2p7s", "Spinoza 1677", "2p7s"),
        ("Leibniz", "GP VI 609", "Leibniz 1714", "GP 6:609"),
        ("Leibniz", "A VI 6, 52", "Leibniz 1765", "A 6:6:52"),
        ("Hegel", "PhG §178", "Hegel 1807", "§178"),
        ("Hegel", "GW 9: 109", "Hegel 1807", "GW 9:109"),
        ("Marx", "MEW 23, S. 85", "Marx 1867", "MEW 23:85"),
        ("Nietzsche", "GM II 12", "Nietzsche 1887", "II 12"),
        ("Nietzsche", "KSA 3, 481", "Nietzsche 1882", "KSA 3:481"),
        ("Husserl", "Hua III/1, 51", "Husserl 1913", "Hua 3:51"),
        ("Heidegger", "SZ 42", "Heidegger 1927", "42"),
        ("Heidegger", "GA 54: 12", "Heidegger, Gesamtausgabe", "GA 54:12"),
        ("Wittgenstein", "PI §201", "Wittgenstein 1953", "§201"),
        ("Wittgenstein", "TLP 4.0312", "Wittgenstein 1921", "4.0312"),
        ("Freud", "SE 18: 14", "Freud 1920", "SE 18:14"),
        ("Shakespeare", "Hamlet 3.1.56–60", "Shakespeare 1603", "3.1.56–60"),
        ("Dante", "Purgatorio XXVI, 117", "Dante, Divine Comedy", "Purg. XXVI, 117"),
        ("Luther", "1 Cor. 13:12", "Bible, 1 Corinthians", "13:12"),
        ("Luther", "Röm 3,28", "Bible, Romans", "3,28"),
        ("Ghazali", "Qur’an 24:35", "Quran, Suras", "24:35"),
    ],
)
def test_the_usual_systems(author, printed, key, locator):
    assert about(author, f"So it is said ({printed}).") == {key: [locator]}


@pytest.mark.parametrize(
    ("author", "title", "loci", "key"),
    [
        ("Kant", "Critique", ["A51/B75", "B160", "Bxvi"], "Kant 1781"),
        ("Kant", "moral law", ["4:421", "4:429", "4:433"], "Kant 1785"),
        ("Plato", "Sophist", ["240a", "262c4–d2", "263B"], "Plato, Sophist"),
        ("Aristotle", "good", ["1094a1", "1098a16", "1177b26"], "Aristotle, Nicomachean Ethics"),
        ("Spinoza", "Ethics", ["1p14", "E2p7s", "IIIP6"], "Spinoza 1677"),
        ("Hume", "Treatise", ["1.3.6.4", "1.4.7.9", "2.3.3.4"], "Hume 1739"),
        ("Wittgenstein", "Investigations", ["§201", "§243", "§43"], "Wittgenstein 1953"),
        ("Virgil", "Aeneid", ["6.851", "1.33", "12.952"], "Virgil, Aeneid"),
        ("Shakespeare", "Macbeth", ["1.7.1", "5.5.19", "II.i.33"], "Shakespeare 1623"),
    ],
)
def test_bare_loci_go_to_the_text_under_discussion(author, title, loci, key):
    sentences = [f"In the {title} it is said ({locus}), as the {title} shows." for locus in loci]
    assert {k: len(found) for k, found in about(author, *sentences).items()} == {key: 3}


def test_a_man_called_protagoras_is_not_the_dialogue():
    found = about(
        "Plato",
        "The Theaetetus refutes Protagoras (171a), and appeals to Parmenides (152e) and others.",
        "The Theaetetus ends in doubt (210a). The sophist speaks elsewhere (Protagoras 320c).",
    )
    assert found == {"Plato, Theaetetus": ["171a", "152e", "210a"], "Plato, Protagoras": ["320c"]}


def test_a_bare_locus_follows_the_text_just_named():
    topic = "The Theaetetus asks (146c), the Theaetetus answers (151e), the Theaetetus ends (210a)."
    found = about("Plato", topic, notes=["Compare Symp. 202a and 204b.", "Ibid., 205a."])
    assert found["Plato, Symposium"] == ["202a", "204b", "205a"]


def test_numbers_that_only_look_like_loci():
    assert not about(
        "Kant",
        "Theses A1 and B2 (see section 2.1) are in a letter (May 26, 1789), as Roux says (3, 12).",
        "Plato, Plato and Plato wrote no Meno in which (71) and (71a), (71b) or (71c) stand.",
    )


def test_loci_that_ocr_has_damaged():
    (stephanus,) = (system for system in systems() if system.name == "Stephanus")
    read = [stephanus.pattern(True).match(locus) for locus in ("2ooD", "I47D", "17 lc")]
    assert [stephanus.locator(found) for found in read] == ["200D", "147D", "171c"]


def test_the_documents_own_siglum_comes_first():
    note = "Abbreviations: CPR: Critique of Practical Reason; R: Religion within the Boundaries of "
    found = about("Kant", "So it is (CPR 30), and so (R 26).", notes=[note + "Mere Reason."])
    assert found == {"Kant 1788": ["AA 5:30"], "Kant 1793": ["AA 6:26"]}


@pytest.mark.parametrize(
    "note",
    [
        "Varga’s works are abbreviated as follows: SI: Salt and Ink; TT: Tin Tales.",
        "I use these abbreviations for Varga’s works: Tin Tales [TT]; Salt and Ink [SI].",
    ],
)
def test_a_work_that_the_table_lacks_is_counted_by_its_siglum(note):
    found = about("Varga", "So it is (SI 12), and so (SI, § 4).", notes=[note])
    assert found["Varga, Salt and Ink"] == ["12", "§ 4"]


def test_a_note_may_say_what_plain_numbers_mean():
    note = "References in the text are to the Groundwork, by the pages of the Academy edition."
    assert about("Kant", "Duty is said (400) to be (12) so.", notes=[note]) == {
        "Kant 1785": ["AA 4:400"]
    }


def test_passages_count_for_the_edition_that_a_note_describes():
    note = "David Hume, A Treatise of Human Nature, ed. Ann Ward (Oxford: Clarendon, 1978), 12."
    (reference,) = noted(note, body=["Hume doubts it (Treatise 1.4.7.9)."]).references
    work = reference.work
    assert (work.key, work.year, work.kind, reference.count) == ("Hume 1739", 1978, "classic", 2)


def test_users_add_a_year_and_standard_pages():
    extra = Classic("Kant", "Physical Geography", (), ("PG",), 1802, "Akademie", "9:151-436")
    assert about("Kant", "It rains (AA 9:200).", classics=(extra,)) == {"Kant 1802": ["AA 9:200"]}
