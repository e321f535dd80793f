"""A document's own sigla, from its list of abbreviations, its notes or its bibliography."""

import re
from collections import Counter
from collections.abc import Sequence

from bibgraph.extract.grammar import HEREAFTER, SIGNAL
from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.passages.names import Names, phrases_before, spelling
from bibgraph.extract.resolve.passages.topic import Topic
from bibgraph.lexicon import fold, table
from bibgraph.settings import Classic
from bibgraph.works.classics import is_siglum
from bibgraph.works.person import UPPER
from bibgraph.works.years import YEAR_DIGITS

LIST_REACH = 4000  # characters from the word "abbreviations" to the end of their list
OWNER_REACH = 400  # before the list, where it says whose works they are
LONGEST_DEFINITION = 200
HEREAFTER_REACH = 40
MOST_SIGLA = 60
MOST_PLACES = 5000  # where the letters of one siglum stand, that are tried for its definition

_SIGLUM = rf"[{UPPER}][^\W_]{{0,5}}"
_PLACE = rf",? (?:§|pp?\. ?\d|(?!{YEAR_DIGITS})\d|[IVX]+[.,: ] ?[\divx])"
_USED = re.compile(rf"[(;\n] ?(?:(?=[cCsSvV]){SIGNAL} )?({_SIGLUM}){_PLACE}")
_IS_USE = re.compile(_PLACE)
_LEADS_TITLE = re.compile(rf"[\])]?(?: ?(?P<sign>[:=–—]) ?| )[“‘\"]?(?=[{UPPER}])")
_NEXT_ITEM = re.compile(rf"[;\n]| [(\[]?{_SIGLUM}[\])]? ?[:=]| [A-Z]\w?[A-Z]\w{{0,3}} (?=[A-Z“])")
_TITLE_END = re.compile(r"[.,”’\"] |[.,]?$| ?[(\[]")
_FIRST_YEAR = re.compile(rf"[”’\"]?[.,]? [(\[]?({YEAR_DIGITS})")  # a later one is an edition's
_INSIDE_TITLE = re.compile(rf"[{UPPER}]\w+ $")
_ITEM_BEFORE = re.compile(rf"[:;] ([{UPPER}][^:;\[\]]+?) $")
_OWNER = re.compile(
    rf"([{UPPER}]\w+)[’']s? (?:\w+ )?(?i:works|writings|texts)"
    rf"|(?i:works|writings|texts) (?:of|by) (?:[{UPPER}][\w.]* )*([{UPPER}]\w+)"
)


def own_sigla(topic: Topic, entries: Sequence[Entry]) -> dict[str, Classic | Entry]:
    """What each siglum that the document cites by, and defines, stands for."""
    used = Counter(s for s in _USED.findall(topic.whole) if is_siglum(s) or len(s) == 3)
    if not used:
        return {}
    cues = table("passages")["words"]["abbreviations"]
    lists = sorted(found.start() for cue in cues for found in re.finditer(cue, topic.whole))
    found = {
        siglum: _listed(siglum, entries, topic.names) or _defined(siglum, topic, lists)
        for siglum, _ in used.most_common(MOST_SIGLA)
    }
    return {siglum: meaning for siglum, meaning in found.items() if meaning}


def _listed(siglum: str, entries: Sequence[Entry], names: Names) -> Classic | Entry | None:
    """An entry of the bibliography that says "[PR]" or "cited as PR"."""
    for entry in entries:
        if siglum not in entry.raw or entry.label or spelling(siglum) in names.editions:
            continue
        alias = HEREAFTER.search(entry.raw)
        marked = re.search(
            rf"\[(?:= ?)?{siglum}\](?! ?\d)|\(=? ?{siglum}\)\.?$|^{siglum} ?=", entry.raw
        )
        if (marked or (alias and alias[1] == siglum)) and entry.work.title:
            return names.library.text_of(entry.work) or entry
    return None


