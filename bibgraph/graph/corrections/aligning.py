"""Finds a reference again in another version, or another reading, of its document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from bibgraph.graph.corrections.applying import anchor_text, label, nearly
from bibgraph.lexicon import fold
from bibgraph.model import Reference, Work
from bibgraph.works.namesakes import surname_key
from bibgraph.works.titles import same_title

MOSTLY_WITHIN = 90  # how well, of 100, one text must fit into the other
SHORTEST_TEXT = 20  # letters; a shorter text fits into too many

Score = tuple[bool, bool, int, float]


class Counterparts:
    """The new version's references. One that is unchanged from ``earlier`` matches no other."""

    def __init__(self, references: Sequence[Reference], earlier: Sequence[Reference] = ()) -> None:
        self._old_texts = {fold(anchor_text(reference)) for reference in earlier}
        known = {label(reference.work) for reference in earlier}
        labels = enumerate(label(reference.work) for reference in references)
        self._unchanged = {position: name for position, name in labels if name in known}
        self._references = references
        self._texts = [fold(anchor_text(reference)) for reference in references]
        self._blocks: dict[object, set[int]] = defaultdict(set)
        for position, reference in enumerate(references):
            for block in _blocks(reference.work, self._texts[position]):
                self._blocks[block].add(position)

    def find(self, old: Reference) -> int | None:
        """The position of the one reference that is most surely the old one."""
        text = fold(anchor_text(old))
        near = {n for block in _blocks(old.work, text) for n in self._blocks.get(block, ())}
        name = label(old.work)
        near = {
            n
            for n in near
            if self._unchanged.get(n, name) == name
            and (
                self._texts[n] == text
                or self._texts[n] not in self._old_texts
                or same_title(old.work.title or "", self._references[n].work.title or "")
            )
        }
        scores = {n: _score(old.work, text, self._references[n].work, self._texts[n]) for n in near}
        ranked = sorted(((s, n) for n, s in scores.items() if s), key=lambda r: (r[0], -r[1]))
        if not ranked:
            return None
        best, position = ranked[-1]
        rivals = {label(self._references[n].work) for score, n in ranked if score == best}
        return position if len(rivals) == 1 else None


def _surname(work: Work) -> str:
    return surname_key(work.authors[0].family) if work.authors else ""


def _blocks(work: Work, text: str) -> Iterator[object]:
    """Two references are compared only if they have one of these in common."""
    yield from filter(None, (text[:SHORTEST_TEXT], _surname(work), work.year, work.original_year))
    yield from filter(None, [fold(work.title or "")])


def _score(old: Work, text: str, new: Work, new_text: str) -> Score | None:
    """None unless the text is the same, or two of text, title, author and year agree."""
    years = {old.year, old.original_year} - {None}, {new.year, new.original_year} - {None}
    year = not years[0].isdisjoint(years[1])
    author = bool(_surname(old)) and _surname(old) == _surname(new)
    title = same_title(old.title or "", new.title or "")
    short, long = sorted((text, new_text), key=len)
    within = len(short) >= SHORTEST_TEXT and fuzz.partial_ratio(short, long) >= MOSTLY_WITHIN
    letters_agree = old.letter == new.letter or not (old.letter and new.letter)
    # Another edition has the title and the author, but its own year, which the old text lacks.
    dated_alike = year or not all(years) or any(str(y) in text for y in years[1])
    bare = not old.title or not new.title
    if not (
        text == new_text
        or (nearly(text, new_text) and (title or author or year) and not _clash(old, new, text))
        or (title and dated_alike and (author or year or within))
        or (author and year and letters_agree and (bare or (within and not _clash(old, new, text))))
    ):
        return None
    agreeing = title + author + year + (old.letter == new.letter)
    return title and agreeing > 2, text == new_text, agreeing, fuzz.ratio(short, long)


def _clash(old: Work, new: Work, text: str) -> bool:
    """Whether the new title is another one, and not the old text cut at other places."""
    if not old.title or not new.title or same_title(old.title, new.title):
        return False
    one, other = fold(old.title), fold(new.title)
    return other not in text and not other.startswith(one)
