"""Divides an edited volume, or a journal's issue, into chapters with authors of their own."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import same_heading
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.credits import may_credit
from bibgraph.extract.identity.front import Front, heading_of, is_contents, page_lines
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.title import LARGE, RAISED
from bibgraph.extract.identity.words import CHAPTER, is_prose
from bibgraph.lexicon import fold, table
from bibgraph.read.document import Document, Line, Page
from bibgraph.works.titles import LIST_HEADINGS, NOTE_HEADINGS

OPENING_LINES = 4  # of a page, among which a chapter's title stands
HEAD_LINES = 16  # among which its byline does
CONTENTS_PAGES = 16  # among which the table of contents stands
SIZE_TOLERANCE = 0.1  # of the usual size of the chapters' titles
FEWEST_PROSE_LINES = 3  # on a chapter's first page
LONGEST_HEADING = 40  # characters, of the back matter's

_CONTENTS = frozenset(map(fold, table("identity")["contents"]))
_BACK_MATTER = frozenset(map(fold, table("identity")["back_matter"]))


@dataclass(frozen=True, slots=True)
class Chapter:
    heading: Heading
    document: Document  # with its share of the notes and the bibliography at the volume's end
    length: int  # in pages
    printed_pages: str | None
    shared_from: int | None  # the page on which the bibliography of all the chapters begins


@dataclass(frozen=True, slots=True)
class Volume:
    rest: Document  # front and back matter
    chapters: list[Chapter]
    missing: tuple[str, ...] = ()  # authors in the contents whose chapters were not found


def split_volume(document: Document, front: Front) -> Volume | None:
    edited = bool(front.heading and front.heading.edited)
    opening = front.text[:CONTENTS_PAGES]
    contents = [page for page in opening if is_contents(page.lines) or _opens_with(page, _CONTENTS)]
    if not edited and not contents:
        return None
    listed = fold(" ".join(line.text for page in contents for line in page.lines))
    title_page = front.heading.lines[0].page if edited and front.heading else 0
    after = max(title_page, contents[0].number if contents else 0)
    pages = [page for page in front.text if page.number > after and page not in contents]
    starts = _starts(pages, document, front.clues, listed, edited)
    bylines = {fold(heading.authors[0].family) for heading in starts.values()}
    if len(bylines) < (2 if edited else 3):
        return None
    missing = _missing(contents, [*starts.values(), *filter(None, [front.heading])], front.clues)
    return replace(_divided(document, starts), missing=missing)


def _missing(contents: list[Page], headings: list[Heading], clues: Clues) -> tuple[str, ...]:
    found = fold(" ".join(line.text for heading in headings for line in heading.lines))
    found += fold(" ".join(heading.title for heading in headings))
    texts = (line.text for page in contents for line in page.lines if line.zone == "body")
    bylines = (read_byline(text, clues) for text in texts if not is_prose(text))
    firsts = (byline.names[0].family for byline in bylines if byline and byline.sure)
    return tuple(name for name in firsts if fold(name) not in found)


def _opening(page: Page) -> list[Line]:
    return [line for line in page.lines[: 2 * OPENING_LINES] if line.baseline < page.height / 2]


def _opens_with(page: Page, headings: frozenset[str]) -> Line | None:
    lines = (line for line in _opening(page)[:2] if len(line.text) < LONGEST_HEADING)
    printed = (line for line in lines if line.zone != "furniture" or not page.label)
    return next((line for line in printed if fold(line.text) in headings), None)


def _head(page: Page, document: Document, clues: Clues) -> list[Line]:
    """The first lines of a page that opens with large or bold type; else none."""
    prose = 0
    for line in _opening(page):
        running_head = line.zone == "furniture" and line.size < LARGE * clues.body_size
        if not running_head and (line.size > RAISED * clues.body_size or line.bold):
            return page_lines(page, document)[:HEAD_LINES]
        prose += line.zone != "furniture" and is_prose(line.text)
        if prose > FEWEST_PROSE_LINES:
            break
    return []


def _starts(
    pages: list[Page], document: Document, clues: Clues, listed: str, edited: bool
) -> dict[int, Heading]:
    """The pages that open with a title and a byline, set as most such pages are."""
    found, sizes = {}, {}
    clues = replace(clues, title="", running=listed)
    for page in pages:
        lines = _head(page, document, clues)
        heading = heading_of(lines, clues) if may_credit(lines, "" if edited else listed) else None
        if not heading or not heading.authors or heading.edited:
            continue
        top = min(line.baseline for line in heading.lines)
        prose = [
            line.baseline > top
            for line in page.lines
            if line.zone != "furniture" and is_prose(line.text) and line not in heading.lines
        ]
        in_contents = fold(heading.authors[0].family) in listed
        credible = in_contents or (edited and heading.sure)
        if credible and prose.count(False) < 2 and len(prose) >= FEWEST_PROSE_LINES:
            found[page.number] = heading
            # The heading's lines may be those of a subtitle.
            titles = (o for o in lines if len(o.text) > 3 and fold(o.text) in fold(heading.title))
            sizes[page.number] = round(max(o.size for o in (heading.lines[0], *titles)))
    counts = Counter(sizes.values())
    usual = max(counts, key=lambda size: (counts[size], size), default=0)
    return {n: h for n, h in found.items() if abs(sizes[n] - usual) <= SIZE_TOLERANCE * usual}


def _divided(document: Document, starts: dict[int, Heading]) -> Volume:
    pages = document.pages
    firsts = [n for n, page in enumerate(pages) if page.number in starts]
    headings = list(starts.values())
    runs = [pages[a:b] for a, b in pairwise(firsts)]
    # A heading that the other chapters have too opens the last one's own notes or references.
    own = {
        fold(o.text)
        for run in runs
        for page in run
        for o in page.lines
        if len(o.text) < LONGEST_HEADING
    }
    sections = {
        n: fold(line.text)
        for n in range(firsts[-1] + 1, len(pages))
        if (line := _opens_with(pages[n], (LIST_HEADINGS | NOTE_HEADINGS) - own | _BACK_MATTER))
    }
    ends = [*sections, len(pages)]
    runs.append(pages[firsts[-1] : ends[0]])
    back = [(sections[a], pages[a:b]) for a, b in pairwise(ends)]
    notes = [page for name, run in back if name in NOTE_HEADINGS for page in run]
    bibliography = [page for name, run in back if name in LIST_HEADINGS for page in run]
    shares = _shares(notes, headings)
    chapters = [
        Chapter(
            heading,
            replace(
                document,
                pages=[*run, *_copied(share), *_copied(bibliography)],
                metadata={},
                warnings=[],
            ),
            len(run),
            _printed_pages(run),
            bibliography[0].number if bibliography else None,
        )
        for heading, run, share in zip(headings, runs, shares, strict=True)
    ]
    kept = [*bibliography, *([] if any(shares) else notes)]
    rest = [*pages[: firsts[0]], *sorted(kept, key=lambda page: page.number)]
    return Volume(replace(document, pages=rest), chapters)


def _copied(pages: list[Page]) -> list[Page]:
    return [replace(page, lines=[replace(line) for line in page.lines]) for page in pages]


def _shares(notes: list[Page], headings: list[Heading]) -> list[list[Page]]:
    """Each chapter's part of the notes at the volume's end, where subheadings divide them."""
    lines = [line for page in notes for line in page.lines if line.zone != "furniture"]
    owners: dict[Line, int] = {}
    owner = -1
    for line in lines[1:]:
        chapter = CHAPTER.match(line.text)
        text = line.text[chapter.end() :] if chapter else line.text.lstrip("0123456789. ")
        later = range(owner + 1, len(headings))
        titled = (n for n in later if len(text) > 5 and same_heading(text, headings[n].title))
        if (found := next(titled, None)) is not None:
            owner = found
        elif chapter and not text and line.text[0].isalpha() and later:
            owner += 1
        else:
            owners[line] = owner
    shares = []
    for n in range(len(headings)):
        cut = (replace(page, lines=[o for o in page.lines if owners.get(o) == n]) for page in notes)
        share = [page for page in cut if page.lines]
        if share:  # under the heading of all the notes
            first = share[0].lines[0]
            share[0].lines.insert(
                0, replace(lines[0], page=first.page, baseline=first.baseline - 2 * first.size)
            )
        shares.append(share)
    return shares


def _printed_pages(run: list[Page]) -> str | None:
    offsets = (
        int(page.label) - page.number for page in run if page.label and page.label.isdecimal()
    )
    offset = next(offsets, None)
    last = max(page.number for page in run if page.lines)
    return None if offset is None else f"{run[0].number + offset}-{last + offset}"
