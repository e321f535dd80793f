"""Runs each benchmark in a process of its own."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

from benchmarks._pdfs import add_arguments

TAKE_PDFS = ("extract", "ingest", "damage", "ocr")


def main() -> int:
    names = sorted(file.stem for file in Path(__file__).parent.glob("[!_]*.py"))
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(names)}")
    add_arguments(parser)
    given = parser.parse_args()
    if unknown := set(given.names) - set(names):
        parser.error(f"there is no benchmark {unknown.pop()}")
    passed = [f"--baseline={given.baseline}", *(f"--pdfs={folder}" for folder in given.pdfs)]
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = 0
    for name in given.names or names:
        print(f"\n== {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        failed |= subprocess.call(command + (passed if name in TAKE_PDFS else [])) != 0
    return failed


sys.exit(main())
