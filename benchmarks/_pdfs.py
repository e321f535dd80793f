"""The PDFs and the baseline that the benchmarks of reading share."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

SOURCES = Path(__file__).parents[1] / "examples" / "source"
BIBGRAPH = (sys.executable, "-m", "bibgraph")
VERSIONS = 6  # of each example paper, when no PDFs are given
REPEATS = 20  # of its text, to reach the length of an article


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float  # of the command and all its workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pdfs",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of PDFs; repeatable (default: long versions of the example papers)",
    )
    parser.add_argument(
        "--baseline",
        type=Path,
        default=Path(__file__).with_name("_baseline.py"),
        metavar="SCRIPT",
        help="a Python script that takes PDFs' paths (default: pdfminer.six and one pattern)",
    )


def _typeset(folder: Path) -> None:
    import typst

    for source in SOURCES.glob("[!_]*.typ"):
        head, _, body = source.read_text("utf-8").partition("\n)\n")
        for version in range(VERSIONS):
            text = head.replace('title: "', f'title: "Part {version + 1}: ') + "\n)\n"
            pdf = typst.compile(
                (text + body * REPEATS).encode(), root=str(SOURCES), ignore_system_fonts=True
            )
            (folder / f"{source.stem}-{version}.pdf").write_bytes(pdf)


@contextmanager
def pdfs_in(folders: list[Path]) -> Iterator[list[Path]]:
    with TemporaryDirectory() as scratch:
        if not folders:
            _typeset(Path(scratch))
        found = (file for folder in folders or [Path(scratch)] for file in folder.rglob("*"))
        if not (files := sorted(file for file in found if file.suffix.lower() == ".pdf")):
            sys.exit("there are no PDFs in those folders")
        yield files


def cost(*command: object) -> Cost:
    before, start = os.times(), time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    after, wall = os.times(), time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace")[-2000:])
    cpu = after.children_user + after.children_system
    return Cost(wall, cpu - before.children_user - before.children_system)
