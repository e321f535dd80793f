"""BibTeX and BibLaTeX, with the attachment fields of Zotero, JabRef, Mendeley and BibDesk."""

import base64
import logging
import plistlib
import re
from collections.abc import Iterator
from functools import cache

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from pylatexenc.latex2text import LatexNodes2Text

from bibgraph.formats.managers import Entry, dated
from bibgraph.formats.values import body, clean, people
from bibgraph.model import Name, Work
from bibgraph.read.packed import decode
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_FIELD_LINE = re.compile(r"^([ \t]*[\w-]+ *= *)(\{.*\}),(?=\n[ \t]*[\w-]+ *=)", re.M)
# EndNote writes no key for an entry that has no label.
_KEYLESS = re.compile(r"@(?!string|comment|preamble)\w+\s*\{(?=\s*[\w-]+\s*=)", re.I)
_INHERITED = ("year", "date", "editor", "publisher")  # by a chapter from its `crossref`
_FILE_FIELDS = ("file", "pdf", "local-url")
# A semicolon parts two attachments only after a type or an extension: folder names hold some too.
_ONE_FILE = re.compile(
    r"(?<![^;])"
    r"(.+?(?::[a-z][\w+.-]*(?:/[\w+.-]+)?|\.(?:pdf|docx?|odt|html?|epub|djvu|txt|png|jpe?g):?))"
    r"\s*(?:;|$)",
    re.I,
)
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*:(.+\.\w+):[\w /+.-]*(?::.*)?")  # description:path:type


def entries(data: bytes) -> list[Entry]:
    blocks = list(_blocks(decode(data)))
    by_key = {block.key: _fields(block) for block in blocks if isinstance(block, model.Entry)}
    return [_entry(block, by_key) for block in blocks]


def _entry(block: model.Block, by_key: dict[str, dict[str, str]]) -> Entry:
    where = f"line {(block.start_line or 0) + 1}"
    if not isinstance(block, model.Entry):
        return Entry(where=where, problem="the entry is broken, and was left out")
    fields = _fields(block)
    parent = by_key.get(fields["crossref"], {}) if fields.get("crossref") else {}
    inherited = {name: value for name, value in parent.items() if name in _INHERITED}
    fields = {"booktitle": parent.get("title", ""), **inherited, **fields}
    try:
        entry = Entry(_work(fields), block.key, tuple(dict.fromkeys(_files(block))), where)
        return dated(
            entry, _plain(fields.get("year") or fields.get("date") or fields.get("pubstate"))
        )
    except (LookupError, AttributeError, ValueError, RecursionError):  # pylatexenc's, on bad LaTeX
        return Entry(where=where, problem="its LaTeX cannot be read, so it was left out")


def _balanced(field: re.Match[str]) -> str:
    """Managers pass on a stray brace in a value, which would swallow or cut off the entry."""
    braces = re.findall(r"\\.|[{}]", field[2])
    excess = braces.count("{") - braces.count("}")
    return f"{field[1]}{'{' * -excess}{field[2]}{'}' * excess},"


def _blocks(text: str) -> Iterator[model.Block]:
    """The entries, and the blocks that could not be parsed."""
    text = _FIELD_LINE.sub(_balanced, re.sub(r"\r\n?", "\n", text))
    for block in parse_string(_KEYLESS.sub(r"\g<0>,", text)).blocks:
        if isinstance(block, model.ParsingFailedBlock):
            # Managers do write a key or a field twice, and nothing is lost by that.
            if block.ignore_error_block is None:
                yield block
                continue
            block = block.ignore_error_block
            for field in getattr(block, "fields", ()):
                field.value = re.sub(r'(?s)^\{(.*)\}$|^"(.*)"$', r"\1\2", field.value)
        if isinstance(block, model.Entry):
            yield block


def _fields(block: model.Entry) -> dict[str, str]:
    return {field.key.lower(): str(field.value) for field in block.fields}


@cache
def _latex() -> LatexNodes2Text:
    return LatexNodes2Text()


def _plain(latex: str | None) -> str | None:
    if latex and "\\" in latex:
        # Hand-written files leave these bare, and LaTeX would drop them or all that follows.
        return clean(_latex().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))
    return clean(latex and re.sub("[{}]", "", latex).replace("~", " "))


def _names(field: str) -> tuple[Name, ...]:
    names: tuple[Name, ...] = ()
    for name in split_multiple_persons_names(field):
        if re.fullmatch(r"\{(?:[^{}]|\{[^{}]*\})*\}", name):
            names += body(_plain(name))
        elif "family=" in name:  # BibLaTeX's long form
            parts = {k: _plain(v) or "" for k, v in re.findall(r"([\w-]+)=([^,]*)", name)}
            family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
            names += (Name(family, parts.get("given", ""), parts.get("suffix", "")),)
        elif name != "others":
            names += people(_plain(name))
    return names


def _work(fields: dict[str, str]) -> Work:
    def first(*names: str) -> str | None:
        return next(filter(None, (_plain(fields.get(name)) for name in names)), None)

    return Work(
        authors=_names(fields.get("author", "")),
        editors=_names(fields.get("editor", "")),
        et_al=fields.get("author", "").endswith("and others"),
        original_year=year_of(first("origdate", "origyear")),
        title=": ".join(filter(None, (first("title"), first("subtitle")))) or None,
        container=first("journal", "journaltitle", "booktitle"),
        volume=first("volume"),
        issue=first("number", "issue"),
        pages=re.sub("-+", "-", first("pages") or "") or None,
        publisher=first("publisher"),
        place=first("address", "location"),
        doi=doi_of(re.sub(r"[\\{}]", "", fields.get("doi", ""))),
        isbn=first("isbn"),
        issn=issn_of(first("issn")),
    )


def _files(block: model.Entry) -> Iterator[str]:
    """From the best field that has any: the others name the same files again."""
    for name in _FILE_FIELDS:
        if values := [str(f.value) for f in block.fields if f.key.lower() == name]:
            for value in values:
                yield from split_files(value)
            return
    for field in block.fields:
        if field.key.lower().startswith("bdsk-file"):
            try:
                yield str(plistlib.loads(base64.b64decode(field.value))["relativePath"])
            except (ValueError, KeyError, TypeError):
                continue  # an alias of old macOS, which only that system can follow


def split_files(value: str) -> Iterator[str]:
    value = value.replace("$\\backslash$", "\\")
    for one in _ONE_FILE.findall(value):
        described = _DESCRIBED.fullmatch(one.strip())
        path = described[1] if described else one.strip()
        path = re.sub(r"\{\\[^{}]*(?:\{[^{}]*\})?\}", lambda m: _plain(m[0]) or "", path)
        yield re.sub(r"\\([:;\\%&#{}$])", r"\1", path)
