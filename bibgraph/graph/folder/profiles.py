"""A document's identity as read, and as revised by the other files. Both are on its node."""

from dataclasses import dataclass, field, replace

import msgspec

from bibgraph.doubts import ABOUT_AUTHOR, ABOUT_YEAR, Doubt, kind_of, rank, unsettled
from bibgraph.graph.corrections.applying import OWN, Corrected
from bibgraph.model import STATED, Record, Work
from bibgraph.works.namesakes import surname_key
from bibgraph.works.sketch import sketch_of_set

CORRECTED = "your correction"
FEWEST_REFERENCES = 15  # papers with fewer may well have the same ones


@dataclass(frozen=True, slots=True)
class Profile:
    work: Work  # after corrections
    book: Work | None
    trim: str
    newest: int  # the latest year among its references
    warnings: tuple[str, ...]
    basis: tuple[tuple[str, str], ...]  # as in a record, after corrections
    alone: bool  # the user has split it from its copies

    @property
    def stated(self) -> set[str]:
        """The fields that the user has given, by a correction or in a library."""
        return {name for name, source in self.basis if source in (CORRECTED, STATED)}

    @property
    def unsure_of_author(self) -> bool:
        return not self.work.authors or any(kind_of(w) in ABOUT_AUTHOR for w in self.warnings)

    @property
    def unsure_of_year(self) -> bool:
        return not self.work.year or any(kind_of(w) in ABOUT_YEAR for w in self.warnings)

    @property
    def is_unplaced(self) -> bool:
        """Whether the other files may improve its identity."""
        unsure = self.unsure_of_author or self.unsure_of_year
        return self.is_excerpt or (unsure and bool(self.work.title))

    @property
    def is_excerpt(self) -> bool:
        """Whether it is a part of one author's book, and not a chapter of an edited volume."""
        if not self.book or self.book.edited:
            return False
        first = [surname_key(w.authors[0].family) for w in (self.work, self.book) if w.authors]
        return len(set(first)) < 2 or "author" in self.stated


@dataclass(frozen=True, slots=True)
class Placement:
    """The default leaves a document as it was read."""

    work: Work | None = None  # the work that it is
    basis: str = ""  # how that is known
    first_copy: str = ""  # the document that stands for all its copies
    part: str = ""  # the counts of a book's different parts add up
    served: dict[int, Work] = field(default_factory=dict)  # from a separate file of references
    has_apparatus: bool = False  # its notes or references are in another file
    guess: str = ""  # a warning that `work` is only likely

    def warnings(self, found: tuple[str, ...]) -> tuple[str, ...]:
        work = self.work if self.basis else None
        left = unsettled(found, author=bool(work and work.authors), year=bool(work and work.year))
        answered = (
            Doubt.NO_REFERENCES,
            Doubt.FEW_WORKS,
            Doubt.UNCITED,
            Doubt.UNRESOLVED,
        ) * self.has_apparatus
        kept = [warning for warning in left if kind_of(warning) not in answered]
        return tuple(sorted(filter(None, (*kept, self.guess)), key=rank))


def profile_of(record: Record, corrected: Corrected) -> Profile:
    basis = dict(record.basis) | dict.fromkeys(sorted(corrected.edited), CORRECTED)
    stated = {name for name, source in basis.items() if source in (CORRECTED, STATED)}
    warnings = unsettled(record.warnings, author="author" in stated, year="year" in stated)
    newest = max((r.work.year or 0 for r in corrected.references.values()), default=0)
    work, alone = corrected.publication, OWN in corrected.alone
    return Profile(work, record.book, record.trim, newest, warnings, tuple(basis.items()), alone)


def cited_sketch(record: Record) -> str:
    """Of the works that a paper cites; empty for a mere list, such as a database's."""
    if record.source == "edge_list" or not any(r.count for r in record.references):
        return ""
    works = (reference.work for reference in record.references)
    keys = {f"{surname_key(w.authors[0].family)} {w.year}" for w in works if w.authors}
    return sketch_of_set(keys) if len(keys) >= FEWEST_REFERENCES else ""


def encode(value: Profile | Placement) -> str:
    return msgspec.json.encode(value).decode()


def decode_profile(text: str) -> Profile:
    return msgspec.json.decode(text, type=Profile)


def decode_placement(text: str | None) -> Placement:
    return msgspec.json.decode(text, type=Placement) if text else Placement()


def as_book(profile: Profile, title: str | None) -> Work:
    """The book that an excerpt is a part of, under the authors and the year that it gives."""
    book, work = profile.book or Work(), profile.work
    return replace(
        book, authors=work.authors or book.authors, year=work.year or book.year, title=title
    )
