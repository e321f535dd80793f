"""A debate small enough to work out every answer in one's head."""

from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import load_records
from bibgraph.model import Mention, Name, Record, Reference, Work

ADA, BO, CY = Name("Adler", "Ada"), Name("Brook", "Bo"), Name("Cole", "Cy")

GODEL = Work(
    (Name("Gödel", "Kurt"),),
    1931,
    "On undecidable propositions",
    container="Monatshefte",
    volume="38",
    issn="0026-9255",
    doi="10.1000/undecidable",
)
TARSKI = Work((Name("Tarski", "Alfred"),), 1936, "The concept of truth")
MARKUP = Work(
    (Name("Zeno", "Zed"),), 1955, '</script><img src=x onerror="alert(1)"> & <b>limits</b>'
)
ADLER = Work((ADA,), 2000, "Minds are not machines")
BROOK = Work((BO,), 2005, "Mechanism defended")
JOINT = Work((CY, BO), 2010, "A second look at formal systems")
LOCATORS = {
    "Gödel showed <b>this</b>.": "p. 173",
    "So Gödel was right.": "180–82",
    "Gödel never said so.": "9, 173",
}


def cited(work, count, *sentences):
    mentions = tuple(
        Mention(work.key, page=page, sentence=text, locator=LOCATORS.get(text))
        for page, text in sentences
    )
    return Reference(work, f"{work.key}. {work.title}", count, page=9, mentions=mentions)


RECORDS = [
    Record(
        "/corpus/adler.pdf",
        ADLER,
        (
            cited(GODEL, 6, (2, "Gödel showed <b>this</b>."), (7, "So Gödel was right.")),
            cited(TARSKI, 2),
        ),
        sha256="a" * 64,
    ),
    Record(
        "/corpus/brook.pdf",
        BROOK,
        (cited(ADLER, 3), cited(GODEL, 1, (None, "Gödel never said so.")), cited(MARKUP, 0)),
        sha256="b" * 64,
    ),
    Record(
        "/corpus/later/cole.pdf",
        JOINT,
        (cited(BROOK, 4), cited(GODEL, 2), cited(MARKUP, 7)),
        sha256="c" * 64,
        unresolved=(Mention("Nobody (1999)"),),
    ),
]
EDGES = {
    ("Adler 2000", "Gödel 1931"): 6,
    ("Adler 2000", "Tarski 1936"): 2,
    ("Brook 2005", "Adler 2000"): 3,
    ("Brook 2005", "Gödel 1931"): 1,
    ("Brook 2005", "Zeno 1955"): 1,
    ("Cole & Brook 2010", "Brook 2005"): 4,
    ("Cole & Brook 2010", "Gödel 1931"): 2,
    ("Cole & Brook 2010", "Zeno 1955"): 7,
}
KEYS = {key for edge in EDGES for key in edge}


def load_debate(store, records=RECORDS):
    load_records(store, records)
    dedupe(store)
