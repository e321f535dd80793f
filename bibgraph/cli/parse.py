"""``bibgraph parse``: reference strings in, their fields out."""

import io
import json
from typing import BinaryIO

import click

from bibgraph.cli.talk import show_json
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.extract.labeller import parse_references
from bibgraph.model import to_json
from bibgraph.read.packed import decode

BATCH = 500  # lines that are labelled at once


@click.command("parse")
@click.argument("file", type=click.File("rb"), default="-")
def parse_command(file: BinaryIO) -> None:
    """Split reference strings into fields.

    Reads one reference a line from FILE or standard input, and prints one JSON object a line.
    An empty line gives an object with empty fields, so that the output stays in step.
    """
    try:
        lines = list(map(str.strip, io.StringIO(decode(file.read()), newline=None)))
        for start in range(0, len(lines), BATCH):
            batch = lines[start : start + BATCH]
            for raw, work in zip(batch, parse_references(batch), strict=True):
                show_json(json.dumps({**to_json(work), "raw": raw}, ensure_ascii=False))
    except UnreadableError as error:
        raise BibgraphError(f"{file.name}: {error}") from error
