"""Text that stays text when a CSV file is opened in a spreadsheet."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


def text_cell(text: str) -> str:
    """One line, with an apostrophe before whatever would start a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
