"""``bibgraph crawl`` and ``bibgraph enrich``."""

import asyncio
import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bibgraph.cli.http import http_options
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import SOME_FAILED, count, force_option, progress_bar, say
from bibgraph.errors import BibgraphError
from bibgraph.files import check_replaceable, write_whole
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.queries.lookup import find_publication
from bibgraph.graph.store import Target, open_store
from bibgraph.model import Record, Work

if TYPE_CHECKING:
    from bibgraph.web.crawl.service import Service

SHOWN = 10  # of a list of failures or unknown seeds
_SERVICES = {"semantic-scholar": "SemanticScholar", "openalex": "OpenAlex", "crossref": "Crossref"}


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


def _ask(
    work: Callable[[Any], Any], name: str, http: dict[str, Any], cache: Path, base_url: str | None
) -> tuple[Any, "Service"]:
    """Runs a coroutine function on the opened service."""
    from bibgraph.web.client import Options, StoppedError

    kind = getattr(import_module(f"bibgraph.web.crawl.{name.replace('-', '_')}"), _SERVICES[name])

    async def run() -> tuple[Any, "Service"]:
        async with kind.open(Options(**{"rate": kind.rate, **http}), cache, base_url) as service:
            return await work(service), service

    try:
        return asyncio.run(run())
    except StoppedError as error:
        raise BibgraphError(f"{error}. Run the same command again to go on from here.") from error


def _some(label: str, lines: list[str]) -> None:
    for line in lines[:SHOWN]:
        say(f"{label}: {line}")
    if len(lines) > SHOWN:
        say(f"{label}: {len(lines) - SHOWN:,} more")


def _finish(service: "Service") -> None:
    _some("Note", service.notes)
    _some("Failed", service.failures)
    if service.failures:
        raise click.exceptions.Exit(SOME_FAILED)


def _graph_works(target: Target, keys: tuple[str, ...]) -> tuple[list[Work], list[Work]]:
    """The works with these keys, and those of the corpus."""
    with open_graph(target) as store:
        wanted = {find_publication(store, key)["key"] for key in keys}
        rows = store.run("web/works:all")
    return (
        [decode_work(row["work"]) for row in rows if row["key"] in wanted],
        [decode_work(row["work"]) for row in rows if row["in_corpus"]],
    )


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
@_service_options("semantic-scholar", "openalex")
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
    from bibgraph.web.crawl import results
    from bibgraph.web.crawl.walk import Limits, Seeds, crawl

    from_graph = keys or corpus or corpus_authors
    if not (papers or authors or from_graph):
        raise click.UsageError(
            "give paper ids or DOIs, --author, --key, --corpus or --corpus-authors"
        )
    if json_file:
        check_replaceable(json_file, force=force)
    named, own = _graph_works(target, keys) if from_graph else ([], [])
    seeds = Seeds(papers, authors, named + own * corpus, own * corpus_authors)
    with progress_bar("Papers") as progress:
        found, used = _ask(
            lambda s: crawl(s, seeds, Limits(**limits), progress), service, http, cache, base_url
        )
    _some("Not found", found.unknown)
    if not found.papers:
        _some("Failed", used.failures)
        raise BibgraphError("found no papers to start from")
    if json_file:
        with write_whole(json_file, force=force) as file:
            json.dump(results.as_json(found), file)
    else:
        with open_store(target, create=True) as store:
            results.save(store, results.as_records(found, used.name))
            dedupe(store)
    say(
        f"Found {count(len(found.papers), 'paper')} and {count(len(found.edges), 'citation')} "
        f"with {count(used.client.requests, 'request')}."
    )
    if len(found.papers) >= limits["max_papers"]:
        say(f"The crawl stopped at --max-papers {limits['max_papers']}; there may be more.")
    _finish(used)


@click.command("enrich")
@click.option("--corpus", is_flag=True, help="Look up only the corpus's own papers.")
@click.option("--limit", type=click.IntRange(min=1), help="Only this many, the most cited first.")
@_service_options("crossref", "openalex")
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
    from bibgraph.web.crawl.enrich import enrich, wanting

    with open_graph(target) as store:
        rows = store.run("web/works:all")
    works = wanting(decode_work(row["work"]) for row in rows if row["in_corpus"] or not corpus)
    works = works[:limit]
    records: list[Record] = []
    try:
        with progress_bar("Works") as progress:
            _, used = _ask(
                lambda s: enrich(s, works, records, progress), service, http, cache, base_url
            )
    finally:
        with open_store(target) as store:
            load_records(store, records)
            dedupe(store)
        say(f"Enriched {len(records):,} of {count(len(works), 'work')}.")
    _finish(used)
