"""What a file's name says, as people and download sites write it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.words import is_journal, is_rubric
from bibgraph.lexicon import fold, table
from bibgraph.model import Name, Work
from bibgraph.works.names import OTHERS, parse_names
from bibgraph.works.person import PARTICLES, is_initials
from bibgraph.works.vocabulary import COMMON, FAMILY, is_given, is_ordinary, roles
from bibgraph.works.years import ANY_YEAR, YEAR_DIGITS

SUBJECT_MENTIONS = 12  # a name that the first pages print more often is what they are about
SHORTEST_SURNAME = 4  # letters, for one that no list knows

_NAMED = re.compile(
    rf"(?P<names>[^\W\d]\D{{1,80}}?)[\s,(\[–-]*(?P<year>{YEAR_DIGITS})(?:[a-h]\b)?"
    r"(?![\d]|[-.]\d)[\s)\],.:–-]*(?P<title>.*)"
)
# A second download's number, a series, a site's name, a week's number in a reading list.
_TRIMMINGS = re.compile(
    r"\s?\(\d\)$|^[\[(][^\])]*[^\W\d][\])]\s*|(?i:[ -]*\(?(?:libgen|z-lib)[^()]*\)?$)"
    r"|^(?i:week ?)?\d{1,2}[a-z]?[ ._-]+(?=[^\W\d])"
)
# Other orders, with their rewriting as "Author - Year - Title".
_NAMES = r"(?P<names>[^\W\d]\D{1,60}?)"
_YEAR = rf"(?P<year>{YEAR_DIGITS})[a-h]?"
_ORDERS = [
    re.compile(order)
    for order in (
        rf"(?P<title>.+?) -- {_NAMES} -- (?:[^-]*?\b)?{_YEAR}\b.* -- .*",  # Anna's Archive
        rf"(?:\D+ - )?{_YEAR}(?: - |_){_NAMES}(?: - |_)(?P<title>.+)",  # Wiley's has the journal
        rf"[\[(]{_NAMES},? {_YEAR}[\])] ?(?P<title>.*)",
        rf"(?P<title>.+) \({_NAMES},? {_YEAR}\)",
        rf"(?P<title>.+) by {_NAMES} \({_YEAR}\)",
        rf"{_NAMES} - (?P<title>.+) - {_YEAR}",
        rf"(?P<names>[^\W\d]+), (?!.* - )(?P<title>\S+ \S+ \D+) \({_YEAR}\)",
    )
]
_DASH = re.compile(r" [-–—]{1,2} ")
_IMPRINT = re.compile(rf"(?: ?-[A-Z][^-()]*)? ?\([^()]*{YEAR_DIGITS}[^()]*\).*")
_CAMEL = re.compile(r"(?<=[a-z])(?<!\bMc)(?<!\bMac)(?=[A-Z])")
_NOT_NAMES = frozenset(table("identity")["not_names"])


def stem_of(path: str) -> str:
    stem = re.sub(r"\.\w{2,8}$", "", unquote(re.split(r"[/\\]", path)[-1]))
    stem = _TRIMMINGS.sub("", unicodedata.normalize("NFC", stem))
    for found in filter(None, (order.fullmatch(stem) for order in _ORDERS)):
        if _may_be_people(found["names"]):
            return f"{found['names']} - {found['year']} - {found['title']}"
    return stem


def _may_be_people(names: str) -> bool:
    """Whether no word of the text is only a word of the language, as "Press" is."""
    words = re.findall(r"[^\W\d_]{4,}", names)
    return bool(names[0].isupper()) and all(FAMILY in roles(w) or not is_ordinary(w) for w in words)


def name_claims(path: str, clues: Clues) -> Iterator[Claim]:
    stem = stem_of(path)
    # Download sites write "_" for the colon that a file's name cannot hold.
    spaced = re.sub(r"(?<=\w)_ ", ": ", stem).replace("_", " ")
    if work := _author_and_title(spaced, clues) or _author_and_year(spaced, clues):
        yield Claim("named", replace(work, authors=tuple(map(_with_particle, work.authors))))
    elif name := _opening_surname(spaced, clues):
        yield Claim("name's word", Work((name,)))


def _with_particle(name: Name) -> Name:
    """Files are named by surnames, so the "Van" of "Van Cleve" is no given name."""
    if name.given.lower() in PARTICLES and name.given != "V.":
        return Name(f"{name.given} {name.family}")
    return name


def named_year(path: str, authors: tuple[Name, ...]) -> Claim | None:
    """The year in a name that begins with one of the document's authors."""
    found = _NAMED.fullmatch(stem_of(path).replace("_", " "))
    if not found or _DASH.search(found["names"].strip(" -–")):
        return None
    named = any(
        fold(name.family.split()[-1]) in fold(found["names"]) for name in authors if name.family
    )
    return Claim("named author", Work(year=int(found["year"]))) if named else None


