"""Failures that users can act on. The command line prints them as one line, with no traceback."""


class BibgraphError(Exception):
    """Something went wrong; the message says what, and with which file or server."""


class UnreadableError(BibgraphError):
    """One input cannot be read. The message gives the cause; whoever catches it adds the path."""


class LimitError(UnreadableError):
    """An input is past one of the stated limits."""
