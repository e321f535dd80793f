"""Points corrections at a new version of their document: highlighted, extended or read better."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bibgraph.graph.corrections import Anchor, Correction, document_id
from bibgraph.graph.corrections.aligning import Counterparts
from bibgraph.graph.corrections.applying import added_text, anchor_text, label, positions_of
from bibgraph.model import Record


def followed(correction: Correction, followers: Mapping[str, "Follower"]) -> Correction:
    """``followers`` has one for each old document, by its id."""

    def anchors(old: Anchor) -> Iterable[Anchor]:
        follower = followers.get(old.document)
        return follower.anchors(old, correction) if follower else [old]

    groups = (
        dict.fromkeys(new for old in group for new in anchors(old)) for group in correction.groups
    )
    return replace(correction, groups=tuple(map(tuple, groups)))


class Follower:
    """From an old record to those that take its place, of which the first is the same work."""

    def __init__(self, old: Record, new: Sequence[Record]) -> None:
        self._old, self._new = old, new
        self._references = [(document_id(r), cited) for r in new for cited in r.references]
        self._counterparts = Counterparts([cited for _, cited in self._references], old.references)

    def anchors(self, anchor: Anchor, correction: Correction) -> Iterator[Anchor]:
        """The new anchors; and the old one if the content changed, since a copy may have it."""
        found = list(self._found(anchor, correction))
        if self._old.sha256 != self._new[0].sha256:
            yield anchor
        lost = anchor.lost or bool(anchor.raw and positions_of(anchor, list(self._old.references)))
        yield from found or [replace(anchor, document=document_id(self._new[0]), lost=lost)]

    def _found(self, anchor: Anchor, correction: Correction) -> Iterator[Anchor]:
        if anchor.raw is None or (correction.work and anchor.raw == added_text(correction.work)):
            return
        for position in positions_of(anchor, list(self._old.references)):
            counterpart = self._counterparts.find(self._old.references[position])
            if counterpart is not None:
                document, new = self._references[counterpart]
                yield replace(
                    anchor,
                    document=document,
                    raw=anchor_text(new),
                    label=label(new.work),
                    lost=False,
                )
