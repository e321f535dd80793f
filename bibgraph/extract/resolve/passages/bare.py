"""Loci with no title, "171a" or "B160", which go to the text under discussion."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bibgraph.extract.grammar import IBID, SIGNAL
from bibgraph.extract.resolve.passages.named import Passage
from bibgraph.extract.resolve.passages.topic import MUCH_DISCUSSED, NEAR, Topic, printed_titles
from bibgraph.settings import Classic
from bibgraph.works.pagination import System
from bibgraph.works.years import YEAR_DIGITS

FEWEST = 3  # loci that show a system to be in use, where the document does not say so
FIRST_SURE_PAGE = 100  # below it, "(12a)" may number an example
BRACKET_REACH = 120

# The first character comes before the look-behind, so that the search can skip to it.
_START = re.compile(r"[\d§ABEIVXil](?<![\w.,:/–-].)(?:(?<=[\d§])|(?=[\d IVXivxoOapP.,-]))")
_IBID = re.compile(rf"{IBID.pattern},? ?$")
_SIGNAL = re.compile(rf"(?:^|;|\b{SIGNAL},?|\b(?:at|in|and)|\b[A-Z]\w?[A-Z]\w{{0,2}},?) ?$")
_OTHER_WORK = re.compile(rf"(?:{YEAR_DIGITS}[a-z]?\)?[,:]|\b(?:[Ss]ect?(?:ion|\.)|[Ff]ig\w*\.?)) $")
_AFTER_WORD = re.compile(r"[^\W\d]{2}[.,]? $")
_CAPITALISED = re.compile(r"\b([A-Z][\w’']*)\.?,? $")
_VOLUME = re.compile(r"0?[1-9]:|[12]\d:|[IVX]+[,: ]")  # "3, 12" and "2.1" could be anything
_CAPITAL_SECTION = re.compile(r"\d\d[ADE]\b")
_LETTERED = re.compile(r"\d{1,3} ?[a-eA-E]")
_YEAR = re.compile(rf"{YEAR_DIGITS}")
_PAGE_ALONE = re.compile(r"(?<=\()(?:pp?\. ?)?(\d{2,4})(?:[-–]\d+|ff?\.?|n)?(?=\))")


@dataclass(slots=True)
class Locus:
    start: int
    end: int
    readings: dict[Classic, tuple[System, str]]  # each text that it fits, with the locator
    ibid: bool = False


class BareLoci:
    def __init__(self, topic: Topic, scanned: bool) -> None:
        self.topic, self.scanned = topic, scanned
        self.systems = [s for s in topic.names.systems if s.bare and self._may_be_in_use(s)]
        self.fitted: Counter[Classic] = Counter()  # how many bare loci each text could take
        self.uses: Counter[System] = Counter()
        self.default = next(
            (
                (system, text)
                for system in self.systems
                for text, spans in system.texts.items()
                if len(spans) == 1 and topic.is_default(text)
            ),
            None,
        )

    def _may_be_in_use(self, system: System) -> bool:
        topic = self.topic
        if system.distinct:
            return any(
                topic.discusses(author)
                or (topic.author_count(author) and any(map(topic.is_declared, system.texts)))
                for author in system.authors
            )
        named = {author for author in system.authors if topic.author_count(author)}
        return any(text.author in named and self._is_topic(text) for text in system.texts)

    def _is_topic(self, text: Classic) -> bool:
        return self.topic.weight(text) >= MUCH_DISCUSSED and self.topic.title_count(text) > 0

    def find(self, text: str, named: Sequence[Passage]) -> list[Locus]:
        """The loci outside the `named` passages. They are counted, for `choose`."""
        if not self.systems:
            return []
        for passage in named:
            gap = "\0" * (passage.end - passage.start)
            text = text[: passage.start] + gap + text[passage.end :]
        found = list(self._loci(text))
        for locus in found:
            self.fitted.update(locus.readings.keys())
            self.uses.update({system for system, _ in locus.readings.values()})
        return found + list(self._pages(text))

    def _loci(self, text: str) -> Iterator[Locus]:
        patterns = [(system, system.pattern(self.scanned).match) for system in self.systems]
        done = 0
        for start in _START.finditer(text):
            at = start.start()
            if at < done:
                continue
            locus = Locus(at, at, {})
            for system, match in patterns:
                if (found := match(text, at)) and self._may_stand(system, found):
                    locus.end = max(locus.end, found.end())
                    for meant in system.holding(system.position(found)):
                        locus.readings[meant] = system, system.locator(found)
            if locus.readings:
                if ibid := _IBID.search(text, max(at - 10, 0), at):
                    locus.start, locus.ibid = ibid.start(), True
                done = locus.end
                yield locus

    def _pages(self, text: str) -> Iterator[Locus]:
        """ "(421)", where the document says that such numbers are one work's."""
        if not self.default:
            return
        system, meant = self.default
        volume = system.texts[meant][0][0][:-1]
        for found in _PAGE_ALONE.finditer(text):
            if system.holds(meant, at := (*volume, int(found[1]))):
                locator = system.cited(at) if system.sigla else found[0]
                yield Locus(*found.span(), {meant: (system, locator)})

    def _may_stand(self, system: System, found: re.Match[str]) -> bool:
        text, at = found.string, found.start()
        before = text[max(at - 16, 0) : at]
        if _YEAR.match(text, at) and not found[0][-1].isdigit():
            return False  # "1450a" might be Bekker's, but is likelier a year
        if system.bare == "anywhere":
            page = found.groupdict().get("page")
            if not page:  # "A 12" opens a sentence, and "B2" is a label
                return len(found[0]) > 2 or "/" in found[0]
            lone = re.fullmatch(r"\d+ [aeA]", found[0])  # "171 a" is a number and a word
            if lone and text[found.end() : found.end() + 1] == " ":
                return False
            if found[0].endswith("BC") and not _CAPITAL_SECTION.search(self.topic.whole):
                return False
            number = system.position(found)[-1]
            example = number < FIRST_SURE_PAGE and f"({number})" in self.topic.whole
            return number >= 10 and not (example and found[0][-1].isalpha())
        if _OTHER_WORK.search(before) or (system.sigla and not _VOLUME.match(found[0])):
            return False
        word = _CAPITALISED.search(before)
        if word and self.topic.names.is_anothers(word[1], system):
            return False
        reach = max(at - BRACKET_REACH, 0)
        bracketed = text.rfind("(", reach, at) > text.rfind(")", reach, at)
        if system.distinct:
            return bracketed or _SIGNAL.search(text, max(at - 16, 0), at) is not None
        return bracketed and (not _AFTER_WORD.search(before) or bool(_SIGNAL.search(before)))

    def choose(self, locus: Locus, text: str, recent: Classic | None) -> Passage | None:
        """`recent` is the text that was cited just before, or that an "ibid." repeats."""
        texts = [meant for meant in locus.readings if self._is_open(meant, locus)]
        before = text[max(locus.start - NEAR, 0) : locus.start]
        named = {
            at: meant
            for meant in texts
            for title in printed_titles(meant)
            if len(texts) > 1 and (at := before.rfind(f"the {title}")) >= 0
        }
        if recent in locus.readings and recent:
            meant = recent
        elif named:
            meant = named[max(named)]
        elif texts:
            meant = max(texts, key=lambda t: (self.topic.weight(t) + 0.1) * self.fitted[t])
        else:
            return None
        return Passage(locus.start, locus.end, meant, locus.readings[meant][1])

    def _is_open(self, meant: Classic, locus: Locus) -> bool:
        """Whether the document gives cause to read a bare locus as this text's."""
        topic, system = self.topic, locus.readings[meant][0]
        if self.uses[system] < FEWEST and not (topic.cited[meant] or topic.is_declared(meant)):
            return False
        if not system.distinct:
            return self._is_topic(meant) and bool(topic.author_count(meant.author))
        rivals = sum(other is system for other, _ in locus.readings.values())
        # "12a" may number an example, so it counts only with a line number or a named title.
        telling = not _LETTERED.fullmatch(locus.readings[meant][1])
        return topic.weight(meant) > 0 or (rivals == 1 and telling)
