"""Fuzzes the name, reference, note and citation parsers. It needs ``pip install atheris``.

python -m tests.fuzz FOLDER -max_total_time=600 -timeout=10 -max_len=2000
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bibgraph"]):
    from bibgraph.extract.labeller import parse_reference
    from bibgraph.works.names import parse_name, parse_names
    from tests.extract import test_mentions as texts
    from tests.extract.resolve import test_scan as notes
    from tests.noted import noted

LISTS = [texts.DATED, texts.NUMBERED, texts.MLA, None]
WORDS = [*texts.PIECES, *notes.PIECES]


def consistent(record):
    for reference in (*record.references, *record.other_sources):
        assert reference.work.key
        assert reference.count == len(reference.mentions)


def check(data):
    """The first byte picks the parser. A byte that is not UTF-8 stands for a citing word."""
    choice, text = data[0] % 8 if data else 0, data[1:].decode(errors="surrogateescape")
    text = text.translate({0xDC80 + n: f"{WORDS[n % len(WORDS)]} " for n in range(128)})
    if choice < 4:
        consistent(texts.record(text, LISTS[choice]))
    elif choice == 4:
        consistent(texts.record("So it is [1] (Ward 1987).", text))
    elif choice == 5:
        consistent(noted(*text.split("\n")))
    elif choice == 6:
        assert parse_reference(text).key
    else:
        parse_name(text)
        assert all(name.family for name in parse_names(text))


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
