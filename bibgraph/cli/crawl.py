"""``bibgraph crawl`` and ``bibgraph enrich``."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bibgraph.cli.http import http_options
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import SOME_FAILED, count, force_option, progress_bar, say
from bibgraph.graph.store import Target
from bibgraph.pipeline import crawl, enrich
from bibgraph.pipeline.services import Access
from bibgraph.web.crawl.walk import Limits

SHOWN = 10  # of a list of failures or unknown seeds


def _service_options(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        command = http_options(store_options(command))
        command = click.option("--base-url", metavar="URL", help="Where the service is.")(command)
        command = click.option(
            "--cache",
            type=click.Path(file_okay=False, path_type=Path),
            default=".bibgraph-cache",
            show_default=True,
            help="The folder in which answers are kept.",
        )(command)
        return click.option(
            "--service",
            type=click.Choice(names, case_sensitive=False),
            default=names[0],
            show_default=True,
        )(command)

    return decorate


def _some(label: str, lines: list[str]) -> None:
    for line in lines[:SHOWN]:
        say(f"{label}: {line}")
    if len(lines) > SHOWN:
        say(f"{label}: {len(lines) - SHOWN:,} more")


def _finish(done: crawl.Crawled | enrich.Enriched) -> None:
    _some("Note", done.notes)
    _some("Failed", done.failures)
    if done.failures:
        raise click.exceptions.Exit(SOME_FAILED)


@click.command("crawl")
@click.argument("papers", metavar="[ID_OR_DOI]...", nargs=-1)
@click.option("--author", "authors", multiple=True, metavar="ID", help="Start from their papers.")
@click.option("--key", "keys", multiple=True, help="Start from this work in the graph.")
@click.option("--corpus", is_flag=True, help="Start from all the corpus's papers.")
@click.option("--corpus-authors", is_flag=True, help="Start from all papers by their authors.")
@click.option(
    "--direction",
    type=click.Choice(["references", "citations", "both"]),
    default="both",
    show_default=True,
)
@click.option("--depth", type=click.IntRange(min=0), default=1, show_default=True, help="Steps.")
@click.option("--max-papers", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--since", type=int, metavar="YEAR", help="Leave out earlier papers.")
@click.option(
    "-k",
    "--keywords",
    multiple=True,
    metavar="WORDS",
    help="Keep titles with all these words. Repeat it for alternatives.",
)
@click.option(
    "--json",
    "json_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write citation-crawler's nodes and edges here, and leave the graph alone.",
)
@force_option
@_service_options(*crawl.SERVICES)
def crawl_command(
    papers: tuple[str, ...],
    authors: tuple[str, ...],
    keys: tuple[str, ...],
    corpus: bool,
    corpus_authors: bool,
    json_file: Path | None,
    force: bool,
    service: str,
    cache: Path,
    base_url: str | None,
    http: dict[str, Any],
    target: Target,
    **limits: Any,
) -> None:
    """Follow references and citations outwards from some papers, and add them to the graph.

    Keys are read from S2_API_KEY and OPENALEX_API_KEY. A stopped crawl resumes from its cache.
    """
    start = crawl.Start(papers, authors, keys, corpus, corpus_authors)
    if start == crawl.Start():
        raise click.UsageError(
            "give paper ids or DOIs, --author, --key, --corpus or --corpus-authors"
        )
    access = Access(service, cache, base_url, http, say)
    with progress_bar("Papers") as progress:
        done = crawl.crawl(
            target,
            start,
            Limits(**limits),
            access,
            json_file=json_file,
            force=force,
            progress=progress,
        )
    _some("Not found", done.unknown)
    say(
        f"Found {count(done.papers, 'paper')} and {count(done.citations, 'citation')} "
        f"with {count(done.requests, 'request')}."
    )
    if done.papers >= limits["max_papers"]:
        say(f"The crawl stopped at --max-papers {limits['max_papers']}; there may be more.")
    _finish(done)


@click.command("enrich")
@click.option("--corpus", is_flag=True, help="Look up only the corpus's own papers.")
@click.option("--limit", type=click.IntRange(min=1), help="Only this many, the most cited first.")
@_service_options(*enrich.SERVICES)
def enrich_command(
    corpus: bool,
    limit: int | None,
    service: str,
    cache: Path,
    base_url: str | None,
    http: dict[str, Any],
    target: Target,
) -> None:
    """Add DOIs and full names to the graph's works, where author, title and year agree.

    This sends the works' authors, titles and years to the service. Set CROSSREF_MAILTO to your
    address, or OPENALEX_API_KEY to your key, to be served better.
    """
    access = Access(service, cache, base_url, http, say)
    with progress_bar("Works") as progress:
        done = enrich.enrich(target, access, corpus=corpus, limit=limit, progress=progress)
    say(f"Enriched {done.enriched:,} of {count(done.works, 'work')}.")
    _finish(done)
