"""Each case is a few references in separate documents, and the keys that they must end with.

All cases go into one graph, since their authors differ, and that is built once for each store.
"""

from bibgraph.graph.dedupe import dedupe, keep_editions
from bibgraph.graph.evidence.records import stored_records
from bibgraph.model import Name, Work
from tests.graph.build import ingest, record, work

BOOK = {"publisher": "Meadow Press"}


def article(journal, volume, pages):
    return {"container": journal, "volume": str(volume), "pages": pages}


def body(name, year, title):
    return Work((Name(name, corporate=True),), year, title)


ONE_WORK = {
    "Aamot 1971": [  # OCR has parted a number
        work("Aamot, S.", 1971, "The exquisite harbour argument at Tht. 171A"),
        work("Aamot, S.", 1971, "The exquisite harbour argument at Tht. 17 la"),
    ],
    "Aasen 1875": [
        work("Aasen, G.", 1875, "Northern Grammar3"),
        work("Aasen, G.", 1875, "Northern Grammar"),
    ],
    "Aalto 1983": [  # editions that say so in their titles
        work("Aalto, H.", 1983, "Northern Harbour Idealism: A Reading and Defence", **BOOK),
        work("Aalto, H.", 2004, "Northern Harbour Idealism: A Reading and Defence, revised"),
        work("Aalto, H.", 2004, "Northern Harbour Idealism: Revised and Enlarged", **BOOK),
        work("Aalto, H.", 2004, "Northern Harbour Idealism: A Reading", **BOOK),
    ],
    "Aarne 2010": [  # online, and then in an issue
        work(
            "Aarne, A.",
            2010,
            "Tides, tolls, ropes, nets, lamps, bells",
            **article("Ports", 18, "205"),
        ),
        work(
            "Aarne, A.",
            2012,
            "Tides, tolls, ropes, nets, lamps, bells",
            **article("Ports", 20, "193"),
        ),
    ],
    "Abel 1990": [  # a DOI, with a title that was misread
        work("Abel, R.", 1990, "Tides of the inner sea", doi="10.1/a"),
        work("Abel, R.", 1990, "Marine Letters 4", doi="10.1/a"),
    ],
    "Bahn 1991": [
        work("Bahn, T.", 1991, "Railway time", isbn="0-19-824426-6"),
        work("Bahn, T.", 1991, "Clocks", isbn="9780198244264"),
    ],
    "Corr 1971": [
        work("Corr, J.", 1999, "A Theory of Fairness, revised edition", **BOOK),
        work("Corr, John", 1971, "Theory of fairness", **BOOK),
    ],
    "Dorn & Wills 1986": [
        work("Dorn, D.; Wills, D.", 1995, "Salience", **BOOK),
        work("Dorn, Dan; Wills, Dee", 1986, "Salience: Speech and thought", **BOOK),
    ],
    "Ernst 1980": [
        work("Ernst, S.", 1980, "The modern grammar of moral judgement"),
        work("Emst, S.", 1980, "The modern grammar of moral judgement"),
        work("Ernst, S.", 1980, "The modem grammar of moral judgment"),
        work("Ernst, S.", 1980, "The modern gram mar of moral judgement"),
    ],
    "Fröbel 1931": [
        work("Froebel, K.", 1931, "Ueber unloesbare Saetze I"),
        work("Fröbel, Kurt", 1931, "Über unlösbare Sätze I"),
        work("FROBEL, K.", 1931, "Uber unlosbare Satze"),
    ],
    "von Gant 2001": [
        work("Gant, Kai von", 2001, "Moods in context"),
        work("Von Gant, K.", 2001, "Moods in Context"),
    ],
    "Hart et al. 2002": [
        work("Hart, M.", 2002, "The organ of speech", et_al=True),
        work("Hart, M.; Chen, N.; Fox, W.", 2002, "The organ of speech"),
    ],
    "Ives 2012": [
        work("Ives, P.", None, "Wages and weather", status="forthcoming"),
        work("Ives, P.", 2009, "Wages and weather", container="NBER Working Paper"),
        work("Ives, P.", 2012, "Wages and Weather", **article("Labour", 3, "1-20")),
    ],
    "Joad 1973": [work("Joad, D.", 1973, "Chance", letter=letter) for letter in "ab"],
    "Aristotle, Nicomachean Ethics": [
        work("Aristotle", 1925, "Nicomachean ethics"),
        work("Aristoteles", 1985, "Nikomachische Ethik"),
        work("Aristotle", 1999, "The Nicomachean Ethics, trans. T. Ware"),
        work("Aristotle", 1925),
    ],
    "Kemp 1781": [
        work("Kemp, I.", 1998, "Critique of Custom", original_year=1781),
        work("Kemp, I.", 1929, "Critique of Custom"),
        work("Kemp", 1781),
    ],
    "Lund 2016": [
        work("Lund", 2016, container="Zeitschrift für Recht", pages="561"),
        work("Lund, A.", 2016, "Eigentum", container="Z. Recht", pages="561-570"),
    ],
    "Moor & Nash 1987": [
        work("Moor, D.; Nash, E.", 1987, "Learning typical cases of concepts"),
        work("Moor, D.; Nash, E.", 1987, "Learning typical cases of concepts"),
        work("Nash, E.; Moor, D.", 1987, "Learning typical cases of concepts"),
    ],
    "Grain Trade Council 2005": [
        body("Grain Trade Council", 2005, "G: A manual for weighing barley"),
        body("Grain Trade Advisory Council", 2008, "G: A Manual for Weighing Barley"),
    ],
    "Orr 2006": [  # a subtitle that was taken for a journal
        work("Orr, Y.", 2006, "The wealth of webs", container="How sharing changes markets"),
        work("Orr, Y.", 2006, "The wealth of webs: How sharing changes markets", **BOOK),
    ],
    "Pike 1986": [  # one volume has one year
        work("Pike, C.", year, "Towards memory", **article("Computing", 29, "12-28"))
        for year in (1986, 1986, 1968)
    ],
    "Quill 1950": [work("Quill", 1950), work("Quill, W.", 1950), work("Quill", 1950)],
}

