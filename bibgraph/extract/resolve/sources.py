"""What notes cite that is no publication: statutes, cases, archives, interviews, addresses."""

import re

from bibgraph.extract.grammar import (
    ADDRESS,
    BACK,
    CONTAINED,
    NAMED_PLACE,
    WORDS,
    YEAR,
    prose_words,
    word,
)
from bibgraph.extract.labeller.spans import Span
from bibgraph.extract.resolve import short
from bibgraph.extract.resolve.citation import Citation, Lead, Place
from bibgraph.extract.resolve.extent import clause_end
from bibgraph.lexicon import any_of
from bibgraph.model import Kind, Work
from bibgraph.works.authorities import NAME_WORD, PARTY, REPORTED
from bibgraph.works.person import UPPER

LONGEST_SOURCE = 300  # characters
SURE = 0.8  # the labeller's chance that words are a source

_LISTS = {name: any_of(phrases) for name, phrases in WORDS["sources"].items()}
_REPORT = rf",? (?:[\[(]{YEAR}[\])]|\(?(?:App|No|n \d|Case)|\d+ [{UPPER}]|supra|{YEAR} [A-Z]{{2}})"
_COURT_DETAIL = rf"(?:[{UPPER}(][^\s,;]* ){{0,5}}?[\[(]?(?:[CT][-‑–])?\d|\w+\.? (?:v|of)"
_CASES = [
    rf"{PARTY} (?:v|vs?\.|c\.) {PARTY}{_REPORT}",  # "Roe v. Wade, 410 U.S. 113"
    rf"{PARTY} v [{UPPER}]",
    rf"{PARTY} vs?\. {PARTY},? [^;]{{0,60}}?{_LISTS['benches']}",
    rf"{_LISTS['courts']},? (?:{_COURT_DETAIL})",  # "BGH, Urt. v. 3.4.2012", "Case C-6/90"
    rf"(?:(?:In re |Ex parte )?{PARTY}, )?{REPORTED}",  # "Roe, 410 U.S. at 153"
]
_SUBSECTIONS = r"(?:[ ,(]++(?:\d++[a-z]?\)?|[IVX]++|[A-Za-z]{1,3}\.|of|the|und)){0,8}"
_CODE = re.compile(
    rf"(?:[{UPPER}][\w.]* ){{1,5}}(?i:{_LISTS['code_endings']}),? (?:{YEAR} )?(?:§|tit\.|[Cc]h)"
)
_STATUTES = [
    # "§ 823 Abs. 1 BGB", "Article 6 of the European Convention"
    rf"{_LISTS['articles']} ?\d+[a-z]?{_SUBSECTIONS}"
    rf" (?:[{UPPER}]\w*[{UPPER}]|(?:{NAME_WORD} ){{0,5}}{_LISTS['law_endings']})",
    # "Human Rights Act 1998"
    rf"(?:{NAME_WORD} ){{1,10}}{_LISTS['law_endings']}(?: \([^()]{{1,30}}\))?,? (?:of )?"
    rf"(?:{YEAR}(?![-–]\d)|§|art|amend|\d+ [A-Z])",
    rf"{_LISTS['law_openings']}(?: \(\w+\))? (?:n[°o.]+ ?|N[or]\.? ?|du |del )?\d",
    rf"{_LISTS['law_titles']} [^;]{{0,160}}?\d",
    rf"(?:\w+ ){{0,2}}\w+{_LISTS['law_suffixes']}(?: \(\w+\))? (?:vom|v\.) \d",
    rf"\d+ {_LISTS['codes']} ",
    rf"{_LISTS['gazettes']} (?:[A-Z]{{1,3}} )?\d",
    rf"(?:[{UPPER}][\w.]* ){{1,3}}CONST\. (?:art|amend|§)",
    _CODE.pattern,
]
_LEGAL: dict[Kind, re.Pattern[str]] = {
    "case": re.compile("|".join(_CASES)),
    "statute": re.compile("|".join(_STATUTES)),
}
_REPORTED = re.compile(rf"(?<!\S){REPORTED}")
_VERSUS = re.compile(r" vs?\.? [A-Z]")
_DIGIT = re.compile(r"\d")
_PIN = re.compile(rf"(?<=[\d)]),? (?:\[\d+\]|\(\d{{1,3}}(?: ?ff?\.?)?\)|{NAMED_PLACE})$")
_SHELF = re.compile(rf"(?<!\w){_LISTS['shelves']} ?(?:[{UPPER}][\w.]* ){{0,2}}(?!{YEAR}\b)\d")
_SHELF_MARK = r"(?:[A-Z]{1,5}[ /.-]?\d+(?:[/.:-]\w|,)|\d+ ?[A-Z]{1,3} ?\d|[A-Z]{1,4}/?\d)"
_REPOSITORY = re.compile(
    rf"(?:(?<!\w){_LISTS['repositories']}|[a-z]{_LISTS['repository_suffixes']})(?!\w)"
    rf"(?P<mark>[^;\d]{{0,50}}?[ ,:(]{_SHELF_MARK})?"
)
_DATED = re.compile(rf"[(,] ?{YEAR}")
_INTERVIEW = re.compile(rf"(?<!\w){word(WORDS['sources']['interviews'])}")
_PUBLISHED = re.compile(rf"[,.] {CONTAINED}:|: [^():]{{3,50}}, {YEAR}\)|\({YEAR}\)[:,] ?\d")
_SENTENCE_END = re.compile(
    r"\.(?:(?<=[\d)\]\0].)|(?<=[^\W\d]{5}.)|(?<=[A-Z]{2}.)|(?<=[a-z][A-Z].))"  # no abbreviation
    rf" (?=[{UPPER}][a-z]* [^\d])"
)
_RUNS_ON = re.compile(r"[,:] (?:\0|[a-z]+ [a-z]{2,} [a-z])| \([a-z]+ing |(?: [a-zäöü]+){4}")


