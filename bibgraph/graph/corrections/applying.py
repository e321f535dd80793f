"""What the user's corrections do to one document's record."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from bibgraph.graph.corrections import Anchor, Correction, document_id
from bibgraph.lexicon import fold
from bibgraph.model import Record, Reference, Work

OWN = -1  # the position of the document itself, among those of its references
SAME_TEXT = 90  # how alike a reference's text must stay, of 100, when it is read anew
SAME_OPENING = 40  # or how many letters it must begin with


def label(work: Work) -> str:
    return f"{work.key}{work.letter} {work.title or ''}".strip()


def anchor_text(reference: Reference) -> str:
    return reference.raw or label(reference.work)


def added_text(work: Work) -> str:
    """The text of a reference that the user has added."""
    return f"[added] {label(work)}"


@dataclass
class Corrected:
    """A document's works by position, after its corrections."""

    publication: Work
    references: dict[int, Reference]
    alone: set[int] = field(default_factory=set)
    edited: set[str] = field(default_factory=set)  # of its own "author", "year" and "title"
    # A correction's node, one of its groups, the position that an anchor found, and its surname.
    anchored: list[tuple[str, int, int, str]] = field(default_factory=list)

    def record(self, original: Record) -> Record:
        references = tuple(self.references.values())
        return replace(original, publication=self.publication, references=references)


def correct(record: Record, made: Sequence[Correction]) -> Corrected:
    """Apply, in order, those corrections that are anchored in this document."""
    result = Corrected(record.publication, dict(enumerate(record.references)))
    printed, document = list(record.references), document_id(record)
    for correction in made:
        found: list[int] = []
        node = correction.uid
        for group, anchors in enumerate(correction.groups):
            for anchor in (anchor for anchor in anchors if anchor.document == document):
                added = correction.work and anchor.raw == added_text(correction.work)
                if correction.work and added:
                    printed.append(Reference(correction.work, anchor.raw or "", 0, "text"))
                    result.references[len(printed) - 1] = printed[-1]
                positions = [len(printed) - 1] if added else positions_of(anchor, printed)
                result.anchored += [(node, group, n, anchor.surname) for n in positions]
                result.alone.update(positions if anchor.alone else ())
                # An added citation is also anchored to the cited work, which it leaves as it is.
                found += positions if added or not correction.work else ()
        _apply(correction, list(dict.fromkeys(found)), result)
    return result


def _apply(correction: Correction, positions: list[int], result: Corrected) -> None:
    if correction.edit and OWN in positions:
        result.publication = correction.edit.applied_to(result.publication)
        edit = correction.edit
        given = {"author": edit.authors, "year": edit.year, "title": edit.title}
        result.edited.update(name for name, value in given.items() if value is not None)
    for n, position in enumerate(p for p in positions if p in result.references):
        reference = result.references[position]
        if correction.edit:
            work = correction.edit.applied_to(reference.work)
            result.references[position] = replace(reference, work=work)
        elif correction.kind == "ignore":
            del result.references[position]
        elif correction.count is not None:
            origin = "text" if reference.origin == "external" else reference.origin
            count = 0 if n else correction.count  # the counts of a work's editions add up
            result.references[position] = replace(reference, count=count, origin=origin)


def positions_of(anchor: Anchor, references: list[Reference]) -> list[int]:
    """The references with the anchor's text; else the only one that has nearly that text."""
    if anchor.raw is None:
        return [OWN]
    wanted, texts = fold(anchor.raw), [fold(anchor_text(reference)) for reference in references]
    if anchor.lost:
        labels = (label(reference.work) for reference in references)
        return [n for n, name in enumerate(labels) if (texts[n], name) == (wanted, anchor.label)]
    if same := [n for n, text in enumerate(texts) if text == wanted]:
        return [n for n in same if label(references[n].work) == anchor.label] or same
    near = [n for n, text in enumerate(texts) if nearly(wanted, text)]
    return near if len(near) == 1 else []


def nearly(one: str, other: str) -> bool:
    """One is the other cut short, or they are alike and have the same year and numbers."""
    short, long = sorted((one, other), key=len)
    if len(short) >= SAME_OPENING and long.startswith(short):
        return True
    digits = ["".join(filter(str.isdigit, text)) for text in (short, long)]
    return digits[0] == digits[1] and fuzz.ratio(short, long) >= SAME_TEXT
