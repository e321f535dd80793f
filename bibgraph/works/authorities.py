"""Reads a citation of a case or a statute: its name, and the numbers that identify it."""

import re
from dataclasses import dataclass

from bibgraph.lexicon import any_of, fold, table
from bibgraph.works.person import UPPER
from bibgraph.works.years import YEAR_DIGITS

LONGEST_NAME = 120  # characters

_LISTS = {name: any_of(phrases) for name, phrases in table("notes")["sources"].items()}
_SIGNALS = re.compile(rf"^(?:(?i:{any_of(table('notes')['lead']['signals'])}|in(?! re))[,:]? )+")
NAME_WORD = rf"(?:[{UPPER}(][^\s,;]*|of|the|for|and|on|de|&|ex rel\.)"
PARTY = rf"[{UPPER}][^\s,;]*(?:,? {NAME_WORD}){{0,9}}"
_VERSUS = re.compile(r" (?:vs?\.?|c\.) (?!\d\d?\.)")
_NAMED_IN_PROSE = re.compile(rf"{PARTY} v\.? [{UPPER}][^\s,;]*(?: {NAME_WORD}){{0,9}}")
_FIRST_PARTY = re.compile(rf"[{UPPER}][^\s,;]*(?: {NAME_WORD}){{0,5}} v\. (?:{NAME_WORD} ){{0,5}}$")
_PLEADING = re.compile(rf"\b{_LISTS['pleadings']}\b")

_MONTH = f"(?i:{any_of(table('fields')['cues']['month'])})"
_SERIES = r"(?: ?\d(?:d|nd|rd|th))?"
_KNOWN_REPORTER = _LISTS["reporters"].replace(r"\.", r"\. ?") + _SERIES
_NOMINATE = r"(?: ?\(\d+ [A-Z][\w.]*\))?"  # "5 U.S. (1 Cranch) 137"
# With no parties before it, only a known reporter tells a case from a journal.
REPORTED = rf"\d{{1,4}} {_KNOWN_REPORTER}{_NOMINATE} ?(?:at )?\d"
_REPORTS = [
    # "467 U.S. 837", "533 U.S. at 221", "175 CLR 1"
    rf"(?<![\w/.:-])(?P<series>(?!{YEAR_DIGITS})\d{{1,4}} (?!{_MONTH} )"
    rf"(?:[A-Z][A-Za-z’']*\.? ?){{1,4}}?{_SERIES}){_NOMINATE}"
    r" (?P<at>at )?(?P<page>\d{1,5})(?![\d/]|d\b|th\b)",
    # "[1932] AC 562", "[2002] 1 WLR 12", "2015 SCC 5"
    rf"(?P<series>(?:\[{YEAR_DIGITS}\]|{YEAR_DIGITS}(?= [A-Z]{{2}})) (?:\d )?"
    r"(?:[A-Z][A-Za-z.]* ){1,3})(?:I-)?(?P<page>\d+)",
    # "BVerfGE 7, 198"
    r"(?P<series>\b(?:B|R)[A-Za-z]+(?:E|Z|St) \d{1,3}(?: I+)?),? (?P<page>\d+)",
]
_REPORT_FORMS = [re.compile(form) for form in _REPORTS]
_DOCKET = re.compile(
    r"ECLI:[\w:.]+\w|\b[CTF][-‑–] ?\d+/\d\d\b"
    r"|\b(?:\d{1,2}|[IVX]+) [A-Z][A-Za-z]{0,3}(?: ?[A-Z])? \d+/\d\d[a-z]?\b"
    r"|(?:(?<=[Nn]o\. )|(?<=[Nn]o )|(?<=Case )|(?<=Rs\. ))\d[\w:]*[-/][\w-]*\w"
)
_COURT = re.compile(rf"{_LISTS['courts']}(?!\w)")
_DECIDED = re.compile(rf"\(([^()]{{0,40}}?) ?({YEAR_DIGITS})\)")
_YEAR = re.compile(rf"(?<![\w/-])({YEAR_DIGITS})(?![\w/-])")
_PIN = re.compile(r"[,:]? (?:at )?(\d+)(?![\d/]| [A-Z][\w.]* ?\d)")
_AFTER_NAME = re.compile(
    r"(?:[ ,(–-]|\b(?:App|[Nn]o)\b\.?)+$| ?\([^()]*\)$|[ ,]+\(?\d{4}\)?$|, \d.*__.*"
)

