"""The deduplicated works as BibTeX and CSL-JSON, for Zotero and other reference managers."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from anyascii import anyascii

from bibgraph.files import write_whole
from bibgraph.files.own import sealed
from bibgraph.model import Json, Name, Work

_TEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_RECASED = ("title", "booktitle")
_CSL_TYPES = {
    "article": "article-journal",
    "incollection": "chapter",
    "book": "book",
    "misc": "document",
    "case": "legal_case",
    "statute": "legislation",
}


def write_bibtex(works: Iterable[tuple[str, Work]], path: Path, force: bool = False) -> list[Path]:
    entries = []
    for name, _, work in _named(works):
        fields = _bibtex_fields(work)
        lines = "".join(f"  {field} = {{{text}}},\n" for field, text in fields.items() if text)
        entries.append(f"@{_entry_type(work)}{{{name},\n{lines}}}\n\n")
    with write_whole(path, force=force) as file:
        file.write(sealed("".join(entries), "% {}"))
    return [path]


def write_csl_json(
    works: Iterable[tuple[str, Work]], path: Path, force: bool = False
) -> list[Path]:
    with write_whole(path, force=force) as file:
        file.write("[")
        for number, entry in enumerate(_named(works)):
            file.write(("," if number else "") + "\n")
            file.write(json.dumps(_csl_item(*entry), ensure_ascii=False))
        file.write("\n]\n")
    return [path]


def _named(works: Iterable[tuple[str, Work]]) -> Iterator[tuple[str, str, Work]]:
    """Add a citation key: ASCII, and unique whatever the letter case."""
    used: dict[str, int] = {}
    for key, work in works:
        name = re.sub(r"[^A-Za-z0-9]", "", anyascii(key)) or "work"
        used[name.lower()] = uses = used.get(name.lower(), 0) + 1
        yield name if uses == 1 else f"{name}-{uses}", key, work


def _entry_type(work: Work) -> str:
    if work.container:
        in_book = work.editors or (work.publisher and not work.volume)
        return "incollection" if in_book else "article"
    is_book = work.publisher or work.place or work.isbn or work.edited or work.kind == "classic"
    return "book" if is_book else "misc"


def _roles(work: Work) -> dict[str, tuple[Name, ...]]:
    return {
        "author": () if work.edited else work.authors,
        "editor": work.authors if work.edited else work.editors,
        "translator": work.translators,
    }


def _tex(text: str | int | None) -> str:
    return "" if text is None else " ".join(str(text).split()).translate(_TEX)


def _protected(title: str | int | None) -> str:
    """Styles and Pandoc lower-case a title's words, and Pandoc raises them, unless in braces."""
    # BibTeX takes a group that opens with a backslash for one letter, and recases what is in it.
    text = _tex(title)
    guard = "{}" if text.startswith("\\") else ""
    return f"{{{guard}{text}}}" if text else ""


def _bibtex_name(name: Name) -> str:
    if name.corporate or (not name.given and " " in name.family):
        return f"{{{_tex(name.family)}}}"
    parts = (_tex(part) for part in (name.family, name.suffix, name.given) if part)
    return ", ".join(f"{{{p}}}" if re.search(r"(?i),|\band\b", p) else p for p in parts)


def _bibtex_fields(work: Work) -> dict[str, str]:
    people = {role: " and ".join(map(_bibtex_name, names)) for role, names in _roles(work).items()}
    if work.et_al and work.authors:
        people["editor" if work.edited else "author"] += " and others"
    texts = {
        "title": work.title,
        "booktitle" if _entry_type(work) == "incollection" else "journal": work.container,
        "year": work.year or work.original_year,
        "origdate": work.original_year,
        "pubstate": "forthcoming" if work.status == "forthcoming" else None,
        "volume": work.volume,
        "number": work.issue,
        "pages": work.pages and re.sub(r"\s*[-–—]+\s*", "--", work.pages),
        "edition": work.edition,
        "publisher": work.publisher,
        "address": work.place,
        "isbn": work.isbn,
        "issn": work.issn,
    }
    verbatim = {"doi": work.doi, "url": work.url}
    return (
        people
        | {f: (_protected if f in _RECASED else _tex)(text) for f, text in texts.items()}
        | {f: re.sub(r"[{}\\\s]", lambda m: quote(m[0]), v or "") for f, v in verbatim.items()}
    )


def _csl_name(name: Name) -> Json:
    if name.corporate or not name.given:
        return {"literal": name.family}
    return _filled({"family": name.family, "given": name.given, "suffix": name.suffix})


def _csl_date(year: int | None) -> Json | None:
    return {"date-parts": [[year]]} if year else None


def _csl_item(name: str, key: str, work: Work) -> Json:
    return _filled(
        {
            "id": name,
            "type": _CSL_TYPES.get(work.kind) or _CSL_TYPES[_entry_type(work)],
            "citation-label": key,
            **{role: [_csl_name(n) for n in names] for role, names in _roles(work).items()},
            "title": work.title,
            "container-title": work.container,
            "issued": _csl_date(work.year or work.original_year),
            "original-date": _csl_date(work.original_year),
            "status": "forthcoming" if work.status == "forthcoming" else None,
            "volume": work.volume,
            "issue": work.issue,
            "page": work.pages,
            "edition": work.edition,
            "publisher": work.publisher,
            "publisher-place": work.place,
            "DOI": work.doi,
            "ISBN": work.isbn,
            "ISSN": work.issn,
            "URL": work.url,
        }
    )


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
