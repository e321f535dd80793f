"""Time for a monograph with notes in each chapter, at two lengths. The ratio should be near 1."""

import random
import time

import typst

from bibgraph.extract.document import extract_record
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings

PAGES_A_CHAPTER = 30
NOTES_A_PAGE = 4
NEW_WORKS = 0.3  # of the notes
SYLLABLES = ["var", "lin", "do", "ker", "man", "sol", "tre", "bu", "nis", "gor", "wel", "ha"]


def book(pages: int, endnotes: bool) -> tuple[bytes, int, int]:
    """The PDF, with how many works and citations it has."""
    chance = random.Random(0)

    def word(syllables: int) -> str:
        return "".join(chance.choices(SYLLABLES, k=syllables)).title()

    works: list[str] = []

    def note() -> str:
        if works and chance.random() > NEW_WORKS:
            form = chance.choice(["Ibid.", chance.choice(works), chance.choice(works)])
            return f"{form}, {chance.randrange(1, 300)}."
        works.append(f"{word(3)}, _{word(4)} and {word(4)}_")
        return f"Anne {works[-1]} (Leeds: Harbour Press, {chance.randrange(1900, 2020)}), 4."

    source, back = [], ["\n= Notes\n"]
    for chapter in range(1, pages // PAGES_A_CHAPTER + 1):
        source.append(f"#counter(footnote).update(0)\n= Chapter {chapter}\n")
        back.append(f"== Chapter {chapter}\n")
        for number in range(1, PAGES_A_CHAPTER * NOTES_A_PAGE + 1):
            mark = f"#super[{number}]" if endnotes else f"#footnote[{note()}]"
            back.append(f"{number}\\. {note()}\n\n" if endnotes else "")
            page_break = "#pagebreak()" * (number % NOTES_A_PAGE == 0)
            source.append(f"#lorem({chance.randrange(60, 130)}){mark}\n\n{page_break}")
    data = typst.compile("".join(source + back * endnotes).encode(), ignore_system_fonts=True)
    return data, len(works), pages * NOTES_A_PAGE


def main() -> None:
    for endnotes in (False, True):
        costs = []
        for pages in (60, 60, 600):  # the first run warms the caches
            data, works, citations = book(pages, endnotes)
            start = time.process_time()
            record = extract_record(read_pdf(data, Settings()), "book.pdf", Settings())
            costs.append((time.process_time() - start) / pages)
        found = sum(reference.count for reference in record.references)
        print(
            f"{'endnotes' if endnotes else 'footnotes'}: "
            f"{len(record.references)} of {works} works, "
            f"{found} of {citations} citations; {costs[2] * 1000:.1f} ms a page at 600 pages, "
            f"{costs[2] / costs[1]:.2f} times that at 60"
        )


if __name__ == "__main__":
    main()
