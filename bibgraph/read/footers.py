"""Text at a page's foot that does not recur, and so stays in the body: an imprint, a licence.

It may name the document or cite a work, so it is read. It is only kept out of the sentences that
run past it.
"""

from collections.abc import Iterator, Sequence
from statistics import median

from bibgraph.read.document import Line

SMALL_TYPE = 0.95  # of the usual size
MOST_LINES = 15
APART = 1.3  # of the leading above, for small type
FAR_APART = 2.0  # for type of the usual size


def footers(lines: Sequence[Line]) -> Iterator[range]:
    """The indices of each footer's lines."""
    ends = [n for n in range(1, len(lines)) if not _below(lines[n - 1], lines[n])]
    small = SMALL_TYPE * median(line.size for line in lines) if ends else 0
    for top, end in zip([0, *ends], ends, strict=False):
        starts = range(max(top + 2, end - MOST_LINES), end)
        start = next((n for n in starts if _is_footer(lines[n - 2 : end + 1], small)), end)
        first_page = lines[top].page == lines[0].page
        if start < end and (first_page or not _introduces(lines[start - 1])):
            yield range(start, end)


def _below(above: Line, line: Line) -> bool:
    return line.page == above.page and line.baseline > above.baseline - above.size


def _is_footer(lines: Sequence[Line], small: float) -> bool:
    """`lines` are two of the text, the block that ends the column, and the next column's first."""
    before, above, *block, following = lines
    if block[0].text[0].islower() and block[0].text.split()[0].isalpha():
        return False
    leading = min(max(above.baseline - before.baseline, above.size), 2.5 * above.size)
    gap = (block[0].baseline - above.baseline) / leading
    if all(line.size < small for line in block):
        goes_on = following.size < small and following.text[0].islower()  # a long quotation
        return gap > APART and not goes_on
    return gap > FAR_APART and _runs_on(above) and following.text[0].islower() and len(block) < 3


def _runs_on(line: Line) -> bool:
    return line.slack < line.size and (line.text[-1].isalpha() or line.text[-1] in "-,")


def _introduces(line: Line) -> bool:
    """Whether a quotation or a table follows."""
    return line.text.endswith(":") or (line.text[-1] == "," and not _runs_on(line))