_ACT = re.compile(
    rf"(?P<name>.{{3,{LONGEST_NAME}}}? {_LISTS['law_endings']}(?: \([^()]{{1,30}}\))?"
    rf",? (?:of )?(?P<year>{YEAR_DIGITS}))"
)
_PUBLIC_LAW = re.compile(r"Pub\. ?L\. (?:No\. )?(\d+)[-–](\d+)")
_CONSTITUTION = re.compile(r".{0,20}?(?i:const\.,? (?:art|amend)\.) [IVXL\d]+\b")
_FEDERAL_CODE = re.compile(
    rf"(?<!\w)(?P<code>\d+ {_LISTS['codes']}) ?(?:§+ ?)?(?P<section>\d+[a-z]*(?:\.\d+|-\d\b)?)"
)
_CODE = re.compile(
    r"(?P<code>[^§()]{3,60}?),? §+ ?(?P<section>\d+[A-Za-z]*(?:[.:-](?:\d+[A-Za-z]*|[A-Z]\b))*)"
)
_ARTICLE = re.compile(
    rf"(?P<unit>{_LISTS['articles']}) ?(?P<section>\d+[a-z]?).{{0,40}}? (?:of the )?"
    rf"(?P<code>[{UPPER}]\w*[{UPPER}]\b(?: \d+/\d+)?"
    rf"|(?:[{UPPER}]\w+ ){{0,5}}{_LISTS['law_endings']})"
)
_NUMBERED = re.compile(rf"{_LISTS['law_openings']}[^\d]{{0,16}}\d+(?:[/-]\d+)?")


@dataclass(frozen=True, slots=True)
class Report:
    """A place in a law report."""

    series: str  # the volume and the reporter, folded
    page: int
    printed: str

    @property
    def reporter(self) -> str:
        return self.series.lstrip("0123456789")


@dataclass(frozen=True, slots=True)
class Authority:
    name: str  # may be empty
    year: int | None = None
    court: str = ""  # folded; empty for a country's highest
    reports: tuple[Report, ...] = ()  # where it begins, in each series that is cited
    numbers: tuple[str, ...] = ()  # whatever else identifies it, such as a docket number
    short: Report | None = None  # of a short form, the page cited
    pin: str | None = None

    @property
    def parties(self) -> list[str]:
        return _VERSUS.split(self.name, maxsplit=1)


def read_case(printed: str) -> Authority | None:
    """None for a pleading, and for words that identify no decision."""
    text = _SIGNALS.sub("", printed)
    reports = sorted(
        (found for form in _REPORT_FORMS for found in form.finditer(text)), key=re.Match.start
    )
    docket, decided = _DOCKET.search(text), _DECIDED.search(text)
    if docket:  # "9 ObA 143/95" also looks like a report
        reports = [found for found in reports if not docket.start() <= found.start() < docket.end()]
    first = min((found.start() for found in (*reports[:1], docket, decided) if found), default=None)
    name = _AFTER_NAME.sub("", _AFTER_NAME.sub("", text[:first]))
    if first is None or len(name) > LONGEST_NAME or _PLEADING.search(name):
        return None
    if reports and reports[0].groupdict().get("at"):
        return Authority(name, short=_report(reports[0]), pin=reports[0]["page"])
    # What follows the year is the case's later history, or another case.
    end = decided.start() if decided and reports and reports[0].start() < decided.start() else None
    own = [found for found in reports if found.start() < (end or 0)] or reports[:1]
    numbers = (docket[0],) if docket and docket.start() < (end or len(text)) else ()
    if not (own or numbers or _VERSUS.search(name)):
        return None
    if numbers and not _VERSUS.search(name) and (court := _COURT.match(text)):
        name = name if court[0] in ("In re", "Re") else f"{court[0]} {numbers[0]}"
    dated = decided[2] if end and decided else next(iter(_YEAR.findall(_without(text, own))), None)
    pin = _PIN.match(text, own[0].end()) if own else None
    return Authority(
        name,
        int(dated) if dated else None,
        fold(decided[1]) if end and decided else "",
        tuple(map(_report, own)),
        # An American docket number is the whole lawsuit's, and is used again in other courts.
        () if own and _VERSUS.search(name) and "/" not in "".join(numbers) else numbers,
        pin=pin[1] if pin else None,
    )


