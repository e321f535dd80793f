"""Harvest: a journal's site into a WARC file, with lists of the URLs that came and that failed."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from bibgraph.errors import BibgraphError
from bibgraph.files import check_replaceable, write_together
from bibgraph.pipeline.failures import failure_lines
from bibgraph.web.client import Options, parse_url
from bibgraph.web.harvest import run
from bibgraph.web.harvest.run import Job, Outcome
from bibgraph.web.harvest.site import Site, load_functions, load_site, read_urls
from bibgraph.web.tasks import run_to_end


def plan(
    source: str, since: str | None, until: str | None, known: Sequence[Path], functions: Path | None
) -> Job:
    """The job for a journal's URL or a site's YAML file, with its output named after that."""
    url = str(parse_url(source)) if "://" in source else None
    site = Site() if url else load_site(Path(source))
    site.since, site.until = since or site.since, until or site.until
    site.known_urls = [*site.known_urls, *(one for file in known for one in read_urls(file))]
    user_functions = load_functions(functions)
    try:
        site.check(user_functions)
    except ValueError as error:
        raise BibgraphError(f"{source}: {error}") from error
    output = Path(f"{urlsplit(url).hostname if url else Path(source).stem}.warc.gz")
    return Job(site, url, output, functions=user_functions)


def harvest(job: Job, options: Options, force: bool = False) -> tuple[Outcome, list[Path]]:
    """Also gives the files that it wrote."""
    stem = re.sub(r"(?i)\.warc(\.gz)?$", "", str(job.output))
    lists = [Path(f"{stem}.good.txt"), Path(f"{stem}.failed.txt")]
    if job.output:
        check_replaceable(*lists, force=force)
    outcome = run_to_end(run.harvest(job, options))
    if not (job.output and job.output.exists()):
        return outcome, []
    with write_together(lists, force=force) as (good, failed):
        good.writelines(f"{url}\n" for url in sorted(outcome.good))
        failed.writelines(failure_lines(outcome.failed))
    return outcome, [job.output, *lists]


def download(
    file: Path, urls: Sequence[str], listed: Path | None, caches: Sequence[Path], options: Options
) -> tuple[int, dict[str, str]]:
    """Stores single URLs. Gives how many were asked for, and the cause for each that failed."""
    wanted = list(dict.fromkeys([*urls, *(read_urls(listed) if listed else ())]))
    if not wanted:
        raise BibgraphError(f"{listed} lists no URL")
    job = Job(Site(), output=file, caches=caches)
    # A list may come from anywhere, so only its first site counts as named by the user.
    return len(wanted), run_to_end(run.download(wanted, urls or wanted[:1], job, options))
