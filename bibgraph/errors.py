"""Failures that users can act on. The command line prints them as one line, with no traceback."""


class BibgraphError(Exception):
    """Something went wrong; the message says what, and with which file or server."""


class UnreadableError(BibgraphError):
    """One input cannot be read. The message gives the cause; whoever catches it adds the path."""


class LimitError(UnreadableError):
    """An input is past one of the stated limits."""


def install_advice(extra: str) -> str:
    """How to add an extra. pip does not reach a bibgraph that uv has installed."""
    spec = f'".[{extra}]"'  # Windows's shell knows no single quotes
    return f"in bibgraph's folder, run uv tool install {spec} or pip install {spec}"
