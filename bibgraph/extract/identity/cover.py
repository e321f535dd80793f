"""Cover sheets and loan slips, read as labelled fields; and a page's suggested citation."""

import re
from dataclasses import replace

from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.smallcaps import capitalised
from bibgraph.extract.identity.words import finder, is_rubric, is_stamp, pattern
from bibgraph.extract.labeller import parse_reference
from bibgraph.lexicon import any_of, fold, table
from bibgraph.model import Name, Work
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.works.identifiers import find_doi
from bibgraph.works.names import OTHERS, parse_names
from bibgraph.works.years import ANY_YEAR, without_false_years

CITATION_LINES = 5
LINE_STEP = 2.0  # in type sizes; lines further apart do not continue one another
COVER_LENGTH = 3500  # characters
FIELD_LINES = 3
NAME_REACH, STAMP_REACH = 40, 60  # characters from the start of a citation
TITLE_OPENING = 16  # letters by which a title is recognised in a citation

_LABELS = table("identity")["labels"]
_LABEL = re.compile(
    "(?i)(?:"
    + "|".join(f"(?P<{field}>{any_of(labels)})" for field, labels in _LABELS.items())
    + r") ?: ?"
)
_has_cover_mark = finder("cover_marks")
_says_cite_as = finder("cite_as")
_CITE_AS = re.compile(rf"\b{pattern('cite_as')}(?:(?<!:)[a-zA-Z /]{{1,45}}:)?\W*")
_STYLES = [re.compile(rf"{style}\b.{{0,16}}$") for style in table("identity")["citation_styles"]]
_SOURCE = re.compile(
    r"(?P<container>.+?) ?,(?: [^,]*Series,)?(?: (?:Vol|Bd|T)\. (?P<volume>\d+))?"
    r"(?:,? (?:No|H)\. (?P<issue>[\d/]+))?(?:.*pp\. (?P<pages>\d+-\d+))?"
)
_REVIEW_BY = re.compile(pattern("reviewed_by"))
_DATED_NAMES = re.compile(r"\(?\d{4}[a-z]?\)?\W*$")


def is_cover(lines: list[Line]) -> bool:
    """Whether a repository, a database or a library put the page before the document."""
    text = " ".join(line.text for line in lines)
    if lines and all(line.zone == "furniture" for line in lines) and len(lines) > 3:
        return True
    return len(text) < COVER_LENGTH and _has_cover_mark(text)


def _continues(line: Line, following: Line) -> bool:
    return 0 < following.baseline - line.baseline < LINE_STEP * following.size


def _fields(lines: list[Line]) -> dict[str, str]:
    """The first value of each label. JSTOR gives the title none, and sets it above the author."""
    fields: dict[str, str] = {}
    labelled = [(n, found) for n, line in enumerate(lines) if (found := _LABEL.match(line.text))]
    for (n, label), (stop, _) in zip(labelled, [*labelled[1:], (len(lines), None)], strict=False):
        end = n + 1
        while end < min(stop, n + FIELD_LINES) and _continues(lines[end - 1], lines[end]):
            end += 1
        fields.setdefault(label.lastgroup or "", Flow(lines[n:end]).text[label.end() :].strip())
    if labelled and labelled[0][1].lastgroup in ("author", "source", "reviewed"):
        start = end = labelled[0][0]
        while (
            start
            and _continues(lines[start - 1], lines[start])
            and abs(lines[start - 1].size - lines[end].size) < 1
        ):
            start -= 1
        fields.setdefault("title", Flow(lines[start:end]).text)
    return fields


def _names(text: str) -> tuple[Name, ...]:
    return parse_names(capitalised(text) if text.islower() else text)


def _year(*texts: str) -> int | None:
    """The first text's year. One in brackets goes first: a journal's name may hold others."""
    for text in map(without_false_years, texts):
        dates = re.findall(r"\(([^()]*)\)(?=, pp?\.|\W*$)", text)
        if years := ANY_YEAR.findall(" ".join(dates[-1:])) or ANY_YEAR.findall(text):
            return int(years[0])
    return None


