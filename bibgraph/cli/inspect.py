"""``bibgraph inspect``: how one document's citations were found."""

import click

from bibgraph.cli.reading import settings_options
from bibgraph.cli.talk import force_option, say, show
from bibgraph.config import Config
from bibgraph.extract.inspection.findings import findings_in
from bibgraph.extract.inspection.text import report
from bibgraph.files import write_whole
from bibgraph.pipeline.reader import open_with_bytes


@click.command("inspect")
@click.argument("file")
@click.option(
    "--html",
    is_flag=False,
    flag_value="-",
    metavar="[OUT]",
    help="Write the report beside the pages, with citations highlighted (default: stdout).",
)
@force_option
@settings_options
def inspect_command(file: str, html: str | None, force: bool, config: Config) -> None:
    """Show FILE's citation style, its references and their counts, and what did not match."""
    if html not in (None, "-") and not str(html).lower().endswith((".html", ".htm")):
        # It may be a document to inspect.
        raise click.BadParameter("the file's name must end in .html", param_hint="--html")
    document, data = open_with_bytes(file, config.settings_for(file))
    parts = findings_in(document, file, config.settings_for(file))
    if html is None:
        show("\n".join("".join(f"{line}\n" for line in report(part)) for part in parts))
        return
    from bibgraph.extract.inspection.html import drawn  # SciPy is slow to import

    page = drawn(document, parts, data)
    if html == "-":
        show(page)
    else:
        with write_whole(html, force=force) as out:
            out.write(page)
        say(f"Wrote {html}.")
