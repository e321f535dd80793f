"""CPU time of ``bibgraph extract --jobs 1``, against the baseline and PDFium's bare text."""

import argparse
import sys

import pypdfium2

from benchmarks._pdfs import BIBGRAPH, add_arguments, cost, pdfs_in

BARE = "PDFium's bare text"
BARE_TEXT = """
import sys, pypdfium2
for path in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    given = parser.parse_args()
    with pdfs_in(given.pdfs) as files:
        pages = sum(len(pypdfium2.PdfDocument(file)) for file in files)
        costs = {
            "baseline": cost(sys.executable, given.baseline, *files),
            "extract --jobs 1": cost(*BIBGRAPH, "extract", "--jobs", 1, "--ocr", "never", *files),
            BARE: cost(sys.executable, "-c", BARE_TEXT, *files),
        }
    print(f"{len(files)} PDFs, {pages:,} pages")
    for name, taken in costs.items():
        print(
            f"{name:20} {taken.cpu:7.1f} s CPU {1000 * taken.cpu / pages:6.1f} ms a page"
            f"   1/{costs['baseline'].cpu / taken.cpu:.1f} of the baseline"
            f"   {taken.cpu / costs[BARE].cpu:.1f} times {BARE}"
        )


if __name__ == "__main__":
    main()