SEVERAL_WORKS = [
    {
        "D. Amis 1973": work("Amis, David", 1973, "Time"),
        "H. Amis 1973": work("Amis, H.", 1973, "Time"),
    },
    {
        "Daniel Birch 1990": work("Birch, Daniel", 1990, "Oaks"),
        "David Birch 1990": work("Birch, David", 1990, "Elms"),
    },
    {
        "Cole 1973b": work("Cole, D.", 1973, "Conditionals", **BOOK),
        "Cole 1973c": work(
            "Cole, D.", 1973, "Conditionals and likeness", **article("Logic", 2, "4")
        ),
        "Cole 1973a": work("Cole, D.", 1973, "Causes", **article("Mind", 70, "556")),
        "Cole 1973": work("Cole", 1973),
    },
    {
        "Dunn 1983": work("Dunn, D.", 1983, "Collected Papers, Volume I"),
        "Dunn 1986": work("Dunn, D.", 1986, "Collected Papers", volume="2"),
    },
    {
        "Egan 2002": work("Egan, R.", 2002, "A survey of exact methods for counting sheep"),
        "Egan 2003": work(
            "Egan, R.", 2003, "A survey of exact methods for counting sheep, Part II"
        ),
    },
    {
        "Finn 1969a": work(
            "Finn, W.", 1969, "Being", container="Being", pages="26", isbn="0231083572"
        ),
        "Finn 1969b": work("Finn, W.", 1969, "Being: Essays", isbn="0231083572", **BOOK),
    },
    {
        "Gray 1980": work("Gray, J.", 1980, "Minds, machines and meaning in the long run"),
        "Gray 1982": work("Gray, J.", 1982, "Minds, machines and meaning in the long run: A reply"),
        "Hale 1980": work("Hale, B.", 1980, "Minds, machines and meaning in the long run"),
    },
    {
        "Ince 2001": work("Ince, A.", 2001, "Introduction", container="Rivers"),
        "Ince 2004": work("Ince, A.", 2004, "Introduction", container="Rivers"),
    },
    {
        "Judd 2001a": work("Judd, G.", 2001, "Principles of Macroeconomics"),
        "Judd 2001b": work("Judd, G.", 2001, "Principles of Microeconomics"),
    },
    {  # a wrong DOI
        "Kerr 1995": work("Kerr, A.", 1995, "Salt marshes", doi="10.1/k"),
        "Lowe 2003": work("Lowe, B.", 2003, "Baroque organs", doi="10.1/k"),
    },
    {  # the short title fits both, and must not bridge them
        "Munro 1999a": work("Munro, H.", 1999, "Society"),
        "Munro 1999b": work("Munro, H.", 1999, "Society: General grounds"),
        "Munro 1999c": work("Munro, H.", 1999, "Society: Institutions"),
    },
    {
        "Nunn 1988": work("Nunn, P.", 1988, "Hybrid trees", container="Proc. AI", pages="601"),
        "Nunn 1989": work("Nunn, P.", 1989, "Hybrid trees", **article("Connection", 1, "377")),
    },
    {
        "Oakes 2016a": work("Oakes", 2016, container="Recht", pages="12"),
        "Oakes 2016b": work("Oakes", 2016, container="Recht", pages="561"),
    },
    {
        "Peel 2010a": work("Peel, A.", 2010, "Case report on gout", ids=(("pmid", "1"),)),
        "Peel 2010b": work("Peel, A.", 2010, "Case report on gouts", ids=(("pmid", "2"),)),
    },
    {
        "Rudd forthcoming-a": work("Rudd, A.", None, "Apples", status="forthcoming"),
        "Rudd forthcoming-b": work("Rudd, A.", None, "Pears", status="forthcoming"),
        "Rudd n.d.": work("Rudd, A.", None, "Quinces"),
    },
    {
        "Sand 1999a": work("Sand, R.", 1999, "Theories of the welfare state today: Labour"),
        "Sand 1999b": work("Sand, R.", 1999, "Theories of the welfare state today: The north"),
    },
    {
        "Tull 1970a": work("Tull, T.", 1970, "The social order of small towns", **BOOK),
        "Tull 1970b": work(
            "Tull, T.", 1970, "The social order of small towns: Notes", **article("Isis", 61, "1")
        ),
    },
    {"Homer 1990": work("Homer, Sidney", 1990, "A history of interest")},
    {"The old farmer's almanac 1850": work("", 1850, "The old farmer's almanac for the year")},
]


