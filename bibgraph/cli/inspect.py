"""``bibgraph inspect``: how one document's citations were found."""

import click

from bibgraph.cli.reading import settings_options
from bibgraph.cli.talk import force_option, say, show
from bibgraph.config import Config
from bibgraph.extract.document import find_citations, record_of
from bibgraph.extract.inspection import drawn, report
from bibgraph.extract.parts import divide, records_of
from bibgraph.files import write_whole
from bibgraph.pipeline.reader import open_document


@click.command("inspect")
@click.argument("file")
@click.option(
    "--html",
    is_flag=False,
    flag_value="-",
    metavar="[OUT]",
    help="Draw the pages with columns, entries and citations highlighted (default: stdout).",
)
@force_option
@settings_options
def inspect_command(file: str, html: str | None, force: bool, config: Config) -> None:
    """Show FILE's citation style, its references and their counts, and what did not match."""
    document, volume = divide(open_document(file, config.settings_for(file)), file)
    if volume and html is None:
        for part in records_of(document, file, config.settings_for(file)):
            show("".join(f"{line}\n" for line in (*report(part), "")))
        return
    ledger, regions = find_citations(document, config.settings_for(file))
    record = record_of(document, file, ledger, regions)
    if html is None:
        show("".join(f"{line}\n" for line in report(record)))
    elif html == "-":
        show(drawn(regions.document, ledger, record))
    else:
        if not html.lower().endswith((".html", ".htm")):  # it may be a document to inspect
            raise click.BadParameter("the file's name must end in .html", param_hint="--html")
        with write_whole(html, force=force) as out:
            out.write(drawn(regions.document, ledger, record))
        say(f"Wrote {html}.")
