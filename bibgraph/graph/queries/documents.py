"""Each file of the corpus, with the work that it is taken for, the grounds and the doubts."""

from collections import defaultdict
from dataclasses import dataclass, replace

from bibgraph.doubts import Doubt, gravity, rank
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.folder.profiles import CORRECTED, decode_placement, decode_profile
from bibgraph.graph.store import Store
from bibgraph.model import STATED, Json, Work

FIELDS = ("author", "year", "title")
CITED = "references to it"


@dataclass(frozen=True, slots=True)
class Listed:
    """A file, or one chapter or article in it."""

    file: str
    item: int  # 0, but for the chapters of a volume and the articles of a collection
    document: str  # empty for a file that could not be read
    key: str
    work: Work
    basis: dict[str, str]  # where each of `FIELDS` came from, if it is known
    works: int  # that it cites
    doubts: tuple[str, ...]

    @property
    def is_stated(self) -> bool:
        """Whether the user has given all that is known of it."""
        return set(self.basis.values()) <= {CORRECTED, STATED}


def listed(store: Store) -> list[Listed]:
    """The most doubtful first."""
    found, paths = [], defaultdict(list)
    for path, state in known_files(store).items():
        paths[state.sha256].append(path)
        if state.failure and not state.sha256:
            found.append(Listed(path, 0, "", "", Work(), {}, 0, (f"not read: {state.failure}",)))
    for row in store.run("export/documents:documents"):
        work, basis = _identity(row)
        doubts = _doubts(work, row["warnings"] or [])
        found += [
            Listed(path, row["item"], row["id"], row["key"], work, basis, row["works"], doubts)
            for path in paths[row["sha256"]]
        ]
    return sorted(found, key=lambda one: (gravity(one.doubts), one.file, one.item))


def _doubts(work: Work, warnings: list[str]) -> tuple[str, ...]:
    """A manuscript that prints no author or year has no warning, but is worth completing."""
    gaps = {Doubt.NO_AUTHOR.says(): not work.authors, Doubt.NO_YEAR.says(): not work.year}
    added = (gap for gap, holds in gaps.items() if holds and gap not in warnings)
    return tuple(sorted((*warnings, *added), key=rank))


def values(work: Work) -> dict[str, object]:
    return {"author": work.authors, "year": work.year, "title": work.title}


def _identity(row: Json) -> tuple[Work, dict[str, str]]:
    profile, placement = decode_profile(row["profile"]), decode_placement(row["placement"])
    own, merged = placement.work or profile.work, decode_work(row["merged"])
    work = replace(own, authors=own.authors or merged.authors, year=own.year or merged.year)
    basis = {}
    for name, value in values(work).items():
        if value and value == values(profile.work)[name]:
            basis[name] = dict(profile.basis).get(name, f"the file's {row['source']} data")
        elif value:
            basis[name] = placement.basis or "its book" if values(own)[name] else CITED
    return work, basis