def labelled_fields(lines: list[Line]) -> Claim | None:
    """What a cover sheet's "Author(s):", "Source:" and "Book Title:" say."""
    fields = _fields(lines)
    get = fields.get
    if len(fields.keys() - {"other"}) < 2 or not fields.keys() & {
        "author",
        "book",
        "source",
        "reviewer",
    }:
        return None
    year = _year(get("year", ""), get("source", ""), get("publisher", ""))
    if not (year and "other" in fields) and fields.keys().isdisjoint(
        ("author", "book", "reviewer")
    ):
        return None
    title = get("title") or None
    work = Work(_names(get("reviewer") or get("author", "")), year, title)
    if "reviewer" in fields:
        work = replace(work, title=f"Review of {get('reviewed') or title}")
    if "book" not in fields:
        source = _SOURCE.match(get("source", ""))
        found = source.groupdict() if source else {"container": get("journal") or None}
        return Claim("cover", replace(work, **found))
    authors, editors = _names(get("book_author", "")), _names(get("editor", ""))
    book_title = ": ".join(filter(None, (get("book"), get("subtitle"))))
    book = Work(authors or editors, year, book_title, edited=bool(editors) and not authors)
    if not title or (is_rubric(title) and fold(title) in ("frontmatter", "tableofcontents")):
        return Claim("cover", book)
    return Claim("cover", replace(work, authors=work.authors or authors), book)


def _paragraph(lines: list[Line], start: int) -> str:
    run = lines[start : start + 1]
    for following in lines[start + 1 : start + CITATION_LINES]:
        # A label on a line of its own may stand well above its citation.
        if not _continues(run[-1], following) and not (
            len(run) == 1 and _CITE_AS.fullmatch(run[0].text)
        ):
            break
        run.append(following)
    return Flow(run).text


def suggested_citation(lines: list[Line], heading: Heading | None) -> Claim | None:
    """The reference that the page gives to the document itself."""
    family = fold(heading.authors[0].family) if heading and heading.authors else ""
    title = heading.title if heading else ""
    for style in _STYLES:  # HeinOnline gives it in many styles
        for n, line in enumerate(lines[:-1]):
            if style.match(line.text) and (work := _cited(_paragraph(lines, n + 1), title)):
                return Claim("citation", work)
    for n, line in enumerate(lines):
        lead = _CITE_AS.search(line.text) if _says_cite_as(line.text) else None
        by_name = family and len(line.text) > NAME_REACH and family in fold(line.text[:NAME_REACH])
        if not (lead or by_name) or (heading and line in heading.lines):
            continue
        text = _paragraph(lines, n)[lead.end() if lead else 0 :]
        titled = fold(title)[:TITLE_OPENING] in fold(text)
        if not (titled or (lead and n and is_cover(lines))) or is_stamp(text[:STAMP_REACH]):
            continue
        work = _cited(text, title)
        if work and (
            lead or (fold(work.authors[0].family) == family and _opens(work.title, title))
        ):
            return Claim("citation", work)
    return None


def _opens(cited: str | None, title: str) -> bool:
    return fold(title)[:TITLE_OPENING] in fold(cited or "")


def _cited(text: str, title: str) -> Work | None:
    """A citation's fields. Where the title is known, the names are what stands before it."""
    work = parse_reference(text)
    opening = r"\W+".join(re.findall(r"\w+", title)[:4])
    found = re.search(opening, text, re.I) if opening else None
    if found and found.start():
        names = _DATED_NAMES.sub("", text[: found.start()]).rstrip(" ,:\"“‘'«")
        work = replace(work, authors=parse_names(names), et_al=OTHERS.search(names) is not None)
        if not _opens(work.title, title):
            work = replace(work, title=title)
    work = replace(work, year=work.year or _year(text), doi=work.doi or find_doi(text))
    return work if work.authors and work.year and work.title else None


def cover_year(lines: list[Line], heading: Heading | None) -> Claim:
    """The first year on a cover sheet without labels that dates neither the copy nor a title."""
    own = heading.lines if heading else []
    texts = (line.text for line in lines if line not in own and not is_stamp(line.text))
    return Claim("cover layout", Work(year=_year(*texts)))