def _defined(siglum: str, topic: Topic, lists: Sequence[int]) -> Classic | None:
    whole, unlisted = topic.whole, None
    at = -1
    for _ in range(MOST_PLACES):
        if (at := whole.find(siglum, at + 1)) < 0:
            break
        end = at + len(siglum)
        if whole[at - 1 : at].isalnum() or whole[end : end + 1].isalnum():
            continue
        if _IS_USE.match(whole, end):
            continue
        start = next((s for s in reversed(lists) if 0 <= at - s < LIST_REACH), None)
        lead = _LEADS_TITLE.match(whole, end)
        if lead and (start is not None or lead["sign"] == "="):
            if text := _discussed(_after_author(topic, lead.end()), topic):
                return text
            unlisted = unlisted or _unlisted(siglum, lead, at if start is None else start, topic)
        if whole.startswith((")", "]"), end) and (text := _bracketed(siglum, topic, at)):
            return text
    return None if spelling(siglum) in topic.names.editions else unlisted


def _discussed(texts: list[Classic], topic: Topic) -> Classic | None:
    named = [text for text in texts if topic.author_count(text.author)]
    return max(named, key=lambda text: topic.author_count(text.author), default=None)


def _after_author(topic: Topic, start: int) -> list[Classic]:
    """The title in "KrV: Kritik der reinen Vernunft" or "T = Hume, Treatise"."""
    comma = topic.whole.find(", ", start, start + 30)
    named = comma > 0 and topic.names.author_before(topic.whole, comma)
    return topic.names.title_at(topic.whole, comma + 2 if named else start)


def _bracketed(siglum: str, topic: Topic, at: int) -> Classic | None:
    """The work in "Critique of Practical Reason (hereafter CPR)" or "Ontologia [O]"."""
    whole = topic.whole
    bracket = max(whole.rfind(mark, max(at - HEREAFTER_REACH, 0), at) for mark in "([")
    if bracket < 0 or not (bracket == at - 1 or HEREAFTER.search(whole, bracket, at + 9)):
        return None
    for phrase, start in phrases_before(whole, bracket):
        text = _discussed(topic.names.titles.get(spelling(phrase), []), topic)
        if text and not _INSIDE_TITLE.search(whole, max(start - 20, 0), start):
            return text
    item = _ITEM_BEFORE.search(whole, max(bracket - LONGEST_DEFINITION, 0), bracket)
    if item and whole[bracket] == "[" and len(siglum) > 1 and _abbreviates(siglum, item[1]):
        return _text(_owner(whole, bracket - OWNER_REACH, bracket), item[1], None, topic)
    return None


def _unlisted(siglum: str, lead: re.Match[str], start: int, topic: Topic) -> Classic | None:
    """A work that the table lacks. Its author is in the definition, or named above the list."""
    whole = topic.whole
    printed = _NEXT_ITEM.split(whole[lead.end() : lead.end() + LONGEST_DEFINITION], maxsplit=1)[0]
    title = _TITLE_END.split(printed, maxsplit=1)[0]
    if _abbreviates(siglum, title) and (len(siglum) > 1 or lead["sign"]):
        author = _owner(whole, start - OWNER_REACH, lead.start())
    else:
        work = parse_reference(printed)
        title = work.title or ""
        named = work.authors and (lead["sign"] or _abbreviates(siglum, title))
        author = work.authors[0].family if named and not work.authors[0].corporate else None
    year = _FIRST_YEAR.match(printed.partition(title)[2]) if title else None
    return _text(author, title, int(year[1]) if year else None, topic)


def _owner(whole: str, start: int, end: int) -> str | None:
    """The author in "Wolff's works are cited as follows"."""
    owners = _OWNER.findall(whole, max(start, 0), end)
    return "".join(owners[-1]) if owners else None


def _text(author: str | None, title: str, year: int | None, topic: Topic) -> Classic | None:
    if not author or not title:
        return None
    known = topic.names.library
    author = known.authors.get(fold(author), author)
    return known.titled(author, title) or Classic(author, title, year=year)


def _abbreviates(siglum: str, title: str) -> bool:
    """Whether the siglum's capitals are initials of the title, in their order."""
    initials = (word[0].upper() for word in re.findall(r"\w+", title))
    return all(letter in initials for letter in siglum if letter.isupper())
