"""``bibgraph journals``."""

from pathlib import Path

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats.metrics import read_journals
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.metrics import import_journals
from bibgraph.graph.store import Target, open_store


@click.group("journals")
def journals_command() -> None:
    """Import journal metrics."""


@journals_command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@store_options
def import_command(file: Path, target: Target) -> None:
    """Read a Scopus CiteScore workbook or a SCImago CSV.

    Publications are linked to the journals by ISSN or title, now and after every ingest, and
    exports then carry the scores.
    """
    try:
        journals = read_journals(file.read_bytes())
    except UnreadableError as error:
        raise BibgraphError(f"{file}: {error}") from error
    with open_store(target, create=True) as store:
        import_journals(store, journals)
        dedupe(store)
        [linked] = store.column("journals/linked")
    say(f"Imported {count(len(journals), 'journal')}; {count(linked, 'publication')} linked.")
