"""The options of the commands that go online."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_POSITIVE = click.FloatRange(min=0, min_open=True)
_COUNT = click.IntRange(min=1)


def _headers(ctx: click.Context, param: click.Parameter, lines: tuple[str, ...]) -> dict[str, str]:
    pairs = [line.partition(":") for line in lines]
    if not all(colon and len(name.split()) == 1 for name, colon, _ in pairs):
        raise click.BadParameter("write it as 'Name: value'")
    return {name.strip(): value.strip() for name, _, value in pairs}


_OPTIONS = (
    click.option("--offline", is_flag=True, help="Use only the cache."),
    click.option("--rate", type=_POSITIVE, help="Requests a second to each host."),
    click.option("--concurrency", type=_COUNT, help="Requests at once [default: 4]."),
    click.option("--timeout", type=_POSITIVE, help="Seconds to wait for a server [default: 30]."),
    click.option("--retries", type=click.IntRange(min=0), help="For each request [default: 5]."),
    click.option("--max-errors", type=_COUNT, help="Stop after this many [default: 20]."),
    click.option("--max-mb", type=_POSITIVE, help="The largest answer to accept [default: 200]."),
    click.option("--user-agent", help="How to introduce yourself to servers."),
    click.option("--proxy", metavar="URL", help="An http:// or socks5:// proxy."),
    click.option(
        "--header",
        "headers",
        multiple=True,
        callback=_headers,
        metavar="'NAME: VALUE'",
        help="Sent only to the site that you name, and never stored.",
    ),
    click.option("--keep-cookies", is_flag=True, help="Send back the cookies that a site sets."),
    click.option("--cookies", "cookie_file", type=_FILE, help="Start from a cookies.txt file."),
    click.option("--ca-file", type=_FILE, help="Trust these certificates, not the usual ones."),
)


def http_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes ``http``: those fields of the client's ``Options`` that the user set."""

    @wraps(command)
    def with_http(*args: Any, max_mb: float | None, **kwargs: Any) -> Any:
        from bibgraph.web.client import Options

        given = {field.name: kwargs.pop(field.name, None) for field in fields(Options)}
        given["max_bytes"] = max_mb and int(max_mb * (1 << 20))
        return command(*args, http={k: v for k, v in given.items() if v is not None}, **kwargs)

    for option in reversed(_OPTIONS):
        with_http = option(with_http)
    return with_http
