"""Cover sheets and loan slips, read as labelled fields; and a page's suggested citation."""

import re
from dataclasses import replace

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import Claim, same_heading
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.smallcaps import capitalised
from bibgraph.extract.identity.title import SAME_IN_A_SCAN, alike
from bibgraph.extract.identity.words import ORCID, finder, is_rubric, is_stamp, pattern
from bibgraph.extract.labeller import parse_reference
from bibgraph.lexicon import any_of, fold, table
from bibgraph.model import Name, Work
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.works.identifiers import find_doi
from bibgraph.works.names import OTHERS, parse_names
from bibgraph.works.vocabulary import is_given
from bibgraph.works.years import ANY_YEAR, without_false_years

CITATION_LINES = 5
LINE_STEP = 2.0  # in type sizes; lines further apart do not continue one another
COVER_LENGTH = 3500  # characters
FIELD_LINES = 3
NOTICE_LINES = 4  # at the top of the page, among which a notice says what it is
NAME_REACH, STAMP_REACH = 40, 60  # characters from the start of a citation
SHORTEST_TITLE = 8  # letters
TITLE_OPENING = 16  # letters by which a title is recognised in a citation

_LABELS = table("identity")["labels"]
_LABEL = re.compile(
    "(?i)(?:"
    + "|".join(f"(?P<{field}>{any_of(labels)})" for field, labels in _LABELS.items())
    + r")(?: ?: ?|$)"
)
_has_cover_mark = finder("cover_marks")
_has_notice = finder("notices")
_says_cite_as = finder("cite_as")
_CITE_AS = re.compile(rf"\b{pattern('cite_as')}(?:(?<!:)[a-zA-Z /]{{1,45}}:)?\W*")
_STYLES = [
    re.compile(rf"{style}(?: \d.{{0,16}})?\W*$") for style in table("identity")["citation_styles"]
]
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


def is_notice(lines: list[Line]) -> bool:
    """Whether the page only warns of copyright, or says who scanned the document."""
    top = " ".join(line.text for line in lines[:NOTICE_LINES])
    return _has_notice(top) and not any(_LABEL.match(line.text) for line in lines)


def _continues(line: Line, following: Line) -> bool:
    return 0 < following.baseline - line.baseline < LINE_STEP * following.size


def _fields(lines: list[Line]) -> dict[str, str]:
    """The first value of each label. JSTOR gives the title none, and sets it above the author."""
    fields: dict[str, str] = {}
    labelled = [
        (n, found)
        for n, line in enumerate(lines)
        # Without a colon, a label is bold and stands over its value.
        if (found := _LABEL.match(line.text)) and (":" in found[0] or line.bold)
    ]
    for (n, label), (stop, _) in zip(labelled, [*labelled[1:], (len(lines), None)], strict=False):
        end = n + 1
        while end < min(stop, n + FIELD_LINES) and _continues(lines[end - 1], lines[end]):
            end += 1
        value = lines[n + 1 : end] if label.end() == len(lines[n].text) else []
        if label.lastgroup == "author" and value:  # one name a line
            fields.setdefault("author", "; ".join(line.text for line in value))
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
        printed = _printed_title(text, lines[:n]) if lead else None
        printed = title if same_heading(printed, title) else printed
        if printed and (work := _cited(text, printed)):
            return Claim(
                "confirmed citation", _in_printed_order(replace(work, title=printed), lines[:n])
            )
        titled = fold(title)[:TITLE_OPENING] in fold(text)
        if not (titled or (lead and n and is_cover(lines))) or is_stamp(text[:STAMP_REACH]):
            continue
        work = _cited(text, title)
        if work and (
            lead or (fold(work.authors[0].family) == family and _opens(work.title, title))
        ):
            return Claim("citation", work)
    return None


def _printed_title(citation: str, above: list[Line]) -> str | None:
    """Of the lines above that the citation repeats, those that follow its names and year."""
    cited, found = fold(citation), []
    for start, first in enumerate(above):
        end = start
        while end < len(above) and alike(first, above[end], SAME_IN_A_SCAN):
            if fold(Flow(above[start : end + 1]).text) not in cited:
                break
            end += 1
        title = Flow(above[start:end]).text
        place = cited.find(fold(title))
        if place > 0 and len(fold(title)) >= SHORTEST_TITLE and not _names_people(title):
            found.append((place, -len(title), title))
    return min(found)[2] if found else None


def _names_people(text: str) -> bool:
    byline = read_byline(text, Clues())
    return bool(byline and byline.sure)


def _in_printed_order(work: Work, above: list[Line]) -> Work:
    """Some citations put the surname first with no comma: "Okafor Marta"."""
    printed = fold(" ".join(line.text for line in above))
    return replace(
        work,
        authors=tuple(
            replace(name, family=name.given, given=name.family)
            if is_given(name.family)
            and fold(name.family + name.given) in printed
            and len(name.given) > 2
            and fold(name.given + name.family) not in printed
            else name
            for name in work.authors
        ),
    )


def _opens(cited: str | None, title: str) -> bool:
    return fold(title)[:TITLE_OPENING] in fold(cited or "")


def _cited(text: str, title: str) -> Work | None:
    """A citation's fields. Where the title is known, the names are what stands before it."""
    text = ORCID.sub("", text)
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


def closing_citation(lines: list[Line], heading: Heading | None) -> Claim | None:
    """The suggested citation that some journals print under the last line."""
    leads = (n for n, line in enumerate(lines) if _says_cite_as(line.text))
    start = next(leads, None) if heading else None
    return None if start is None else suggested_citation(lines[start:], heading)


def muse_chapter(lines: list[Line], heading: Heading | None) -> Claim | None:
    """Project MUSE cites a chapter's book, with each field on a line of its own."""
    ends = (n for n, line in enumerate(lines) if line.text.startswith("Project MUSE"))
    end = next(ends, 0)
    starts = (n for n in range(end - 3, -1, -1) if lines[n].text.startswith("Published by"))
    start = next(starts, None)
    if start is None or end - start < 4:
        return None
    names, *title, imprint = lines[start + 1 : end]
    authors = parse_names(names.text.rstrip("."))
    own = heading.authors if heading and heading.lines[-1] in lines[:start] else ()
    edited = bool(own and authors) and own[0].family != authors[0].family
    book = Work(authors, _year(imprint.text), Flow(title).text.rstrip("."), edited=edited)
    chapter = heading.title if heading else None
    return Claim("cover", Work(own or authors, book.year, chapter), book) if book.year else None


def cover_year(lines: list[Line], heading: Heading | None) -> Claim:
    """The first year on a cover sheet without labels that dates neither the copy nor a title."""
    own = heading.lines if heading else []
    texts = (line.text for line in lines if line not in own and not is_stamp(line.text))
    return Claim("cover layout", Work(year=_year(*texts)))
