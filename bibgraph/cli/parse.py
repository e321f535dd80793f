"""``bibgraph parse``: reference strings in, their fields out."""

import json
from typing import TextIO

import click

from bibgraph.errors import BibgraphError
from bibgraph.extract.labeller import parse_reference
from bibgraph.model import to_json


@click.command("parse")
@click.argument("file", type=click.File(encoding="utf-8-sig"), default="-")
def parse_command(file: TextIO) -> None:
    """Split reference strings into fields.

    Reads one reference a line from FILE or standard input, and prints one JSON object a line.
    An empty line gives an object with empty fields, so that the output stays in step.
    """
    try:
        for raw in map(str.strip, file):
            fields = {**to_json(parse_reference(raw)), "raw": raw}
            click.echo(json.dumps(fields, ensure_ascii=False).encode())
    except UnicodeDecodeError as error:
        raise BibgraphError(f"{file.name} is not UTF-8 text; save it as UTF-8.") from error
