"""Running the Tesseract program on a grey image, and reading its hOCR."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import TYPE_CHECKING, TypeAlias
from xml.etree import ElementTree

from bibgraph.errors import UnreadableError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[np.uint8]"

LONGEST_RUN = 600  # seconds
SURE_SCRIPT = 2.0  # Tesseract's confidence
ASCENDER = 0.7  # as a share of the type size
_TALL = re.compile(r"\w*[A-Zbdfhkl]")

_MAC_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")  # Homebrew and MacPorts
_INSTALL = (
    "it has pages with no readable text, and Tesseract is not installed. Install it (Debian and "
    "Ubuntu: apt install tesseract-ocr; macOS: brew install tesseract; Windows: winget install "
    "UB-Mannheim.TesseractOCR), or pass --ocr never to read only the pages that have text"
)


@dataclass(slots=True)
class Word:
    """Lengths are pixels from the image's top left corner."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    confidence: float  # 0 to 100


@dataclass(slots=True)
class Row:
    """A line of words."""

    words: list[Word]
    origin: tuple[float, float]  # a point on the baseline
    slope: float
    size: float  # of its type
    upright: bool

    def baseline(self, x: float) -> float:
        return self.origin[1] + self.slope * (x - self.origin[0])


def program() -> str:
    """Windows's installer does not add it to PATH, and macOS's apps lack Homebrew's PATH."""
    bases = ("ProgramFiles", "ProgramW6432", "ProgramFiles(x86)", "LOCALAPPDATA")
    folders = [
        os.path.join(os.environ[base], *between, "Tesseract-OCR")
        for base in bases
        if base in os.environ
        for between in ((), ("Programs",))
    ]
    folders += _MAC_FOLDERS if sys.platform == "darwin" else ()
    usual = os.pathsep.join(folders)
    return shutil.which("tesseract") or shutil.which("tesseract", path=usual) or "tesseract"


def _run(arguments: list[str], data: bytes = b"") -> bytes:
    # Pages are read in parallel already, and Tesseract's own threads cost more than they save.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            [program(), *arguments],
            input=data,
            capture_output=True,
            env=environment,
            timeout=LONGEST_RUN,
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError(f"Tesseract took more than {LONGEST_RUN} s over one page") from None
    except FileNotFoundError:
        raise UnreadableError(_INSTALL) from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split()[-40:])
        raise UnreadableError(f"Tesseract failed: {said or f'exit status {done.returncode}'}")
    return done.stdout


@cache
def _installed() -> list[str]:
    """A line that names the folder of the languages, and then their codes."""
    return _run(["--list-langs"]).decode(errors="replace").splitlines()


def languages() -> list[str]:
    return _installed()[1:]


@cache
def edition() -> str:
    """The program's version, and where its languages come from."""
    version = _run(["--version"]).decode(errors="replace").partition("\n")[0]
    return " ".join([version, *re.findall('"(.*)"', "".join(_installed()[:1]))])


def how_to_install(code: str) -> str:
    return (
        f"Install it (Debian and Ubuntu: apt install tesseract-ocr-{code.replace('_', '-')}; "
        "macOS: brew install tesseract-lang; Windows: run the installer again and tick it)"
    )


def require(language: str) -> None:
    """Raise unless Tesseract is installed with each language of "eng+deu"."""
    for code in language.split("+"):
        if code not in languages():
            raise UnreadableError(
                f"Tesseract has no data for the language {code!r} (it has "
                f"{', '.join(languages()) or 'none'}). {how_to_install(code)}"
            )


def portable(image: Image) -> bytes:
    """As PGM or, if it has no greys, as PBM, which Tesseract reads a tenth faster."""
    import numpy as np

    if ((image == 0) | (image == 255)).all():
        return b"P4 %d %d\n" % image.shape[::-1] + np.packbits(image == 0, axis=1).tobytes()
    return b"P5 %d %d 255\n" % image.shape[::-1] + image.tobytes()


def orientation(image: Image) -> tuple[int, str] | None:
    """How often the image must turn anticlockwise to be upright, and its script if that is sure."""
    try:
        report = _run(["-", "-", "--psm", "0", "--dpi", "300"], portable(image)).decode()
    except UnreadableError:  # too little text, or no data for orientations
        return None
    said = dict(re.findall(r"(.+): (\S+)", report))
    sure = float(said["Script confidence"]) >= SURE_SCRIPT
    return int(said["Orientation in degrees"]) // 90, said["Script"] if sure else ""


def _properties(element: ElementTree.Element) -> dict[str, list[str]]:
    parts = (part.split() for part in element.get("title", "").split(";"))
    return {part[0]: part[1:] for part in parts if part}


def read(image: Image, language: str, dpi: float, *options: str) -> list[list[Row]]:
    """The image's paragraphs."""
    arguments = ["-", "-", "-l", language, "--dpi", str(round(dpi)), *options]
    arguments += ["-c", "tessedit_do_invert=0", "-c", "tessedit_create_hocr=1"]
    arguments += ["-c", "textord_all_prop=1"]  # looking for fixed-pitch type only takes time
    root = ElementTree.fromstring(_run(arguments, portable(image)))
    paragraphs = ([_row(line) for line in paragraph] for paragraph in root.iterfind(".//{*}p"))
    return [kept for rows in paragraphs if (kept := [row for row in rows if row.words])]


def _row(line: ElementTree.Element) -> Row:
    words = []
    for span in line:
        if text := "".join(span.itertext()).strip():
            known = _properties(span)
            left, top, right, bottom = map(int, known["bbox"])
            words.append(Word(text, left, top, right, bottom, float(known["x_wconf"][0])))
    known = _properties(line)
    left, top, right, bottom = map(int, known["bbox"])
    upright = "textangle" not in known and (len(words) < 2 or right - left > bottom - top)
    slope, offset = map(float, known.get("baseline", ("0", "0")))
    size = float(known.get("x_size", [bottom - top])[0])
    row = Row(words, (left, bottom + offset), slope, size, upright)
    # Tesseract's own estimate of the size wavers too much to tell notes from the body.
    if tall := [row.baseline((w.left + w.right) / 2) - w.top for w in words if _TALL.match(w.text)]:
        row.size = max(1.0, median(tall) / ASCENDER)
    return row
