"""Split one note into its citations and its commentary.

Any capitalised word may start a citation. What stands before it sets how much evidence is needed:
little after a semicolon or "see", much in the middle of a sentence.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bibgraph.extract.fields.names import parse_names
from bibgraph.extract.ledger import Entry
from bibgraph.extract.notes import full, law, sources
from bibgraph.extract.notes.grammar import (
    ADDRESS,
    AFTER_QUOTED_IN,
    BACK,
    HELPERS,
    IBID,
    IDEM,
    LINKS,
    LOCATOR,
    OPENERS,
    OPENING_QUOTES,
    QUOTED,
    SIGNALS,
    UPPER,
    YEAR,
    note_number,
)
from bibgraph.extract.notes.heads import (
    PARTICLES,
    Chunk,
    Head,
    authors_at,
    body_at,
    chunks_at,
    head_of,
    is_plain_word,
)
from bibgraph.extract.notes.memory import Memory, TitleMatch, agreement, surname, tokens
from bibgraph.lexicon import any_of
from bibgraph.model import Kind, Name, Work

_START = re.compile(
    rf"(?<![^\s(\[;,])(?:[{UPPER}\0§]|[dl][’'][{UPPER}]|al-|\d+ [A-Z]\.?[A-Z]|supra "
    rf"|(?:{any_of(PARTICLES)} ){{1,2}}[{UPPER}]|(?=[deiy]){IDEM.pattern})"
)
_FIRST_WORD = re.compile(r"[^\W\d]+(?![^\s,:])")
_HELPER_BEFORE = re.compile(rf"\b{HELPERS} $|\b[Ii]n ?: $")
_CLAUSE_END = re.compile(r"\.?(?: ?;|\)|$)|\. ")
_YEAR_NEXT = re.compile(rf"[,:]? ?[(\[]?{YEAR}")
_DIGIT = re.compile(r"\d")
_CONTAINED_IN_LAST = re.compile(rf"[,.] [Ii]n:? {IBID.pattern}")


class Lead(IntEnum):
    """How strongly the words before a place announce a citation."""

    NONE = 0
    LINK = 1  # "in", "by", a bracket
    SENTENCE = 2
    CLAUSE = 3  # the note's start, a semicolon, "see"


@dataclass(frozen=True, slots=True)
class Citation:
    """It points to an `entry`, describes a `work`, or does neither and is unresolved."""

    start: int
    end: int
    pattern: str
    locator: str | None = None
    entry: Entry | None = None
    work: Work | None = None
    rivals: Sequence[Entry] = ()  # known works that `work` may repeat


class Reader:
    def __init__(
        self, text: str, memory: Memory, last: Entry | None, taken: list[tuple[int, int]]
    ) -> None:
        self.text, self.memory, self.last = text, memory, last
        self.mask = full.masked(text)
        for start, end in taken:
            self.mask = self.mask[:start] + "\1" * (end - start) + self.mask[end:]
        self.at = 0

    def skip_to(self, end: int) -> None:
        self.at = max(self.at, end)

    def citations(self) -> Iterator[Citation]:
        while found := _START.search(self.mask, self.at):
            start = found.start()
            self.at = start + 1
            if citation := self._citation(start, self._lead(start)):
                self.at = max(citation.end, self.at)
                yield citation

    def _lead(self, start: int) -> Lead:
        before = self.mask[max(start - 24, 0) : start].rstrip()
        if not before or before[-1] == ";":
            return Lead.CLAUSE
        last = before.rpartition(" ")[2].lstrip("([").rstrip(",:").lower()
        if last in SIGNALS or AFTER_QUOTED_IN.search(self.mask, max(start - 20, 0), start):
            return Lead.CLAUSE
        if before[-1] in ".?!:\0" and not (len(last) == 2 and before[-2].isupper()):
            return Lead.SENTENCE
        return Lead.LINK if before[-1] in "([" or last in LINKS else Lead.NONE

    def _citation(self, start: int, lead: Lead) -> Citation | None:
        text = self.text
        if self.mask[start] == "\0":
            return self._address(start) or (self._by_title(start, lead) if lead else None)
        if idem := IDEM.match(text, start):
            return self._idem(start, idem.end())
        if lead and (source := self._source(start, lead)):
            return source
        word = _FIRST_WORD.match(text, start)
        if word and word[0].lower() in OPENERS and not (len(word[0]) == 1 and lead is Lead.CLAUSE):
            return self._by_title(start, lead) if lead >= Lead.SENTENCE else None
        if IBID.match(text, start):
            return None
        if lead and "§" in text[start : start + 250] + "§" * ("Art" in text) and (legal := law.commentary(text, start)):
            return Citation(start, legal.end, "commentary", legal.locator, work=legal.work)
        chunks = chunks_at(text, start)
        found = self._named(start, lead, chunks) if chunks else None
        if not found and lead >= Lead.SENTENCE:
            found = self._by_title(start, lead) or self._by_note(start)
        return found

    def _named(self, start: int, lead: Lead, chunks: list[Chunk]) -> Citation | None:
        text = self.text
        if text[start].islower() and lead < Lead.LINK and len(chunks[0].words) > 2:
            return None  # "der John Rawls": an article, not a particle
        known = self.memory.by_author(chunks[0].words)
        heads = [head_of(text, start, chunks[:n]) for n in range(1, len(chunks) + 1)]
        if known and (short := self._short_title(heads, known)):
            return short
        if lead < Lead.LINK and not known and not heads[min(1, len(heads) - 1)].personal:
            return None
        if _HELPER_BEFORE.search(text, max(start - 26, 0), start) and lead < Lead.CLAUSE and not text[:start].endswith(("n: ",)):
            return None
        body = body_at(text, start) if lead >= Lead.SENTENCE else None
        head = body or authors_at(text, start, chunks)
        return (
            self._untitled(head, lead)
            or self._back(heads, known, lead)
            or self._full(head, lead, known)
            or self._bare(heads, known, lead)
            or self._undated(head, lead, known)
        )

    def _short_title(self, heads: list[Head], known: list[Entry]) -> Citation | None:
        """Names and the title of a known work, shortened or in full."""
        best: tuple[float, Head, int, TitleMatch] | None = None
        for head in heads:
            back = BACK.match(self.text, head.end)
            at = full.title_start(self.text, back.end() if back else head.end)
            for match in self.memory.match_title(self.text, at, known) if at else ():
                score = match.score + 0.1 * min(agreement(head, match.entry.work), 3)
                score += 0.3 * (match.entry in self._in_note(back or BACK.match(self.text, match.end)))
                if at and (not best or score > best[0]):
                    best = score, head, at, match
        if not best:
            return None
        _, head, at, match = best
        described = full.read_year_last(self.text, self.mask, at, match.end)
        if described and not self._is_short(match, described):
            return self._described(head, described, known)
        return self._pointer(head.start, match.end, "short title", match.entry)

    def _is_short(self, match: TitleMatch, described: full.Full) -> bool:
        """Whether the year after a known title belongs to the commentary or the next citation."""
        rest = self.mask[match.end : described.end]
        if described.year == match.entry.work.year:
            return False
        return bool(full.prose_words(rest)) or bool(_NEXT_CITATION.match(rest))

    def _in_note(self, back: re.Match[str] | None) -> list[Entry]:
        return self.memory.in_note.get((note_number(back) if back else None) or "-", [])

    def _pointer(self, start: int, end: int, pattern: str, entry: Entry | None) -> Citation:
        if back := BACK.match(self.text, end):
            end = back.end()
        locator = LOCATOR.match(self.text, end)
        return Citation(start, locator.end() if locator else end, pattern, locator[1] if locator else None, entry)

    def _back(self, heads: list[Head], known: list[Entry], lead: Lead) -> Citation | None:
        """ "Rawls (n 12)", "Rawls, op. cit.", and the same after a title that matched nothing."""
        text = self.text
        for head in reversed(heads):
            back = BACK.match(text, head.end)
            if not back and head is heads[0] and (known or lead is Lead.CLAUSE) and (at := full.title_start(text, head.end)):
                title = QUOTED.match(text, at) or _SHORT_TITLE.match(text, at)
                back = BACK.match(text, title.end()) if title else None
            if not back:
                continue
            there = self._in_note(back)
            names = Head(head.start, head.end, head.chunks[:1]) if known and not any(surname(n.family) in tokens(" ".join(head.chunks[-1].words)) for e in known for n in e.work.authors) and not head.personal else head
            entry = self.memory.best_named(names, [e for e in known if e in there] or known)
            if not entry:
                words = set(tokens(" ".join(head.chunks[0].words)))
                entry = next((e for e in there if words <= set(tokens(e.raw))), None)
            if entry or lead >= Lead.SENTENCE:
                return self._pointer(head.start, back.start(), "note number" if note_number(back) else "op. cit.", entry)
        return None

    def _by_note(self, start: int) -> Citation | None:
        """ "supra note 12, at 5", where that note cites one work."""
        back = BACK.match(self.text, start)
        there = self._in_note(back)
        if back and len(there) == 1 and LOCATOR.match(self.text, back.end()):
            return self._pointer(start, start, "note number", there[0])
        return None

    def _bare(self, heads: list[Head], known: list[Entry], lead: Lead) -> Citation | None:
        """A surname and a page, or a surname that is all of its clause."""
        for head in reversed(heads if known and lead else []):
            locator = LOCATOR.match(self.text, head.end)
            alone = lead is Lead.CLAUSE and (_CLAUSE_END.match(self.text, head.end) or self.text[head.end - 1 :] == ".")
            if (locator or alone) and not _YEAR_NEXT.match(self.text, head.end):
                entry = self.memory.best_named(head, known)
                families = {surname(name.family) for name in entry.work.authors} if entry else set()
                named = head is heads[0] or head.personal or surname(head.chunks[-1].words[-1]) in families
                if entry and named:
                    return self._pointer(head.start, head.end, "surname", entry)
        return None

    def _untitled(self, head: Head, lead: Lead) -> Citation | None:
        ends = [chunk.end for chunk in head.chunks[-1:]] + [head.end]
        last = head.chunks[-1].words
        if len(last) > 1 and not head.corporate:  # "Stieper GRUR 2020, 1"
            ends.append(ends[0] - len(last[-1]) - 1)
        for end in ends if lead and not head.corporate else ():
            if (legal := law.untitled_article(self.text, head.start, end)) and legal.work.authors:
                if not is_plain_word(head.chunks[0].words[0]) or lead is Lead.CLAUSE:
                    return Citation(head.start, legal.end, "untitled", legal.locator, work=legal.work)
        return None

    def _full(self, head: Head, lead: Lead, known: list[Entry]) -> Citation | None:
        text = self.text
        sure = head.personal or head.corporate
        described = full.read_year_first(text, self.mask, head.end)
        if described:
            if not (described.imprint or (sure and lead >= Lead.SENTENCE and described.prose < 2) or (described.quoted and head.personal)):
                return None
            dated = [e for e in known if e.work.year == described.year and e.origin == "list"]
            if dated and not self.memory.same(Work(year=described.year, title=described.title), dated):
                return None
            return self._described(head, described, known)
        at = full.title_start(text, head.end)
        if not at or _YEAR_NEXT.match(text, head.end) and not _YEAR_TITLE.match(text, at) or (text[at].islower() and not (sure and lead is Lead.CLAUSE)):
            return None
        if not (described := full.read_year_last(text, self.mask, at)) or not any(map(str.isalpha, described.title)):
            return None
        plain = any(map(is_plain_word, head.chunks[0].words)) and not sure
        evidence = lead + 2 * sure + 2 * described.quoted + described.imprint + bool(known) - plain
        evidence += (len(head.chunks) > 1) - 1.5 * described.prose - text[at].islower()
        evidence -= 2 * (text[head.end : at].strip() == "." and not head.personal)
        evidence -= 2 * (not described.year and not described.imprint and not described.quoted)
        return self._described(head, described, known) if evidence >= 3 else None

    def _described(self, head: Head, described: full.Full, known: Sequence[Entry]) -> Citation:
        work = Work(
            self._names(head),
            described.year,
            described.title,
            status=None if described.year else "forthcoming" if described.forthcoming else "n.d.",
            et_al=head.et_al,
            edited=head.edited,
        )
        return Citation(head.start, described.end, "full", described.locator, work=work, rivals=known)

    def _names(self, head: Head) -> tuple[Name, ...]:
        printed = self.text[head.start : head.chunks[-1].end]
        if head.corporate:
            return (Name(printed, corporate=True),)
        return parse_names(_BRACKETED_GIVEN.sub(r", \1", printed))

    def _undated(self, head: Head, lead: Lead, known: list[Entry]) -> Citation | None:
        """Names and a title in quotation marks, with no year: a web page, or a lost short form."""
        at = full.title_start(self.text, head.end)
        title = QUOTED.match(self.text, at) if at and lead is Lead.CLAUSE else None
        if not title or self.text[head.end] != ",":
            return None
        end = full.clause_end(self.mask, title.end())
        if not (head.personal or head.corporate or ADDRESS.search(self.text, title.end(), end)) or len(title[0]) < 12:
            return self._pointer(head.start, title.end(), "short title", None)
        rest = self.mask[title.end() : end]
        end = title.end() if full.prose_words(rest) else end
        described = full.Full(title[0][1:-1].strip(" ,."), None, False, end, None, True, False, 0)
        return self._described(head, described, known)

    def _idem(self, start: int, end: int) -> Citation | None:
        """ "Idem, Title". With no title it is an "ibid.", which is counted later."""
        authors = self.last.work.authors if self.last else ()
        if not authors:
            return None
        more = _CO_AUTHORS.match(self.text, end)
        chunks = [Chunk([name.family], end, False, False) for name in authors]
        chunks += chunks_at(self.text, more.end())[:1] if more else []
        head = head_of(self.text, start, chunks)
        known = self.memory.by_author([surname(authors[0].family)])
        at = full.title_start(self.text, head.end)
        found = self._short_title([head], known)
        if not found and (back := BACK.match(self.text, head.end)):
            there = [e for e in known if e in self._in_note(back)] or known
            return self._pointer(start, head.end, "op. cit.", there[0] if there else None)
        if not found and not LOCATOR.match(self.text, head.end):
            if legal := law.untitled_article(self.text, start, head.end):
                found = Citation(start, legal.end, "untitled", legal.locator, work=legal.work)
            elif described := full.read_year_first(self.text, self.mask, head.end) or (
                at and self.text[head.end] in ",:( " and not self.text[at].islower() and self._lead(at) < Lead.CLAUSE
                and (self.text[head.end] != " " or head.edited) and full.read_year_last(self.text, self.mask, at)
            ):
                found = self._described(head, described, known) if described.prose < 2 else None
        if found and found.work:
            others = parse_names(self.text[more.end() : chunks[-1].end]) if more else ()
            from dataclasses import replace
            return replace(found, work=replace(found.work, authors=(*authors, *others)))
        return found

    def _by_title(self, start: int, lead: Lead) -> Citation | None:
        """A title with no names: of a known work, or of an anonymous one."""
        text = self.text
        matches = self.memory.match_title(text, start, self.memory.by_title(text, start))
        quoted = self.mask[start] == "\0"
        if matches and lead >= Lead.SENTENCE:
            match = max(matches, key=lambda match: match.score)
            closed = lead is Lead.CLAUSE and (_CLAUSE_END.match(text, match.end) or quoted)
            if closed or BACK.match(text, match.end) or LOCATOR.match(text, match.end):
                described = full.read_year_last(text, self.mask, start, match.end)
                if described and described.year == match.entry.work.year:
                    return Citation(start, described.end, "full", described.locator, match.entry)
                return self._pointer(start, match.end, "short title", match.entry)
        if lead < Lead.CLAUSE or not (quoted or _EDITED.match(self.mask, start)):
            return None
        described = full.read_year_last(text, self.mask, start)
        if not described or described.prose or not described.year or len(described.title) > 200:
            return None
        if quoted and not _PUBLISHED_IN.match(self.mask, start):
            return None
        editors = None if quoted else _EDITED.match(self.mask, start)
        chunks = chunks_at(text, editors.end()) if editors else []
        names = self._names(authors_at(text, editors.end(), chunks)) if editors and chunks else ()
        work = Work(names, described.year, described.title, edited=bool(names))
        return Citation(start, described.end, "full", described.locator, work=work)

    def _source(self, start: int, lead: Lead) -> Citation | None:
        if not _DIGIT.search(self.mask, start, start + 250) and lead < Lead.CLAUSE:
            return None
        limit = full.clause_end(self.mask, start)
        word = _FIRST_WORD.match(self.text, start)
        if word and word[0].lower() in SIGNALS | LINKS and not self.text.startswith("In re ", start):
            return None
        found = sources.legal_source(self.mask, start, limit)
        if not found and lead is Lead.CLAUSE:
            found = sources.unpublished_source(self.mask, start, limit)
        if not found:
            return None
        kind, end = found
        if back := _BACK_WITHIN.search(self.mask, start, end):
            words = set(tokens(self.text[start : back.start()]))
            there = self._in_note(BACK.match(self.text, back.start()))
            if entry := next((e for e in there if words <= set(tokens(e.raw))), None):
                return self._pointer(start, back.start(), "note number", entry)
        return self._other(start, end, kind)

    def _address(self, start: int) -> Citation | None:
        found = ADDRESS.match(self.text, start)
        if not found or (self.memory.has_year_before(self.mask, start) if False else False):
            return None
        return self._other(start, found.end(), "url")

    def _other(self, start: int, end: int, kind: Kind) -> Citation:
        label = self.text[start:end].strip(" .,<>")
        work = Work(title=label, kind=kind, url=label if kind == "url" else None)
        return Citation(start, end, kind, work=work)


_NEXT_CITATION = re.compile(r"[^()]{0,20}?(?: and | und |\. )[^():]{3,50}, ")
_SHORT_TITLE = re.compile(r"[^,;()]{2,120}")
_YEAR_TITLE = re.compile(rf"{YEAR} [{UPPER}]\w+ \w")
_BRACKETED_GIVEN = re.compile(r" \(([^()]+)\)")
_CO_AUTHORS = re.compile(r" ?/ ?| (?:and|und|et|&) ")
_EDITED = re.compile(rf"[^,;()]{{8,200}}, (?!tr|übers){HELPERS} ")
_PUBLISHED_IN = re.compile(rf"\0+[,.]? (?:[Ii]n:? )?[{UPPER}][^,;.()]{{2,60}}(?:,| \d| \()")
_BACK_WITHIN = re.compile(r" \(n |, supra")
