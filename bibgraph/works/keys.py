"""Reads an Author Year key as people type it: "Lewis 1973a", "Kant [1781] 1998", "Plato, Meno"."""

import re

from bibgraph.model import Name, Work

KEY = re.compile(
    r"(?P<names>\D{1,200}?|.{1,200}\s)[\s,_(]*(?:\[(?P<original>\d{3,4})\]\s*)?"
    r"(?:(?P<year>1\d{3}|20\d\d|(?<= )\d{3})|\b(?P<status>forthcoming|n\.\s?d\.?))"
    r"[ -]?(?P<letter>[a-z]{0,2})\)?\.?",
    re.I,
)
_CLASSIC = re.compile(r"([^\W\d][^,\d]*), (\D+)")
_ET_AL = re.compile(r",?\s+et\.? al\.?$", re.I)
_AND = re.compile(r",?\s+(?:&|and)\s+|\s*[,;/&]\s*")
_INITIALS = re.compile(r"((?:\w\.[\s-]*)*)(.*)")
_BODY_WORDS = 3  # a name of this many capitalised words is an organisation's


def parse_key(key: str) -> Work | None:
    """The work that the key stands for. A key holds surnames only, so none is split."""
    if found := KEY.fullmatch(key):
        names = found["names"].strip(" ,")
        status = (found["status"] or "").lower()
        return Work(
            authors=tuple(map(_name, filter(None, _AND.split(_ET_AL.sub("", names))))),
            et_al=bool(_ET_AL.search(names)),
            year=int(found["year"]) if found["year"] else None,
            original_year=int(found["original"]) if found["original"] else None,
            letter=found["letter"].lower(),
            status="forthcoming" if status == "forthcoming" else "n.d." if status else None,
        )
    if found := _CLASSIC.fullmatch(key):
        return Work((Name(found[1]),), title=found[2], kind="classic")
    return None


def _name(text: str) -> Name:
    initials = _INITIALS.fullmatch(text)
    if initials and initials[1] and initials[2]:
        return Name(initials[2], initials[1].strip())
    return Name(text, corporate=sum(word[0].isupper() for word in text.split()) >= _BODY_WORDS)
