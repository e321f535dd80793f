"""Where a citation ends."""

import re

from bibgraph.extract.grammar import (
    EDITOR_MARK,
    OTHERS,
    SECOND_HAND,
    SIGNAL,
)

LONGEST_CITATION = 700  # characters

_STRUCTURE = re.compile(
    r"(?=[()\[\];.,?!])(?:[()\[\]]|;(?! [Ii]n:)"  # the look-ahead only saves time
    rf"|. (?:But )?(?=(?:as )?{SECOND_HAND}|(?!{OTHERS}){SIGNAL}[ ,:]))"
)
_AMONG_EDITORS = re.compile(rf"(?:;[^;:()\d]{{2,50}}){{1,8}}\({EDITOR_MARK}")


def clause_end(mask: str, start: int) -> int:
    """The semicolon, closing bracket or "see also" that no citation at `start` goes past."""
    limit = min(start + LONGEST_CITATION, len(mask))
    depth = 0
    for found in _STRUCTURE.finditer(mask, start, limit):
        depth += (found[0] in "([") - (found[0] in ")]")
        outside = not depth and found[0] not in ")]"
        if depth < 0 or (outside and not _AMONG_EDITORS.match(mask, found.start())):
            return found.start()
    return limit
