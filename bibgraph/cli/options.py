"""Options that several commands share."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from bibgraph.cli.talk import progress_bar
from bibgraph.graph.store import Target


def store_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds ``--uri`` and ``--store``, and passes the store that they name as ``target``."""

    @click.option("--uri", metavar="URI", help="Use the Neo4j at this address [env: NEO4J_URI].")
    @click.option(
        "--store",
        "store_path",
        type=click.Path(file_okay=False, path_type=Path),
        help="Use the embedded store in this folder [default: .bibgraph].",
    )
    @wraps(command)
    def with_target(*args: Any, uri: str | None, store_path: Path | None, **kwargs: Any) -> Any:
        if uri and store_path:
            raise click.UsageError("give --uri or --store, not both")
        target = replace(Target.resolve(uri, store_path), watch=progress_bar)
        click.echo(f"Using {target}.", err=True)
        if target.uri:
            _import_the_driver_alone()
        return command(*args, target=target, **kwargs)

    return with_target


def _import_the_driver_alone() -> None:
    """Neo4j's driver imports these if it can, for features that no command uses."""
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
