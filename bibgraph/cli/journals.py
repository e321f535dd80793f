"""``bibgraph journals``."""

from pathlib import Path

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say
from bibgraph.graph.store import Target
from bibgraph.pipeline.imports import import_metrics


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
    journals, linked = import_metrics(target, file)
    say(f"Imported {count(journals, 'journal')}; {count(linked, 'publication')} linked.")
