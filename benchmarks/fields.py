"""What parsing a reference costs, and how the cost grows with a string's length."""

import random
import time

from bibgraph.extract.labeller import parse_reference, parse_references
from bibgraph.extract.labeller.training.words import faker_names

RUNS = ["Roux, J., ", "Roux J. ", "de la ", "(1999) ", "A e ", "«a ", "1", "[", "10.1000/ ", "a"]


def seconds(texts):
    start = time.process_time()
    for text in texts:
        parse_reference(text)
    return time.process_time() - start


def main():
    rng = random.Random(1)
    names = [name for names in faker_names("last") for name in names]
    texts = [
        f"{rng.choice(names)}, A., and B. {rng.choice(names)}. {rng.randint(1900, 2020)}. "
        f"“The Tides at {rng.choice(names)}.” Port Studies {n % 90} ({n % 4}): {n}–{n + 20}."
        for n in range(2000)
    ]
    print(f"first reference, with loading the model: {seconds(texts[:1]) * 1000:.1f} ms")
    length = sum(map(len, texts)) // len(texts)
    print(f"a reference of {length} characters: {seconds(texts) / len(texts) * 1000:.2f} ms")
    start = time.process_time()
    parse_references(texts)
    print(f"the same among others: {(time.process_time() - start) / len(texts) * 1000:.2f} ms")
    print("time for a run four times as long (linear growth gives 4):")
    for run in RUNS:
        short, long = (
            seconds([f"{n}. {run * (size // len(run))}{n}" for n in range(10)])
            for size in (4000, 16000)
        )
        print(f"  {run!r:14}{long / short:5.1f}")


if __name__ == "__main__":
    main()