def cited_keys(store):
    return {r["path"]: [x["key"] for x in r["references"]] for r in stored_records(store)}


def test_what_is_joined_and_what_is_kept_apart(store):
    cases = [(key, cited) for key, spellings in ONE_WORK.items() for cited in spellings]
    cases += [case for works in SEVERAL_WORKS for case in works.items()]
    ingest(store, *(record(f"{n}.pdf", None, cited) for n, (_, cited) in enumerate(cases)))
    assert cited_keys(store) == {f"{n}.pdf": [key] for n, (key, _) in enumerate(cases)}


def test_no_chain_joins_two_works_that_conflict(store):
    spellings = ["Stone, Adam", "Stone", "Stone, Beth"]
    ingest(store, *(record(s, None, work(s, 1990, "Value")) for s in spellings))
    found = cited_keys(store)
    assert (found["Stone, Adam"], found["Stone, Beth"]) == (["A. Stone 1990"], ["B. Stone 1990"])


def test_bare_references_with_letters_stay_apart_within_their_document(store):
    lettered = [work("Tate", 1973, letter=letter) for letter in "ab"]
    ingest(store, record("a", None, *lettered), record("b", None, work("Tate, D.", 1973, "Luck")))
    found = cited_keys(store)
    assert len({*found["a"], *found["b"]}) == 3


def test_edge_lists_share_their_keys(store):
    for name in ("one.csv", "two.csv"):
        cited = [work("Tate", 1973, letter=letter) for letter in "ab"]
        ingest(store, record(name, work("Vane", 1980), *cited, source="edge_list"))
    found = list(stored_records(store))
    assert [r["publication"]["key"] for r in found] == ["Vane 1980"] * 2
    assert [[x["key"] for x in r["references"]] for r in found] == [
        ["Tate 1973a", "Tate 1973b"]
    ] * 2


def test_a_corpus_document_meets_its_citers_and_takes_their_year(store):
    title = "Conditionals and the limits of similarity"
    ingest(
        store,
        record("undated.pdf", work("Ward, Marta", None, title)),
        record("no byline.pdf", work("", None, "A logic for defeasible closeness relations")),
        record(
            "citing.pdf",
            None,
            work("Ward, M.", 2006, title),
            work("Yule, T.", 2012, "A logic for defeasible closeness relations"),
        ),
    )
    own = {r["path"]: r["publication"]["key"] for r in stored_records(store)}
    assert (own["undated.pdf"], own["no byline.pdf"]) == ("Ward 2006", "Yule 2012")


def test_unidentified_files_never_share_a_node(store):
    vague = [None, None, work("Zorn", 1973), work("Zorn", 1973)]
    vague += [work("Zorn, A.", 1980, "Introduction")] * 2
    ingest(store, *(record(f"{n}/scan.pdf", own) for n, own in enumerate(vague)))
    assert len({r["publication"]["key"] for r in stored_records(store)}) == len(vague)


def test_editions_can_be_kept_apart_and_joined_again(store):
    editions = [work("Corr, J.", year, "A Theory of Fairness") for year in (1971, 1999)]
    ingest(store, record("a", None, *editions, work("Plato", 1997, "The Republic")))
    keep_editions(store, True)
    dedupe(store)
    assert cited_keys(store) == {"a": ["Corr 1971", "Corr 1999", "Plato, Republic 1997"]}
    keep_editions(store, False)
    assert ("Corr 1999", "Corr 1971") in dedupe(store).renamed
    assert cited_keys(store) == {"a": ["Corr 1971", "Corr 1971", "Plato, Republic"]}


def test_a_bare_citation_goes_to_the_work_that_the_corpus_overwhelmingly_means(embedded_store):
    book, essay = work("Zorn, H.", 2004, "Harbour songs"), work("Zorn, H.", 2004, "On lamps")

    def cited_by_bare():
        found = {r["path"]: r["references"][0] for r in stored_records(embedded_store)}
        return [path for path in found if found[path]["id"] == found["bare"]["id"]]

    ingest(embedded_store, record("bare", None, work("Zorn", 2004)), record("e", None, essay))
    ingest(embedded_store, record("b1", None, book), record("b2", None, book))
    assert cited_by_bare() == ["bare"]
    ingest(embedded_store, record("b3", None, book))
    assert cited_by_bare() == ["b1", "b2", "b3", "bare"]
