"""The evidence table: one row for each reference of each document."""

import csv
from collections.abc import Iterable
from pathlib import Path

from bibgraph.export.spreadsheet import text_cell
from bibgraph.files import write_whole
from bibgraph.model import Json

HEADER = ("file", "page", "raw", "key", "count", "citing_key", "kind", "origin")


def write_evidence(records: Iterable[Json], path: Path, force: bool = False) -> int:
    """Returns the number of rows. A statute or the like has no node, and so no key."""
    rows = 0
    with write_whole(path, force=force) as file:
        file.write("\ufeff")  # without the mark, Excel misreads UTF-8
        table = csv.writer(file, lineterminator="\n")
        table.writerow(HEADER)
        for record in records:
            source, citing = text_cell(record["path"]), _key(record["publication"])
            references = [*record["references"], *record.get("other_sources", ())]
            table.writerows(
                (
                    source,
                    reference.get("page"),
                    text_cell(reference["raw"]),
                    _key(reference),
                    reference["count"],
                    citing,
                    reference.get("kind", "publication"),
                    reference.get("origin", "list"),
                )
                for reference in references
            )
            rows += len(references)
    return rows


def _key(work: Json) -> str:
    return text_cell(work["key"]) if work.get("id") else ""
