"""Corrects labels that make no sense together. The labeller sees only a token's surroundings."""

import re
from itertools import pairwise

from bibgraph.extract.labeller.segments import Segment
from bibgraph.works.names import parse_names
from bibgraph.works.person import UPPER, is_initials
from bibgraph.works.vocabulary import PLACE, is_ordinary, phrases, roles
from bibgraph.works.years import YEAR_DIGITS

IN = re.compile(rf"(?i:{phrases('labels', 'containers')})\s?:\s*|(?:[Ii]n|[Dd]ans)\s+")
LONGEST_BODY = 150  # characters in an organisation's name

# A closing quotation mark with a comma, the marks that cataloguers put after a title, "In:".
_TITLE_END = re.compile(
    r"^(?:«[^«»]+»,|“[^“”]+(?:”,|,”))(?=\s\w)|\.\s?[-–—](?=\s?[A-ZÄÖÜ])|\s//\s"
    r"|[.,?](?= [Ii]n: )|\s(?=\(=)"
)
_FIRST_SENTENCE = re.compile(r"[^\d:()]{5,200}?[^\W\d]{2}\. (?=\w)")
_SURNAME_FIRST = re.compile(rf"([{UPPER}][a-z]{{3,}}), (?=[{UPPER}])")  # "Plato, Republic"
_NAME_BEFORE = re.compile(r"\w+ \w+[a-z]{4}\. (?=\w+ [\w. ]+,$)")
_PUBLISHER_END = re.compile(
    rf"(?<=\.) (?:[A-Z]\w+[ -]){{1,3}}(?i:{phrases('cues', 'publisher')})[.,]$"
)
_INDEFINITE = re.compile(rf"(?=[A-Z])(?i:{phrases('labels', 'indefinite_articles')}) \w\w")
_OPENING_YEAR = re.compile(rf"\(?{YEAR_DIGITS}[a-z]?\)?[:.,] (?=\S)")
_SERIAL = re.compile(rf"\d|\b{phrases('cues', 'journal', 'meeting', 'report', 'school')}\b", re.I)


def _span(label: str, start: int, end: int, text: str) -> Segment:
    return Segment(label, start, end, text[start:end])


def _with_date(parts: list[Segment], text: str) -> list[Segment]:
    """A year between the authors and a colon or stop is the date, though titles can start so."""
    if [part.label for part in parts[:2]] != ["author", "title"]:
        return parts
    title = parts[1]
    year = _OPENING_YEAR.match(title.text)
    if not year or any(part.label == "date" for part in parts):
        return parts
    cut = title.start + year.end()
    date = _span("date", title.start, cut - 1, text)
    return [parts[0], date, _span("title", cut, title.end, text), *parts[2:]]


def _with_author(parts: list[Segment], text: str) -> list[Segment]:
    """Whatever stands before a year that a title follows is the author, however it reads."""
    labels = [part.label for part in parts]
    start = int(labels[:1] == ["other"])
    end = labels.index("date") if "date" in labels else 0
    before = labels[start:end]
    if not before or before == ["author"] or labels[end + 1 : end + 2] != ["title"]:
        return parts
    if "title" in before and "author" in before and not parts[end].text.startswith("("):
        return parts
    author = _span("author", parts[start].start, parts[end - 1].end, text)
    return parts if len(author.text) > LONGEST_BODY else [author, *parts[end:]]


def _without_sentence(parts: list[Segment], text: str) -> list[Segment]:
    """A name that ends the sentence before is no author: "… Judge Ward. Ines Varga, Salt"."""
    if not parts or parts[0].label != "author" or not (end := _NAME_BEFORE.match(parts[0].text)):
        return parts
    return [_span("author", parts[0].start + end.end(), parts[0].end, text), *parts[1:]]


def _with_people(parts: list[Segment], text: str) -> list[Segment]:
    """People whose names the labeller has never seen can pass for the start of a title."""
    if not parts or parts[0].label != "title" or any(part.label == "author" for part in parts):
        return parts
    title = parts[0]
    surname = _SURNAME_FIRST.match(title.text)
    if surname and not is_ordinary(surname[1]) and PLACE not in roles(surname[1]):
        return _with_byline(parts, surname.end(), text)
    opening = _FIRST_SENTENCE.match(title.text)
    names = parse_names(opening[0]) if opening else ()
    spelled = [word for name in names for word in (*name.given.split(), name.family)]
    plain = any(name.corporate or not name.given for name in names)
    if not opening or plain or not any(map(is_initials, spelled)):
        return parts
    if any(word.islower() or (len(word) > 2 and is_ordinary(word)) for word in spelled):
        return parts
    return _with_byline(parts, opening.end(), text)


def _with_byline(parts: list[Segment], length: int, text: str) -> list[Segment]:
    """So many characters of the title that opens the parts become its author."""
    title = parts[0]
    cut = title.start + length
    author = _span("author", title.start, cut - 1, text)
    return [author, _span("title", cut, title.end, text), *parts[1:]]


def _with_title(parts: list[Segment], text: str) -> list[Segment]:
    """With no title, volume or pages, what was labelled as the container is the title."""
    for n, (title, after) in enumerate(pairwise(parts)):
        if title.label == "title" and title.text == "In":  # "In Defence of Reason"
            return [*parts[:n], _span("title", title.start, after.end, text), *parts[n + 2 :]]
    labels = {part.label for part in parts}
    if "title" in labels or not labels.isdisjoint(("volume", "pages")):
        return parts
    return [
        part._replace(label="title")
        if part.label == "container" and ("publisher" in labels or " " in part.text)
        else part
        for part in parts
    ]


def _whole_title(parts: list[Segment], text: str) -> list[Segment]:
    """Ends the title at a mark that must end it, or gives a book its subtitle back."""
    labels = [part.label for part in parts]
    if "title" not in labels:
        return parts
    n = labels.index("title")
    title, rest = parts[n], labels[n + 1 :]
    if mark := _TITLE_END.search(title.text):
        cut = title.start + mark.end()
        tail = _span("note" if "container" in rest else "container", cut, title.end, text)
        return [*parts[:n], _span("title", title.start, cut, text), tail, *parts[n + 1 :]]
    if "publisher" not in rest and (press := _PUBLISHER_END.search(title.text)):
        cut = title.start + press.start()
        tail = _span("publisher", cut + 1, title.end, text)
        return [*parts[:n], _span("title", title.start, cut, text), tail, *parts[n + 1 :]]
    subtitle = rest[:1] == ["publisher"] and _INDEFINITE.match(parts[n + 1].text)
    if (subtitle or rest[:1] == ["container"]) and "place" in rest and "pages" not in rest:
        after = parts[n + 1]
        if (
            title.text[-1] in ".:"
            and after.text[-1] == ","
            and not (IN.match(after.text) or _SERIAL.search(after.text))
        ):
            return [*parts[:n], _span("title", title.start, after.end, text), *parts[n + 2 :]]
    return parts


def mend(parts: list[Segment], text: str) -> list[Segment]:
    for step in (
        _without_sentence,
        _with_date,
        _with_author,
        _with_people,
        _with_title,
        _whole_title,
    ):
        parts = step(parts, text)
    return parts
