"""Web of Science's cited references: "RAWLS J, 1971, THEORY JUSTICE, P302"."""

import re
from functools import lru_cache

from bibgraph.lexicon import fold
from bibgraph.model import Name, Work
from bibgraph.works.bodies import is_body
from bibgraph.works.identifiers import doi_of
from bibgraph.works.person import PARTICLES, family_first, is_bare_initials, name_words, person
from bibgraph.works.vocabulary import is_given
from bibgraph.works.years import year_of

MAX_INITIALS = 4  # that are run together

_DOI = re.compile(r"(?:^|, )DOI \[?")
_VOLUME = re.compile(r"[Vv](\d\S*|[IVXLC]+|[A-Z]{1,3}-?\d\S*)(?: .*)?")
_PAGE = re.compile(r"P(\d\S*)|p([A-Z]\S*)")  # "P302", "pD480", "pR12"
_NUMBER_OF_ARTICLE = re.compile(r"(?:ARTN|UNSP|PII|PMID) .*")
_OLD_SURNAME = re.compile(r"^([A-Z'-]{8})\.([A-Z]+)$")  # once cut to eight letters: "GRANOVET.MS"
_IN_PRESS = re.compile(r" ?\bIN PRESS\b ?")


def split_references(cell: str) -> list[str]:
    """Some DOIs hold a semicolon, but no space follows that."""
    return cell.split("; ")


@lru_cache(maxsize=1 << 16)
def cited_work(raw: str) -> Work:
    """Without a volume, the source is taken for a book, though it may be the book of a chapter."""
    text, *dois = _DOI.split(raw, maxsplit=1)
    parts = [part.strip() for part in text.split(",") if part.strip()]
    dated = next((n for n, part in enumerate(parts[:3]) if re.fullmatch(r"\d{4}", part)), None)
    volume = page = None
    while len(parts) > (dated or 0) + 1:
        if found := _PAGE.fullmatch(parts[-1]):
            page = found[1] or found[2]
        elif len(parts) > (dated or 0) + 2 and (found := _VOLUME.fullmatch(parts[-1])):
            volume = found[1]
        elif not _NUMBER_OF_ARTICLE.fullmatch(parts[-1]):
            break
        parts.pop()
    if dated is not None:
        byline, source = parts[:dated], parts[dated + 1 :]
    else:
        cut = 2 if len(parts) > 2 and is_bare_initials(parts[1]) else int(len(parts) > 1)
        byline, source = parts[:cut], parts[cut:]
    name, in_press = _IN_PRESS.subn(" ", " ".join(", ".join(source).split()))
    year = None if dated is None else year_of(parts[dated])
    return Work(
        authors=_author(byline),
        year=year,
        status="forthcoming" if in_press and not year else None,
        title=None if volume else name.strip() or None,
        container=name.strip() or None if volume else None,
        volume=volume,
        pages=page if volume else None,
        doi=doi_of(re.sub(r"[,\]](?: .*)?$", "", dois[0])) if dois else None,
        abridged=True,
    )


def _author(byline: list[str]) -> tuple[Name, ...]:
    """The surname comes first, mostly with no comma: "Van Eck NJ", "Putnam Robert D."."""
    text = _OLD_SURNAME.sub(r"\1 \2", re.sub(r" \(.*", "", " ".join(byline)))
    words, suffix = name_words(text)
    if not words or fold(text) == "anonymous":
        return ()
    if len(byline) > 1 and (family := name_words(byline[0])[0]):
        return (person(family, words[len(family) :], suffix),)
    last = words[-1].replace(".", "")
    initialled = len(words) > 1 and last.isupper() and len(last) <= MAX_INITIALS
    if text.startswith("*") or (is_body(text) and not initialled):
        return (Name(text.lstrip("*"), corporate=True),)
    cut = _surname_words(words, initialled)
    run_together = initialled and cut == len(words) - 1 and last.isalpha()
    given = [f"{letter}." for letter in last] if run_together else words[cut:]  # "AL" is no name
    return (person(words[:cut], given, suffix),)


def _surname_words(words: list[str], initialled: bool) -> int:
    """The given names begin at the first word that is one, after the particles and a surname."""
    first = next((n for n, word in enumerate(words) if word.lower() not in PARTICLES), 0) + 1
    if initialled and first >= len(words):  # a particle was the surname: "Das S"
        return len(words) - 1
    for n in range(first, len(words)):
        if is_bare_initials(words[n]) or (not words[n].isupper() and is_given(words[n])):
            return n
    return family_first(words) or max(len(words) - 1, 1)