def address(place: Place) -> Citation | None:
    found = ADDRESS.match(place.text, place.start)
    return _citation(place, found.end(), "url") if found else None


def source(place: Place) -> Citation | None:
    mask, start = place.mask, place.start
    if place.lead < Lead.CLAUSE and not _DIGIT.search(mask, start, start + LONGEST_SOURCE // 2):
        return None
    found = _legal(mask, start) or (place.lead is Lead.CLAUSE and _unpublished(mask, start))
    if not found:
        return None
    kind, end = found
    back = BACK.search(mask, start, end)
    if back and (entry := short.named_in(short.in_note(place, back), mask[start : back.start()])):
        return short.pointer(place, back.start(), "note number", entry)
    return _citation(place, end, kind)


def code(place: Place) -> Citation | None:
    """ "N.D. Cent. Code § 4", which the labeller can take for initials, a surname and a title."""
    return source(place) if _CODE.match(place.mask, place.start) else None


def case(place: Place, span: Span) -> Citation | None:
    """A case's name, which the labeller can take for an author or a title. Its reporter tells."""
    described = span.first("title", "container") and not span.first("back")
    if not (described and _REPORTED.search(place.mask, span.start, span.end)):
        return None
    found = _LEGAL["case"].match(place.mask, place.start, place.start + LONGEST_SOURCE)
    return source(place) if found else None


def labelled(place: Place, span: Span) -> Citation | None:
    """What only the labeller knows for a source: a pleading, a newspaper's issue, a film."""
    part = span.parts[0]
    if part.label != "source" or part.chance < SURE or place.lead < Lead.CLAUSE:
        return None
    if not _DIGIT.search(part.text) or ";" in place.mask[place.start]:
        return None
    return _citation(place, part.end, "case" if _VERSUS.search(part.text) else "other")


def _citation(place: Place, end: int, kind: Kind) -> Citation:
    """The source has no author and no year, so that it can never pass for a publication."""
    printed = place.text[place.start : end].strip(" .,;<>")
    pin = _PIN.search(printed) if kind in ("case", "archive") else None
    title = printed[: pin.start()] if pin else printed
    work = Work(title=title, kind=kind, url=title if kind == "url" else None)
    return Citation(place.start, end, kind, pin[0].strip(" ,") if pin else None, work=work)


def _legal(mask: str, start: int) -> tuple[Kind, int] | None:
    """The kind and the end of a case or statute that starts here."""
    for kind, pattern in _LEGAL.items():
        if found := pattern.match(mask, start, start + LONGEST_SOURCE):
            end = _sentence_end(mask, found.end(), clause_end(mask, start))
            prose = _RUNS_ON.search(mask, found.end(), end)
            return kind, prose.start() if prose else end
    return None


def _unpublished(mask: str, start: int) -> tuple[Kind, int] | None:
    """The same for a clause that names an archive's shelf or an interview anywhere in it."""
    end = _sentence_end(mask, start, clause_end(mask, start))
    clause = mask[start:end]
    if prose_words(clause) or _PUBLISHED.search(clause):
        return None
    repositories = list(_REPOSITORY.finditer(clause))
    shelves = len(_SHELF.findall(clause))
    if any(found["mark"] for found in repositories) or shelves + bool(repositories) > 1:
        return "archive", end
    if shelves and not _DATED.search(clause):
        return "archive", end
    interview = _INTERVIEW.search(clause)
    if interview and interview.start() < 50 and "\0" not in clause:
        return "interview", end
    return None


def _sentence_end(mask: str, start: int, limit: int) -> int:
    limit = min(limit, start + LONGEST_SOURCE)
    found = _SENTENCE_END.search(mask, start, limit)
    return found.start() if found else limit
