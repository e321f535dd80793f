"""The usual script: pdfminer.six's text and one pattern, in one process. It takes PDFs' paths."""

import re
import sys
from collections import Counter

from pdfminer.high_level import extract_text

AUTHOR_YEAR = re.compile(r"\b([A-Z][\w-]+)(?: et al\.)?,?\s\(?(\d{4}[a-z]?)\b")

if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(path, Counter(AUTHOR_YEAR.findall(extract_text(path))))
