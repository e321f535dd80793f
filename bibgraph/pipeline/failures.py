"""The list of what failed, as ``--failed-list`` and a harvest write it."""

from collections.abc import Mapping

from bibgraph.export.spreadsheet import one_line


def failure_lines(failures: Mapping[str, str]) -> list[str]:
    """A path or URL, a tab and the cause."""
    return [f"{one_line(path)}\t{one_line(failures[path])}\n" for path in sorted(failures)]
