"""``bibgraph text``: documents' clean text in reading order."""

from collections.abc import Iterator
from pathlib import Path

import click

from bibgraph.cli.reading import settings_options
from bibgraph.cli.talk import count, finish, force_option, say, say_failed
from bibgraph.config import Config
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.files import write_whole
from bibgraph.pipeline.reader import open_document
from bibgraph.read.document import Document
from bibgraph.read.render import RENDERERS


def opened(file: str, config: Config) -> Document:
    try:
        return open_document(file, config.settings_for(file))
    except UnreadableError as error:
        raise BibgraphError(f"{file}: {error}") from error


def _documents(file: str, config: Config) -> Iterator[tuple[str, Document | UnreadableError]]:
    if file.lower().endswith((".warc", ".warc.gz")):
        from bibgraph.sources.warc import documents

        yield from documents(Path(file), config.settings_for(file))
    else:
        yield Path(file).stem, opened(file, config)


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

    FILE is a PDF, DOCX, HTML or text file, or a WARC file of many documents.
    """
    failures = {}
    written = 0
    for name, document in _documents(file, config):
        if isinstance(document, UnreadableError):
            failures[name] = str(document)
            say_failed(name, str(document))
        elif out is None:
            click.echo(RENDERERS[form](document).encode(), nl=False)
        else:
            target = out / f"{name}.{form}"
            if target.resolve() == Path(file).resolve():
                raise BibgraphError(f"{file}: the text would replace it; choose another --out")
            with write_whole(target, force=force) as stream:
                stream.write(RENDERERS[form](document))
            written += 1
    if out:
        say(f"Wrote {count(written, 'file')} to {out}.")
    finish(failures)
