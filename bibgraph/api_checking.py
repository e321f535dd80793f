"""The part of ``Graph`` that says what is in doubt, and takes the user's answers."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from bibgraph.arguments import local_path
from bibgraph.graph.audit import Rates
from bibgraph.graph.store import Target
from bibgraph.pipeline import audit, documents, review
from bibgraph.pipeline.correct import Applied

if TYPE_CHECKING:
    from pandas import DataFrame

File = str | os.PathLike[str]


def _frame(header: tuple[str, ...], rows: list[list[object]], *numbers: str) -> "DataFrame":
    import pandas as pd

    frame = pd.DataFrame(rows, columns=list(header))
    return frame.assign(
        **{n: pd.to_numeric(frame[n], errors="coerce").astype("Int64") for n in numbers}
    )


class Checking:
    """``csv`` also writes a table to a sheet, which its ``apply_`` method reads back."""

    target: Target

    def documents(self, csv: File | None = None, *, force: bool = False) -> "DataFrame":
        """Each file with its author, year, title and doubts, the most doubtful first."""
        if csv:
            found = documents.write_documents(self.target, Path(local_path(csv)), force)
        else:
            found = documents.documents(self.target)
        return _frame(documents.HEADER, list(map(documents.as_row, found)), "item", "year")

    def apply_documents(self, sheet: File) -> Applied:
        return documents.apply_documents(self.target, Path(local_path(sheet)))

    def review(
        self,
        csv: File | None = None,
        *,
        limit: int | None = None,
        all: bool = False,
        force: bool = False,
    ) -> "DataFrame":
        """The open questions about works and people, the most consequential first."""
        asked = review.questions(self.target, limit, all).questions
        if csv:
            review.write_questions(Path(local_path(csv)), asked, force)
        return _frame(review.HEADER, list(map(review.as_row, asked)))

    def apply_review(self, sheet: File) -> Applied:
        return review.apply_answers(self.target, Path(local_path(sheet)))

    def audit(
        self,
        csv: File | None = None,
        *,
        references: int = audit.REFERENCES,
        pages: int = audit.PAGES,
        seed: int = audit.SEED,
        force: bool = False,
    ) -> "DataFrame":
        """A random sample of the references found, and of pages."""
        if csv:
            drawn = audit.write_audit(
                self.target, Path(local_path(csv)), references, pages, seed, force
            )
        else:
            drawn = audit.sample(self.target, references, pages, seed)
        return _frame(audit.HEADER, [audit.as_row(item, seed) for item in drawn], "page")

    def apply_audit(self, sheet: File, *, all_checked: bool = False) -> Rates:
        return audit.apply_audit(self.target, Path(local_path(sheet)), all_checked)

    def accuracy(self) -> Rates:
        """Precision and recall, from all the marks that audits have stored."""
        return audit.rates(self.target)
