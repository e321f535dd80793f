"""Reads randomly damaged PDFs. It fails on an unexpected error, a crash or a hang."""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._pdfs import SOURCES, add_arguments, pdfs_in
from bibgraph import extract_records

SECONDS = 60
FAULT = re.compile("unexpected|crashed|more than the limit")


def damaged(pdf: bytes, chance: random.Random) -> bytes:
    data = bytearray(pdf)
    at, length = chance.randrange(len(data)), chance.choice((1, 30, 1000, 20_000))
    match chance.randrange(6):
        case 0:
            del data[at:]
        case 1:
            del data[at : at + length]
        case 2:
            data[at : at + length] = bytes(length)
        case 3:
            data[at:at] = chance.randbytes(length)
        case 4:
            for _ in range(chance.choice((3, 30, 300))):
                data[chance.randrange(len(data))] = chance.randrange(256)
        case _:  # lengths, sizes and references that are well formed, but wrong
            numbers = list(re.finditer(rb"(?<=[ \[])\d+(?=[ \]/\n])", pdf))
            for number in chance.sample(numbers, min(len(numbers), 20)):
                data[number.start() : number.end()] = chance.choice((b"0", b"9")) * len(number[0])
    return bytes(data)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder to leave the damaged files in")
    given = parser.parse_args()
    chance = random.Random(given.seed)
    failures: dict[str, str] = {}
    with pdfs_in(given.pdfs or [SOURCES.with_name("corpus")]) as files, TemporaryDirectory() as tmp:
        folder = given.keep or Path(tmp)
        folder.mkdir(exist_ok=True)
        for number in range(given.count):
            data = damaged(chance.choice(files).read_bytes(), chance)
            (folder / f"{number}.pdf").write_bytes(data)
        records = extract_records(
            folder, failures=failures, timeout=SECONDS, settings={"ocr": "never"}
        )
        print(f"{sum(1 for _ in records)} of {given.count} damaged PDFs were read. Refused:")
    for cause, number in Counter(
        re.split(r" \(|: ", c)[0] for c in failures.values()
    ).most_common():
        print(f"{number:6} {cause}")
    faults = {Path(path).name: cause for path, cause in failures.items() if FAULT.search(cause)}
    print(f"{len(faults)} unexpected errors, crashes or hangs")
    for name, cause in faults.items():
        print(f"  {name}: {cause}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
