"""Mend what fonts do to text: ligatures, detached accents, private small capitals, odd spaces."""

import re
import unicodedata
from collections import Counter

from bibgraph.read.document import DIGITS, Line
from bibgraph.works.years import ANY_YEAR

FEWEST_YEARS = 3  # that vouch for a font's private digits

_ACCENTS = dict(zip("¨´`ˆ˜ˇ˘¯˚˙˝¸˛", "\u0308\u0301\u0300\u0302\u0303\u030c\u0306\u0304\u030a\u0307\u030b\u0327\u0328", strict=True))  # fmt: skip # noqa: E501
# The letters that each accent is found on, which keeps "Kant´s" from gaining an "ś".
_CARRIERS = {"´": "aeiouyıcnz", "`": "aeiouı", "¨": "aeiouyı", "ˆ": "aeiouı", "˜": "anoı"}
_MARKS = "".join(_ACCENTS)
_DETACHED = re.compile(rf"([^\W\d{_MARKS}]?)( ?)([{_MARKS}])( ?)([^\W\d{_MARKS}]?)")
_MISREAD_STOP = re.compile(r"(?<=[A-Z])„(?= |$)")  # OCR's reading of "Lewis, D.,"
_LETTER_SPACED = re.compile(
    r" (?<=[A-ZÄÖÜ] )(?<!\w\w )[a-zäöüß](?: [a-zäöüß])+(?![^\W\d])(?: (?=[,.:]))?"
)
_PRIVATE = "[\ue000-\uf8ff]"
_PRIVATE_NUMBER = re.compile(f"{_PRIVATE}(?<!{_PRIVATE}.){_PRIVATE}{{3}}(?!{_PRIVATE})")
# OCR reads the old-style figures 1 and 0 as letters: "r98o", "2oo6".
_OLD_STYLE_YEAR = re.compile(r"[rI2](?<!\w.)(?:(?<!2)[5-9][\drIo]|(?<=2)[o0][o0rI1])[\drIo]\b")
_OLD_STYLE = str.maketrans("rIo", "110")
_HAS_ACCENT = re.compile(rf"[{_MARKS}]")

_REPLACEMENTS: dict[int, str] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x09, 0xA0, 0x202F, 0x3000, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0x02, 0xFFFE, 0x2010, 0x2011], "-"),
    **dict.fromkeys(range(0xD800, 0xE000), ""),
    0xAD: "",
    # TeX's T1 encoding, and Windows-1252 read as Latin-1, in fonts with no Unicode map
    **dict(zip(range(0x1B, 0x20), ["ff", "fi", "fl", "ffi", "ffl"], strict=True)),
    **dict(zip([0x10, 0x11, 0x15, 0x16], "“”–—", strict=True)),
    **dict(zip([0x84, *range(0x91, 0x95), 0x96, 0x97], "„‘’“”–—", strict=True)),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    # Adobe's private codes for old-style digits and small capitals
    **{0xF700 + code: chr(code) for code in [*range(0x30, 0x3A), *range(0x61, 0x7B)]},
    **{0xF700 + code: chr(code) for code in range(0xE0, 0x100)},
}
_REPLACED = re.compile(f"[{re.escape(''.join(map(chr, _REPLACEMENTS)))}]")
_NEEDS_MENDING = re.compile(r"[^ -_a-~À-ſ–—‘’“”]")


def _attach(match: re.Match[str]) -> str:
    before, space_before, accent, space_after, after = match.groups()

    def marked(letter: str) -> str | None:
        if not letter or letter.lower() not in _CARRIERS.get(accent, letter.lower()):
            return None
        whole = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
        return whole if len(whole) == 1 else None

    if accent == "`" and (space_before or not before):  # an opening quotation mark
        return match[0]
    following, preceding = marked(after), marked(before)
    if following and not (space_after and preceding):
        return before + (space_before if after.isupper() else "") + following
    if preceding:
        return preceding + ("" if after.islower() else space_after) + after
    return match[0]


def mend(text: str) -> str:
    """One line of text as its author typed it."""
    text = text.strip()
    plain = text.isascii() and text.isprintable() and "`" not in text
    if not plain and _NEEDS_MENDING.search(text):
        if text.endswith("\xad"):
            text = text[:-1] + "-"
        text = _REPLACED.sub(lambda match: _REPLACEMENTS[ord(match[0])], text)
        if "„" in text:
            text = _MISREAD_STOP.sub(".,", text)
        text = unicodedata.normalize("NFC", text.replace("ı\u0301", "í")).strip()
        if _HAS_ACCENT.search(text):
            text = _DETACHED.sub(_attach, text)
    if _LETTER_SPACED.search(text):  # "M e i e r", as older printing stresses a name
        text = _LETTER_SPACED.sub(lambda letters: letters[0].replace(" ", ""), text)
    return " ".join(text.split()) if "  " in text else text


def mend_years(text: str) -> str:
    """For a line of a scan."""
    return _OLD_STYLE_YEAR.sub(lambda year: year[0].translate(_OLD_STYLE), text)


def restore_digits(lines: list[Line]) -> None:
    """Maps private-use codes to digits, by the offset at which most numbers read as years."""
    numbers = _PRIVATE_NUMBER.findall(
        "\n".join([x.text for x in lines if not x.text.isprintable()])
    )
    zeros = Counter(
        zero
        for number in numbers
        for zero in (ord(number[0]) - 1, ord(number[0]) - 2)
        if ANY_YEAR.fullmatch(number.translate(_digits_from(zero)))
    )
    for zero, years in zeros.most_common(1):
        if years >= FEWEST_YEARS:
            for line in lines:
                line.text = line.text.translate(_digits_from(zero))


def _digits_from(zero: int) -> dict[int, str]:
    return dict(enumerate(DIGITS, zero))
