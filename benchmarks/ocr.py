"""Reading one scan at a time, against OCRmyPDF; and reading it again from the cache."""

import argparse
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._pdfs import BIBGRAPH, SOURCES, Cost, add_arguments, cost, pdfs_in
from bibgraph.read import pdfium_engine
from bibgraph.read.ocr import needs_ocr
from bibgraph.settings import Settings
from tests.scanned import highlighted, scanned

EXAMPLE = SOURCES.with_name("corpus") / "antiquary.pdf"


def scanned_pages(file: Path) -> int:
    """0 if any page has text, since OCRmyPDF refuses such a file."""
    pages = pdfium_engine.read(file.read_bytes(), Settings()).pages
    return len(pages) if all(map(needs_ocr, pages)) else 0


def measure(file: Path, scratch: Path) -> dict[str, Cost]:
    os.environ["BIBGRAPH_CACHE"] = str(scratch / "cache")
    marked = scratch / "highlighted.pdf"
    marked.write_bytes(highlighted(file.read_bytes()))
    found = {
        "bibgraph extract": cost(*BIBGRAPH, "extract", file),
        "with another setting": cost(*BIBGRAPH, "extract", file, "--end", "^Index$"),
        "with a highlight": cost(*BIBGRAPH, "extract", marked),
    }
    if shutil.which("ocrmypdf"):
        found["ocrmypdf"] = cost("ocrmypdf", "--quiet", file, scratch / "out.pdf")
    return found


def show(name: str, pages: int, costs: dict[str, Cost]) -> None:
    print(f"{name}, {pages} pages")
    first, peer = costs["bibgraph extract"], costs.get("ocrmypdf")
    for label, spent in costs.items():
        base, whose = (peer, "OCRmyPDF's") if spent is first else (first, "the first run's")
        line = f"  {label:22} {spent.wall:6.1f} s wall {spent.cpu:6.1f} s CPU"
        if base and spent is not peer:
            line += f"; {spent.wall / base.wall:.2f} and {spent.cpu / base.cpu:.2f} of {whose}"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    given = parser.parse_args()
    if not shutil.which("tesseract"):
        print("Tesseract is not installed.")
        return
    with TemporaryDirectory() as folder:
        if not given.pdfs:
            Path(folder, EXAMPLE.name).write_bytes(scanned(EXAMPLE.read_bytes(), degrees=0.5))
        with pdfs_in(given.pdfs or [Path(folder)]) as files:
            for file in files:
                if pages := scanned_pages(file):
                    with TemporaryDirectory() as scratch:
                        show(file.name, pages, measure(file, Path(scratch)))


if __name__ == "__main__":
    main()