def _author_and_title(stem: str, clues: Clues) -> Work | None:
    """ "Author - Title (2017)", "Title - Author", "Title by Author", "Title (Author)"."""
    imprint = _IMPRINT.search(stem)
    year = int(ANY_YEAR.findall(imprint[0])[-1]) if imprint else None
    parts = _DASH.split(stem[: imprint.start()] if imprint else stem)
    if len(parts) == 1 and (bracketed := re.fullmatch(r"(.+) \(([^()]+)\) ?", parts[0])):
        parts = list(bracketed.groups())
    if len(parts) == 1:
        parts = parts[0].rsplit(" by ", 1)
    if len(parts) < 2 or any(ANY_YEAR.fullmatch(part) for part in parts):
        return None
    readings = []
    for names, title in (parts[:2], parts[:-3:-1]):
        byline = read_byline(names, clues)
        if byline and byline.sure:
            readings.append((byline.score, Work(byline.names, year, title)))
        elif " " not in names and _is_surname(names, clues):
            readings.append((0, Work((Name(names),), year, title)))
    return max(readings, key=lambda reading: reading[0])[1] if readings else None


def _author_and_year(stem: str, clues: Clues) -> Work | None:
    """ "Lewis 1973", "Lewis - 1973 - Causation", "lewis_et_al_1973"; but not "Scan 2019"."""
    found = _NAMED.fullmatch(stem)
    if not found:
        return None
    names = re.sub(r"(?i)[\s-]?et[\s-]?al\b\.?", " et al.", found["names"])
    authors = tuple(
        replace(name, family=name.family.title()) if name.family.islower() else name
        for name in parse_names(names)
    )
    title = found["title"].strip()
    title = (title if " " in title else title.replace("-", " ")) or None
    work = Work(authors, int(found["year"]), title, et_al=OTHERS.search(names) is not None)
    if authors and _names_a_person(work, clues):
        return work
    name = _opening_surname(stem, clues)
    return Work((name,), work.year) if name else None


def _is_no_name(text: str) -> bool:
    return is_rubric(text) or is_journal(text) or fold(text.split()[0]) in _NOT_NAMES


def _names_a_person(named: Work, clues: Clues) -> bool:
    first = named.authors[0]
    if _is_no_name(f"{first.given} {first.family}".strip()):
        return False
    if first.corporate:
        return clues.prints(first.family) or named.title is not None
    known = roles(first.family.split()[-1])
    if first.given and not (is_given(first.given.split()[0]) or is_initials(first.given)):
        return False
    return len(first.family) > 1 and (COMMON not in known or FAMILY in known or named.et_al)


def _is_surname(word: str, clues: Clues) -> bool:
    """Whether a word that stands alone is a surname, and not the document's subject."""
    if (
        not word.replace("-", "").isalpha()
        or _is_no_name(word)
        or (word.isupper() and not roles(word))
    ):
        return False
    if clues.front.count(word.title()) > SUBJECT_MENTIONS:
        return False
    if FAMILY in roles(word):
        return not (COMMON in roles(word) and word.islower())
    printed = clues.prints(word.title()) or not word.islower()
    return (
        printed and len(word) >= SHORTEST_SURNAME and not clues.is_word(word) and not is_given(word)
    )


def _opening_surname(stem: str, clues: Clues) -> Name | None:
    """ "allais_content", "VanCleveNecessity"."""
    words = re.findall(r"[^\W\d_]+", _CAMEL.sub(" ", stem)) if stem[:1].isalpha() else []
    particles = words[:1] if len(words) > 1 and words[0].lower() in PARTICLES else []
    word = words[len(particles)] if words else ""
    if not word or not _is_surname(word, clues) or (len(words) == 1 and FAMILY not in roles(word)):
        return None
    cased = (
        re.sub(r"^Mc(.)", lambda m: "Mc" + m[1].upper(), word.title())
        if word.islower() or word.isupper()
        else word
    )
    return Name(" ".join([*particles, cased]))
