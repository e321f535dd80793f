"""``bibgraph text``: documents' clean text in reading order."""

from pathlib import Path

import click

from bibgraph.cli.reading import settings_options
from bibgraph.cli.talk import count, finish, force_option, say, say_failed, show
from bibgraph.config import Config
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.extract.regions import find_regions
from bibgraph.files import write_whole
from bibgraph.pipeline.reader import open_documents
from bibgraph.read.render import RENDERERS


@click.command("text")
@click.argument("file")
@click.option("--format", "form", type=click.Choice(list(RENDERERS)), default="txt")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a file for each document into this folder.",
)
@force_option
@settings_options
def text_command(file: str, form: str, out: Path | None, force: bool, config: Config) -> None:
    """Print FILE's text in reading order, without running heads and with hyphens mended.

    FILE is a PDF, DOCX, ODT, EPUB, HTML or text file, or a WARC file of many documents.
    """
    failures = {}
    written = 0
    settings = config.settings_for(file)
    for name, document in open_documents(file, settings):
        if isinstance(document, UnreadableError):
            failures[name] = str(document)
            say_failed(name, str(document))
            continue
        text = RENDERERS[form](find_regions(document, settings).zoned())
        if out is None:
            show(text)
        else:
            target = out / f"{name}.{form}"
            if target.resolve() == Path(file).resolve():
                raise BibgraphError(f"{file}: the text would replace it; choose another --out")
            with write_whole(target, force=force) as stream:
                stream.write(text)
            written += 1
    if out:
        say(f"Wrote {count(written, 'file')} to {out}.")
    finish(failures)
