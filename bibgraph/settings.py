"""How one file is read and extracted. The defaults need no configuration."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class TextBox:
    """Part of a page to read, in points from its top left corner."""

    left: float
    top: float
    right: float
    bottom: float
    page: int | None = None  # None: every page that has no boxes of its own


@dataclass(frozen=True, slots=True)
class Classic:
    """A primary text: a work that is cited by siglum or standard pagination."""

    author: str
    title: str
    author_forms: tuple[str, ...] = ()  # "Arist.", "Aristoteles"
    title_forms: tuple[str, ...] = ()  # "NE", "Eth. Nic."
    year: int | None = None  # of first publication, for a work since printing
    system: str | None = None  # of standard pages, from data/passages.toml: "Stephanus"
    span: str = ""  # the pages that it fills there: "142-210", "4:385-463"


@dataclass(frozen=True, slots=True)
class Settings:
    pdf_engine: Literal["pdfium", "pdfminer"] = "pdfium"
    ocr: Literal["auto", "never", "always"] = "auto"
    ocr_language: str = "auto"
    pages: tuple[tuple[int, int | None], ...] = ()  # inclusive ranges from 1; None: to the end
    start: str | None = None  # a regular expression: reading begins at the line that matches
    end: str | None = None  # reading stops before the line that matches
    boxes: tuple[TextBox, ...] = ()  # read in this order, instead of finding the columns
    headings: tuple[str, ...] = ()  # further headings of a bibliography
    patterns: tuple[str, ...] = ()  # further citation forms, with groups `author` and `year`
    stop_names: tuple[str, ...] = ()  # words that are never an author
    classics: tuple[Classic, ...] = ()

    def wants_page(self, number: int) -> bool:
        return not self.pages or any(a <= number <= (b or number) for a, b in self.pages)
