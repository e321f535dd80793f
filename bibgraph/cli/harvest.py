"""``bibgraph harvest``."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from bibgraph.cli.http import http_options
from bibgraph.cli.talk import count, finish, force_option, progress_bar, say, say_failed, show
from bibgraph.errors import BibgraphError
from bibgraph.sources.warc import is_warc

if TYPE_CHECKING:
    from bibgraph.web.harvest.run import Outcome

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SHOWN = 20


def _show(url: str, selector: str, found: list[str]) -> None:
    for value in found or ["(nothing)"]:
        show(f"{url}\t{selector}\t{value[:300]}\n")


@click.command("harvest")
@click.argument("source", metavar="URL_OR_YAML")
@click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The new WARC file [default: HOST.warc.gz; none if offline].",
)
@click.option("--cache", "caches", type=_FILE, multiple=True, help="Reuse an earlier WARC file.")
@click.option("--refresh", is_flag=True, help="Fetch the archive's pages again, for new articles.")
@click.option(
    "--only",
    type=click.Choice(["archive", "articles"]),
    help="Fetch only the archive's pages, or only the articles that the cached ones list.",
)
@click.option("--since", metavar="DATE", help="Leave out earlier articles: 2004, 2004-06-30.")
@click.option("--until", metavar="DATE", help="Leave out later articles.")
@click.option("--known", type=_FILE, multiple=True, help="A list of articles to leave out.")
@click.option("--functions", type=_FILE, help="Your Python file, for python:NAME selectors.")
@click.option(
    "--allow-host", multiple=True, metavar="HOST", help="A private host to follow links to."
)
@click.option("--check", is_flag=True, help="Show what the selectors find on the cached pages.")
@force_option
@http_options
def harvest_command(
    source: str,
    out: Path | None,
    caches: tuple[Path, ...],
    refresh: bool,
    only: Literal["archive", "articles"] | None,
    since: str | None,
    until: str | None,
    known: tuple[Path, ...],
    functions: Path | None,
    allow_host: tuple[str, ...],
    check: bool,
    force: bool,
    http: dict[str, Any],
) -> None:
    """Fetch a journal's articles into a WARC file, for `bibgraph ingest`.

    An OJS journal or an OAI-PMH repository needs only its URL; other sites, a YAML file.
    """
    from bibgraph.pipeline.harvest import harvest, plan
    from bibgraph.web.client import Options

    offline = http["offline"] = http["offline"] or check
    if (offline or only == "articles") and not caches:
        raise click.UsageError("--offline, --check and --only articles need --cache FILE")
    if refresh and (offline or only == "articles"):
        raise click.UsageError("--refresh does not go with --offline, --check or --only articles")
    if "://" not in source and not Path(source).is_file():
        raise click.UsageError(f"{source} is neither a file nor a URL that starts with https://")
    if out and not is_warc(out.name):
        raise click.UsageError("the name given to --out must end in .warc.gz or .warc")
    job = plan(source, since, until, known, functions)
    with progress_bar("Articles") as progress:
        job = replace(
            job,
            output=out or (None if offline else job.output),
            caches=caches,
            only=only,
            refresh=refresh,
            allowed_hosts=allow_host,
            show=_show if check else job.show,
            progress=progress,
        )
        outcome, written = harvest(job, Options(**http), force)
    if not check:
        _report(outcome, written, only == "archive")


def _report(outcome: "Outcome", written: list[Path], archive_only: bool) -> None:
    for url, cause in list(outcome.failed.items())[:SHOWN]:
        say_failed(url, cause)
    for cause, number in Counter(outcome.skipped.values()).items():
        say(f"Skipped {count(number, 'URL')}: {cause}.")
    say(
        f"Listed {count(len(outcome.listed), 'article')} and fetched {len(outcome.good):,}, "
        f"with {count(outcome.requests, 'request')} and {outcome.cached:,} from the cache."
    )
    if written:
        say("Wrote {}, {} and {}.".format(*written))
    if archive_only:
        show("".join(f"{url}\n" for url in outcome.listed))
    if outcome.stopped:
        advice = f"; go on with --cache {written[0]} and another --out" if written else ""
        raise BibgraphError(outcome.stopped + advice)
    if not outcome.listed and (outcome.failed or not outcome.skipped):
        raise BibgraphError("found no articles")
    finish(outcome.failed)
