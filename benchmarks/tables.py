"""Reading indexes' exports and matching a metadata table, and how the time grows with the size."""

import time
from collections.abc import Callable

from bibgraph import formats
from bibgraph.formats.managers import read_entries
from bibgraph.model import Work
from bibgraph.sources.catalogue import Catalogue

ROWS = 500
GROWTH = 4
REFERENCES = 40  # of a record


def _name(number: int) -> str:
    return "".join(chr(ord("a") + int(digit)) for digit in str(number)).title() + "son"


def _cited(form: str, row: int) -> str:
    numbers = range(row * REFERENCES, (row + 1) * REFERENCES)
    return "; ".join(form.format(name=_name(n), n=n % 90 + 1) for n in numbers)


def web_of_science(rows: int) -> int:
    form = "{name} J, 1971, J TIDES, V{n}, P12"
    lines = (f"J\tVale, I\tSalt {row}\t{_cited(form, row)}" for row in range(rows))
    data = "\n".join(["PT\tAU\tTI\tCR", *lines]).encode()
    return sum(len(record.references) for record in formats.read("wos", data, ""))


def scopus(rows: int) -> int:
    form = "{name} J., Lind P., Salt and ink, Tides, {n}, 2, pp. 12-20, (1971)"
    lines = (f'Vale I.,Salt {row},2010,"{_cited(form, row)}"' for row in range(rows))
    data = "\n".join(["Authors,Title,Year,References", *lines]).encode()
    return sum(len(record.references) for record in formats.read("scopus_csv", data, ""))


def metadata(rows: int) -> int:
    """Every file has the same name, as Zotero's may."""
    names = [f"{number}/Full Text.pdf" for number in range(10 * rows)]
    lines = (f"/elsewhere/{name},{_name(n)},1971" for n, name in enumerate(names))
    entries = read_entries("\n".join(["file,author,year", *lines]).encode(), "m.csv")
    paths = [f"/corpus/{name}" for name in names]
    table = Catalogue("/m.csv", entries).among(paths)
    return sum(table.match(path, Work()) is not None for path in paths)


def _each(work: Callable[[int], int], rows: int) -> float:
    start = time.process_time()
    items = work(rows)
    return (time.process_time() - start) / items


def main() -> None:
    for work, item in ((web_of_science, "reference"), (scopus, "reference"), (metadata, "file")):
        work(1)  # imports and word lists
        small, large = _each(work, ROWS), _each(work, GROWTH * ROWS)
        print(
            f"{work.__name__:15} {1000 * large:.3f} ms a {item};"
            f" {large / small:.2f} times that of an input 1/{GROWTH} the size"
        )


if __name__ == "__main__":
    main()