def _report(found: re.Match[str]) -> Report:
    return Report(fold(found["series"]), int(found["page"]), found[0])


def _without(text: str, reports: list[re.Match[str]]) -> str:
    """The text less the pages of its reports, which may look like years."""
    for found in reports:
        end = pin.end() if (pin := _PIN.match(text, found.end())) else found.end()
        text = text[: found.start("page")] + " " * (end - found.start("page")) + text[end:]
    return text


def with_first_party(printed: str, note: str) -> str:
    """In the middle of a sentence, a citation may have been found only from its "v." on."""
    at = max(note.find(printed), 0)
    found = _FIRST_PARTY.search(note, max(at - LONGEST_NAME, 0), at)
    return found[0] + printed if found and not _VERSUS.search(printed) else printed


def case_named_in(sentence: str) -> str:
    """The parties, if the sentence names one case. Its note then gives only the report."""
    found = _NAMED_IN_PROSE.findall(sentence.rstrip(". "))
    if len(found) != 1 or len(_VERSUS.findall(found[0])) > 1:
        return ""
    first, second = _VERSUS.split(found[0])
    first = _SIGNALS.sub("", first.rpartition(", ")[2])
    second = re.sub(r"(?: [a-z]+| \(.*)+$|(?<=[a-z]{4})\..*|\W*[⁰¹²³⁴-⁹].*", "", second)
    return f"{first} v. {second}"


def read_statute(printed: str) -> Authority | None:
    """An act is one authority, and so is each section of a code."""
    text = _SIGNALS.sub("", printed)
    law, act = _PUBLIC_LAW.search(text), _ACT.match(text)
    numbers: tuple[str, ...] = (f"Pub. L. No. {law[1]}-{law[2]}",) if law else ()
    if act and "§" not in act["name"] and not _ARTICLE.match(text):
        name = act["name"].removeprefix("The ")
        return Authority(name, int(act["year"]), numbers=(*numbers, _plain(name)))
    code = _FEDERAL_CODE.search(text.partition(" (")[0]) or _CODE.match(text)
    if law and not (code and code.start("section") < law.start()):
        return Authority(text[: law.start()].strip(" ,") or numbers[0], numbers=numbers)
    if found := _CONSTITUTION.match(text) or _NUMBERED.match(text):
        name = found[0]
    elif found := _ARTICLE.match(text):
        name = f"{'§' if '§' in found['unit'] else 'Art.'} {found['section']} {found['code']}"
    elif code:
        sign = "" if code["code"].endswith(" Stat.") and code["code"][0].isdigit() else "§ "
        name = f"{code['code']} {sign}{code['section']}"
    else:
        name = re.split(r" \(|, (?=\D)", text)[0][:LONGEST_NAME]
        if not re.search(r"\d", name):
            return None
    return Authority(name, numbers=(_plain(name),))


def _plain(name: str) -> str:
    """Without "of", "Ann." and punctuation, except between numbers."""
    words = re.findall(r"\d+|[^\W\d]+", name.casefold())
    return "".join(f"{w} " if w.isdecimal() else w for w in words if w not in ("of", "ann"))
