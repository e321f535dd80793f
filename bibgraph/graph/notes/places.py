"""From a node to the place that a note names, and back."""

from collections.abc import Collection, Mapping

from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.keys.lettering import group_of
from bibgraph.graph.keys.lookup import entry_with_key, works_of
from bibgraph.graph.keys.register import Register
from bibgraph.graph.notes.model import BY_KEY, End, Place
from bibgraph.graph.store import Store
from bibgraph.works.titles import same_title


class Places:
    def __init__(self, store: Store) -> None:
        self._store, self._register = store, Register(store)

    def of(self, end: End) -> Place:
        """The place of a node that is no stand-in."""
        if end.label == "Publication":
            _, key, title = self._store.each("correct/lookup:by_id", [end.id])[0]
            entry = entry_with_key(self._store, key, self._register)
            # A provisional key has no entry. A publication's id is that of its main spelling.
            return Place(end.label, entry.id if entry else f"v{end.id[1:]}", key, title or "")
        if end.label == "Person":
            name, block, work, position = self._store.rows("notes/places:person", id=end.id)[0]
            via = f"{position} {self.of(End('Publication', work)).id}" if work else ""
            return Place(end.label, end.id, name, block, via)
        return Place(end.label, end.id)

    def find(self, places: Collection[Place]) -> tuple[dict[Place, End], dict[Place, Place]]:
        """Each place's node, if it has one; and a better place for each that was hard to find."""
        people = [place for place in places if place.label == "Person"]
        works = self._works(
            {p.id for p in places if p.label == "Publication"}
            | {p.via.partition(" ")[2] for p in people}
        )
        ids = {place.id for place in places if place.label not in ("", "Publication")}
        present = {row[0] for row in self._store.each("notes/places:elements", ids)}
        ends, better = {}, {}
        for place in places:
            node = works.get(place.id) if place.label == "Publication" else None
            if place.id in present or not place.label:
                node = place.id
            elif place.label == "Person":
                node = self._author(place, works)
            vague = (place.label == "Publication" and "|" not in place.id) or (
                place.label == "Person" and not place.via
            )
            if found := node or self._by_name(place):
                ends[place] = End(place.label, found)
                if vague or not node:
                    better[place] = self.of(ends[place])
        return ends, better

    def _works(self, ids: set[str]) -> dict[str, str]:
        entries = self._register.by_id(name for name in ids if "|" in name)
        for name in (name for name in ids if name.startswith(BY_KEY)):
            if entry := entry_with_key(self._store, name.removeprefix(BY_KEY), self._register):
                entries[name] = entry
        nodes = works_of(self._store, list(entries.values()))
        found = {name: nodes[entry.id] for name, entry in entries.items() if entry.id in nodes}
        variants = self._store.each("derive/keys:homes", ids - entries.keys())
        return found | {variant: node for variant, node, _ in variants}

    def _author(self, place: Place, works: Mapping[str, str]) -> str | None:
        position, _, work = place.via.partition(" ")
        if work not in works:
            return None
        authors = self._store.rows("notes/places:authors", id=works[work])
        namesakes = [row for row in authors if row[2] == place.title]
        at_position = [row for row in namesakes or authors if row[1] == int(position)]
        return next((str(row[0]) for row in at_position or namesakes), None)

    def _by_name(self, place: Place) -> str | None:
        """For what has come back after its keys were lost, as by `db reset`."""
        found: list[str] = []
        if place.label == "Person":
            people = self._store.each("derive/people:people", [place.title])
            found = [row[0] for row in people if row[1] == place.name]
        elif place.label == "Publication":
            for _, node, key, *_, work in self._store.each(
                "derive/keys:group", [group_of(place.name)]
            ):
                title = decode_work(work).title or ""
                if same_title(title, place.title) if title or place.title else key == place.name:
                    found.append(node)
        return found[0] if len(found) == 1 else None
