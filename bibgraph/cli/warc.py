"""``bibgraph warc``."""

import random
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bibgraph.cli.http import http_options
from bibgraph.cli.talk import count, finish, force_option, say, say_failed, show
from bibgraph.errors import BibgraphError
from bibgraph.files import write_whole
from bibgraph.sources.warc import file_stem

if TYPE_CHECKING:
    from bibgraph.web.harvest.archive import Capture

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("warc")
def warc_command() -> None:
    """Look into WARC files."""


def _line(capture: "Capture") -> str:
    kind = capture.content_type.partition(";")[0]
    cells = capture.url, str(capture.status), kind, str(capture.size), capture.date
    return "\t".join("".join(filter(str.isprintable, cell)) for cell in cells)


@warc_command.command("list")
@click.argument("file", type=_FILE)
def list_command(file: Path) -> None:
    """Print each stored URL, with its status, type, size and date."""
    from bibgraph.web.harvest.archive import open_archive

    with open_archive(file) as archive:
        for capture in archive.captures.values():
            click.echo(_line(capture))
        for problem in archive.problems:
            say_failed(str(file), problem)
        finish(dict.fromkeys(archive.problems, ""))


@warc_command.command("validate")
@click.argument("file", type=_FILE)
def validate_command(file: Path) -> None:
    """Check that every record is whole and matches its digest."""
    from bibgraph.web.harvest.archive import open_archive

    with open_archive(file) as archive:
        archive.scan(check_digests=True)
    for problem in archive.problems:
        say_failed(str(file), problem)
    if archive.problems:
        raise BibgraphError(f"{file} is damaged")
    say(f"{file} is sound: {count(archive.records, 'record')}.")


@warc_command.command("sample")
@click.argument("file", type=_FILE)
@click.option("-n", "size", type=click.IntRange(min=1), default=5, show_default=True)
@click.option("--seed", type=int, help="For the same sample again.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also save the pages into this folder.",
)
@force_option
def sample_command(file: Path, size: int, seed: int | None, out: Path | None, force: bool) -> None:
    """List some stored pages, chosen at random."""
    from bibgraph.web.harvest.archive import open_archive

    with open_archive(file) as archive:
        pages = [c for c in archive.captures.values() if c.status == 200]
        for capture in random.Random(seed).sample(pages, min(size, len(pages))):
            click.echo(_line(capture))
            if out:
                kind = "html" if "html" in capture.content_type else "txt"
                name = f"{file_stem(capture.url)}.{'pdf' if capture.is_pdf else kind}"
                with write_whole(out / name, "wb", force=force) as saved:
                    saved.write(archive.reply(capture).body)


@warc_command.command("cat")
@click.argument("file", type=_FILE)
@click.argument("url")
def cat_command(file: Path, url: str) -> None:
    """Print what is stored for a URL, following stored redirects."""
    from bibgraph.web.harvest.archive import open_archive

    with open_archive(file) as archive:
        capture = archive.final(url)
        if capture is None:
            raise BibgraphError(f"{file} has no {url}; `bibgraph warc list` shows what it has")
        body = archive.reply(capture).body
        if sys.stdout.isatty():
            show(body.decode("utf-8", "replace"))
        else:
            click.echo(body, nl=False)


@warc_command.command("download")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("urls", metavar="[URL]...", nargs=-1)
@click.option("--from", "listed", type=_FILE, help="A file with a URL on each line.")
@click.option("--cache", "caches", type=_FILE, multiple=True, help="Reuse an earlier WARC file.")
@http_options
def download_command(
    file: Path,
    urls: tuple[str, ...],
    listed: Path | None,
    caches: tuple[Path, ...],
    http: dict[str, Any],
) -> None:
    """Fetch single URLs into a new WARC file."""
    from bibgraph.pipeline.harvest import download
    from bibgraph.web.client import Options

    if not urls and not listed:
        raise click.UsageError("give URLs, or --from FILE")
    wanted, failed = download(file, urls, listed, caches, Options(**http))
    for url, cause in failed.items():
        say_failed(url, cause)
    say(f"Stored {wanted - len(failed):,} of {count(wanted, 'URL')} in {file}.")
    finish(failed)
