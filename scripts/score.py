"""Score every evaluation set, print one table, and fail if a figure is below its record.

python scripts/score.py EVAL [--only SET]... [--record]
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click

RECORD = Path(__file__).with_name("scores.json")
TOLERANCE = 0.002  # rounding differs between processors, and can change a doubtful label
EXTRACTED = ("folders", "notes", "counted", "labelled", "restyled", "pitfalls")
INGESTED = ("folders", "counted", "pitfalls")
OF_EXTRACTION = ("key", "mean", "work", "second", "weight", "exact", "primary")
OF_GRAPH = ("self", "title", "warned", "quiet", "same.p", "same.r", "links", "copies", "label")
HELD_ROWS = ("all", "blind")

Figures = dict[str, dict[str, float]]  # by "set row", then by measure


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    """A file that cannot be read gives exit status 1, and counts against the score."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "BIBGRAPH_"))}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=cwd)
    if done.returncode > 1 or "Traceback" in done.stderr:
        raise click.ClickException(done.stderr)
    return done.stdout


def _documents(sets: Path, name: str) -> Iterator[tuple[str, str, float]]:
    scorer = import_module("score")
    with tempfile.TemporaryDirectory() as folder:
        scratch, gold = Path(folder), sets / name
        records = scratch / "extracted.jsonl"
        text = _run("bibgraph", "extract", gold, "--ocr", "never", "--format", "jsonl")
        records.write_text(text, "utf-8")
        extracted = graph = scorer.score(gold, records).figures()
        if name in INGESTED:
            _run("bibgraph", "ingest", gold, "--ocr", "never", cwd=scratch)
            _run("bibgraph", "export", "jsonl", "graph.jsonl", cwd=scratch)
            graph = scorer.score(gold, scratch / "graph.jsonl").figures()
    for figures, measures in ((extracted, OF_EXTRACTION), (graph, OF_GRAPH)):
        for figure, value in figures.items():
            row, _, measure = figure.partition(".")
            if measure in measures:
                yield row, measure, value


def _strings(sets: Path) -> Iterator[tuple[str, str, float]]:
    for task, file in (("parse", "dev.jsonl"), ("clusters", "clusters-dev.jsonl")):
        printed = _run(sys.executable, sets / "score_strings.py", task, sets / "strings" / file)
        yield "all", task, float(printed.split()[-1])


def _print(figures: Figures) -> None:
    measures = (*OF_EXTRACTION, *OF_GRAPH, "parse", "clusters")
    columns = [m for m in measures if any(m in row for row in figures.values())]
    click.echo(" " * 22 + "".join(f"{column:>9}" for column in columns))
    for name, row in figures.items():
        cells = (f"{row[c]:9.3f}" if c in row else f"{'-':>9}" for c in columns)
        click.echo(f"{name:22}{''.join(cells)}")


@click.command()
@click.argument("sets", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice([*EXTRACTED, "strings"]))
@click.option("--record", is_flag=True, help="Take these figures as the ones to hold.")
def main(sets: Path, only: tuple[str, ...], record: bool) -> None:
    """Score the evaluation sets in the folder SETS."""
    sets = sets.resolve()
    sys.path[0] = str(sets)  # the sets bring their scorer, which has this script's name
    figures: Figures = {}
    for name in only or (*EXTRACTED, "strings"):
        found = _strings(sets) if name == "strings" else _documents(sets, name)
        for row, measure, value in sorted(found):
            figures.setdefault(f"{name} {row}", {})[measure] = round(value, 3)
    _print(figures)
    recorded: Figures = json.loads(RECORD.read_text("utf-8"))
    if record:
        recorded |= {name: row for name, row in figures.items() if name.endswith(HELD_ROWS)}
        RECORD.write_text(json.dumps(recorded, indent=1) + "\n", "utf-8")
    fallen = [
        f"{name} {measure}: {figures[name].get(measure)}, recorded {value}"
        for name in recorded.keys() & figures.keys()
        for measure, value in recorded[name].items()
        if figures[name].get(measure, 0.0) < value - TOLERANCE
    ]
    if fallen:
        raise click.ClickException("\n  ".join(["These figures fell:", *sorted(fallen)]))


if __name__ == "__main__":
    main()
