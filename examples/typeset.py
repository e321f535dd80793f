"""Typesets source/*.typ into corpus/*.pdf."""

from pathlib import Path

import typst

HERE = Path(__file__).parent

if __name__ == "__main__":
    for source in sorted(HERE.glob("source/[!_]*.typ")):
        pdf = typst.compile(str(source), ignore_system_fonts=True)
        (HERE / "corpus" / f"{source.stem}.pdf").write_bytes(pdf)
