"""``bibgraph parse``: reference strings in, their fields out."""

import io
import json
from typing import BinaryIO

import click

from bibgraph.cli.talk import show_json
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.extract.labeller import parse_reference
from bibgraph.model import to_json
from bibgraph.read.packed import decode


@click.command("parse")
@click.argument("file", type=click.File("rb"), default="-")
def parse_command(file: BinaryIO) -> None:
    """Split reference strings into fields.

    Reads one reference a line from FILE or standard input, and prints one JSON object a line.
    An empty line gives an object with empty fields, so that the output stays in step.
    """
    try:
        for raw in map(str.strip, io.StringIO(decode(file.read()), newline=None)):
            fields = {**to_json(parse_reference(raw)), "raw": raw}
            show_json(json.dumps(fields, ensure_ascii=False))
    except UnreadableError as error:
        raise BibgraphError(f"{file.name}: {error}") from error
