"""When a reference is corrected or read anew, its work's keys learn the new spelling."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bibgraph.graph.corrections.aligning import Counterparts
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.keys.lettering import group_of
from bibgraph.graph.keys.register import Register
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Reference


class Occurrence(NamedTuple):
    """A variant as one document prints it."""

    variant: str
    raw: str | None  # None for the document's own work
    work: str
    group: str | None  # of its publication's key

    def reference(self) -> Reference:
        return Reference(decode_work(self.work), self.raw or "")


def sightings(store: Store, documents: Collection[str]) -> dict[str, list[Occurrence]]:
    found = defaultdict(list)
    for document, *rest in store.each("load/documents:sightings", documents):
        found[document].append(Occurrence(*rest))
    return {
        name: sorted(own, key=lambda s: (s.raw or "", s.variant)) for name, own in found.items()
    }


def pass_keys_on(
    store: Store, before: Mapping[str, list[Occurrence]], successors: Mapping[str, Sequence[str]]
) -> None:
    """Call it once the successors' evidence is written. The first is the document's own work."""
    after = sightings(store, {name for names in successors.values() for name in names})
    heirs: dict[str, dict[str, str]] = defaultdict(dict)  # by group and old variant
    for document, old in before.items():
        new = [sighting for name in successors[document] for sighting in after.get(name, ())]
        were, are = ({sighting.variant for sighting in side} for side in (old, new))
        if not (gone := [s for s in old if s.variant not in are]):
            continue
        fresh = [s for s in new if s.raw is not None and s.variant not in were]
        fresh += [s for s in new if s.variant in were and s.raw in {g.raw for g in gone} - {None}]
        counterparts = Counterparts([sighting.reference() for sighting in fresh])
        for sighting in gone:
            if sighting.raw is None:
                heir = next((s for s in new if s.raw is None), None)
            else:
                position = counterparts.find(sighting.reference())
                heir = None if position is None else fresh[position]
            if heir:  # a restored spelling has its key before it has a publication
                group = sighting.group or group_of(sighting.reference().work.key)
                heirs[group][sighting.variant] = heir.variant
    if heirs:
        _register(store, heirs)


def _register(store: Store, heirs: Mapping[str, Mapping[str, str]]) -> None:
    register = Register(store)
    for group, entries in register.of(heirs).items():
        for entry in entries:
            more = [heirs[group][v] for v in entry.spellings if v in heirs[group]]
            entry.spellings = list(dict.fromkeys(entry.spellings + more))
    register.save()
    tasks.schedule(store, keys=heirs)
