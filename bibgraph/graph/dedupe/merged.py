"""One description of a work, made from all the ways in which it is printed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from bibgraph.graph.evidence.features import form_of
from bibgraph.model import Name, Work
from bibgraph.works.classics import as_classic
from bibgraph.works.namesakes import given_names, same_given_name, surname_key, with_particle
from bibgraph.works.titles import BREAK, number_in, title_and_numbers

T = TypeVar("T")

DETAILS = ("container", "volume", "issue", "pages", "publisher", "place", "edition")
IDENTIFIERS = ("doi", "isbn", "issn", "url")

_details = attrgetter(*DETAILS)


class Spelling(NamedTuple):
    work: Work
    votes: float  # the documents that print it so
    own: bool = False  # a document of the corpus says this of itself


def merged(spellings: list[Spelling], keep_editions: bool) -> tuple[Work, list[int]]:
    """The work and all its years. ``spellings`` must come in an order that their content fixes."""
    spellings = [_tidied(spelling, keep_editions) for spelling in spellings]
    years = sorted({y for s in spellings for y in (s.work.year, s.work.original_year) if y})
    if len(spellings) == 1:
        return spellings[0].work, years
    year = _key_year(spellings)
    spellings = _without_abridged(spellings)
    of_year = [s for s in spellings if s.work.year == year] or spellings
    published = [s for s in of_year if form_of(s.work) != "draft"] or of_year
    base = max(published, key=lambda s: (not s.own, s.votes, _detail(s.work))).work
    form = form_of(base)
    alike = [s for s in published if s.work.year == base.year and form_of(s.work) == form]
    authors, et_al, edited = _authors(spellings, published)
    filled: dict[str, Any] = dict.fromkeys((*DETAILS, *IDENTIFIERS)) | _usual(DETAILS, alike)
    filled |= {name: own for name, own in zip(DETAILS, _details(base), strict=True) if own}
    filled |= _usual(IDENTIFIERS, spellings)
    if len(published) < len(spellings):
        filled |= _usual(IDENTIFIERS, published)
    printed_first = [s.work.original_year for s in spellings if s.work.is_modern_classic]
    work = replace(
        base,
        authors=authors,
        et_al=et_al,
        edited=edited,
        title=_title(spellings),
        year=base.year or year,
        original_year=next(iter(printed_first), None)
        or (year if year and base.year and year < base.year else None),
        status=None if year else _commonest((s.work.status, s.votes) for s in spellings),
        kind="classic" if any(s.work.kind == "classic" for s in spellings) else "publication",
        ids=tuple(
            sorted(dict(sorted({i for s in spellings for i in s.work.ids}, reverse=True)).items())
        ),
        **filled,
    )
    return work, years


def _without_abridged(spellings: list[Spelling]) -> list[Spelling]:
    """However often an index cites a work, its abbreviations add at most a DOI to a full title."""
    full = [s for s in spellings if not s.work.abridged or s.work.kind == "classic"]
    if not any(s.work.title for s in full):
        return spellings
    doi = _commonest((s.work.doi, s.votes) for s in spellings if s.work.abridged)
    if not doi or any(s.work.doi for s in full):
        return full
    return [s._replace(work=replace(s.work, doi=doi)) for s in full]


def _tidied(spelling: Spelling, keep_editions: bool) -> Spelling:
    work = spelling.work
    classic = as_classic(work)
    kept = keep_editions and work.year and classic.is_modern_classic  # stays "Kant 1998"
    work = replace(work, kind="publication") if kept else classic
    authors = tuple([with_particle(name) for name in work.authors if name.family.strip()])
    original_year = None if keep_editions and work.year else work.original_year
    if (authors, original_year, "") != (work.authors, work.original_year, work.letter):
        work = replace(work, authors=authors, original_year=original_year, letter="")
    return spelling if work is spelling.work else spelling._replace(work=work)


def _detail(work: Work) -> int:
    return sum(map(bool, _details(work)))


def _usual(fields: tuple[str, ...], spellings: list[Spelling]) -> dict[str, Any]:
    """The commonest value of each of these fields that has any."""
    values, votes = attrgetter(*fields), [s.votes for s in spellings]
    columns = zip(*[values(s.work) for s in spellings], strict=True)
    return {
        name: column[0] if len(set(column)) == 1 else _commonest(zip(column, votes, strict=True))
        for name, column in zip(fields, columns, strict=True)
        if any(column)
    }


def _commonest(
    votes: Iterable[tuple[T | None, float]], prefer: Callable[[T], Any] = lambda _: 0
) -> T | None:
    """The value with most votes; among equals the preferred, and then the first."""
    tally: dict[T, float] = defaultdict(float)
    for value, weight in votes:
        if value:
            tally[value] += weight
    if len(tally) < 2:
        return next(iter(tally), None)
    return max(tally, key=lambda value: (tally[value], prefer(value)))


def _largest(spellings: list[Spelling], fold: Callable[[Work], Hashable]) -> list[Spelling]:
    """The spellings that fold to the commonest value; among equals, to the longest."""
    folded = [(fold(s.work), s.votes) for s in spellings]
    winner = _commonest(folded, lambda value: len(str(value)))
    return [s for s, (value, _) in zip(spellings, folded, strict=True) if value == winner]


def _key_year(spellings: list[Spelling]) -> int | None:
    """The earliest year known, but a published year before a preprint's."""
    if originals := [s.work.original_year for s in spellings if s.work.original_year]:
        return min(originals + [s.work.year for s in spellings if s.work.year])
    dated = [s for s in spellings if s.work.year]
    if len({s.work.year for s in dated}) == 1:
        return dated[0].work.year
    # A PDF that names no journal, of a work that others cite in one, is a preprint.
    in_journal = any(s.work.container and form_of(s.work) != "draft" for s in dated)
    published = [
        s
        for s in dated
        if form_of(s.work) != "draft" and not (s.own and in_journal and not s.work.container)
    ]
    # One volume has one year, so a year that few give for it is a slip.
    votes: dict[Hashable, Counter[int]] = defaultdict(Counter)
    for n, (work, weight, _) in enumerate(published or dated):
        volume = number_in(work.volume) if work.container else ""
        votes[volume or n][work.year or 0] += round(weight * 10)
    return min((min(v, key=lambda y: (-v[y], y)) for v in votes.values()), default=None)


