"""Writing the graph for other tools. A format's module is imported only when it is asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from bibgraph.errors import BibgraphError
from bibgraph.export.choices import Choices
from bibgraph.files import check_replaceable, write_whole

if TYPE_CHECKING:
    from bibgraph.graph.store import Store

FORMATS = {
    "gephi": "a folder with nodes.csv and edges.csv",
    "gexf": "a finished map for Gephi and Gephi Lite",
    "graphml": "for Cytoscape, yEd, networkx and igraph",
    "vosviewer": "JSON for VOSviewer",
    "html": "the map as one offline page",
    "bibtex": "the works, for Zotero or LaTeX",
    "csl-json": "the works, for Zotero or Pandoc",
    "csv": "the evidence: each reference with its file and page",
    "jsonl": "a backup that `ingest` reads back",
    "browser": "a folder with favourites and a style for Neo4j Browser",
}
_TAKE_NO_CHOICES = ("csv", "jsonl", "browser")


@dataclass(frozen=True, slots=True)
class Exported:
    files: list[Path]
    summary: str  # "120 works and 300 links"
    notes: tuple[str, ...] = ()  # what was left out without being asked


def check(format: str, choices: Choices) -> None:
    """Refuse an unknown format, and choices that the format would ignore."""
    if format not in FORMATS:
        raise BibgraphError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format in _TAKE_NO_CHOICES and choices != Choices():
        raise BibgraphError(f"{format} is always written in full; it takes no network or filter")
    if format in ("bibtex", "csl-json") and choices.of_authors:
        raise BibgraphError(f"{format} lists works, and the {choices.network} network has none")


def export(
    store: "Store",
    format: str,
    target: Path | str,
    choices: Choices | None = None,
    force: bool = False,
) -> Exported:
    """Write one of `FORMATS` to a file or, for gephi and browser, into a folder.

    Without ``force``, only an earlier export is replaced.
    """
    path, choices = Path(target), choices or Choices()
    check(format, choices)
    if format == "browser":
        from bibgraph.export.browser import write_browser

        return write_browser(path, force)
    if format == "csv":
        from bibgraph.export.evidence import write_evidence
        from bibgraph.graph.evidence.records import stored_records

        rows = write_evidence(stored_records(store), path, force)
        return Exported([path], f"{rows:,} references")
    if format == "jsonl":
        from bibgraph.graph.backup import would_lose, write_backup

        if not force and path.is_file() and (loss := would_lose(store, path)):
            raise BibgraphError(f"{path} is a backup with {loss}; name another, or add --force")
        with write_whole(path, force=force, backup=True) as file:
            write_backup(store, file)
        return Exported([path], "all evidence and corrections")
    check_replaceable(path, force=force)  # before the layout, which takes a while
    from bibgraph.export.graphs import export_network

    return export_network(store, format, path, choices, force)