def _neatness(text: str) -> tuple[bool, int, int]:
    """Prefers mixed case, then accents, then length."""
    accents = 0 if text.isascii() else sum(not c.isascii() and c.isalpha() for c in text)
    return not text.isupper(), accents, len(text)


def _title(spellings: list[Spelling]) -> str | None:
    def folded(work: Work) -> str:
        return title_and_numbers(work.title or "")[0]

    titled = [s for s in spellings if s.work.title]
    titled = [s for s in titled if s.work.kind == "classic"] or titled
    if not titled:
        return None
    if len({s.work.title for s in titled}) == 1:
        return titled[0].work.title
    best = _largest(titled, folded)
    if best[0].work.kind != "classic":
        opening = folded(best[0].work) + BREAK
        fuller = [
            s for s in titled if folded(s.work).startswith(opening) and ":" in str(s.work.title)
        ]
        best = _largest(fuller, folded) or best
    return _commonest(((s.work.title, s.votes) for s in best), lambda t: _neatness(t)[:2])


def _authors(
    spellings: list[Spelling], of_year: list[Spelling]
) -> tuple[tuple[Name, ...], bool, bool]:
    """The names, whether their list is cut short, and whether they are editors."""

    def surnames(work: Work) -> tuple[str, ...]:
        return tuple([surname_key(name.family) for name in work.authors])

    named = [s for s in spellings if s.work.authors]
    if not named:
        return (), False, False
    # A later edition may add an author, but the key names the first.
    chosen = [s for s in of_year if s.work.authors and s.votes >= 1] or named
    chosen = [s for s in chosen if s.work.kind == "classic"] or chosen
    chosen = [s for s in chosen if not s.work.abridged] or chosen  # these name one author only
    chosen = _largest(chosen, lambda work: surnames(work)[:1])
    complete = [s for s in chosen if not s.work.et_al]
    if any(s.work.et_al for s in chosen):
        complete = [s for s in complete if len(s.work.authors) > 1]
    model = _largest(complete or chosen, surnames)[0].work
    if model.kind == "classic":
        return model.authors, False, False
    forms = defaultdict(list)
    for spelling in named:
        for name in spelling.work.authors:
            forms[surname_key(name.family)].append((name, spelling.votes))
    names = tuple(fullest_name(n, forms[surname_key(n.family)]) for n in model.authors)
    return names, model.et_al, model.edited


def fullest_name(name: Name, forms: list[tuple[Name, float]]) -> Name:
    """``name`` with the best spelling and the fullest given names among the forms that fit it."""

    own = _given(name)
    fitting = [(form, n) for form, n in forms if all(map(same_given_name, own, _given(form)))]
    if len(fitting) <= 1 or all(form == name for form, _ in fitting):
        return name
    family = _commonest(((n.family, votes * _care(n.family)) for n, votes in fitting), _neatness)
    spelled_out = [(n, votes) for n, votes in fitting if len("".join(_given(n)[:1])) > 1]
    given = _commonest(((n.given, votes) for n, votes in spelled_out or fitting), _neatness)
    author_id = _commonest((form.author_id, votes) for form, votes in fitting)
    return replace(name, family=family or name.family, given=given or "", author_id=author_id)


def _given(name: Name) -> tuple[str, ...]:
    return given_names(name.given)


def _care(family: str) -> float:
    """An accent or a "von" is dropped far more often than invented. Capitals are a house style."""
    if family.isupper() or family.islower():
        return 0.1
    return 3 if family[0].islower() or not family.isascii() else 1
