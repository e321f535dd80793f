"""The labeller's view of a token: itself, its neighbours, its phrase and its place in the string.

A phrase is a run of tokens between punctuation marks. Fields nearly always begin where a phrase
does, so a phrase's first token gets the wider view, and the others stay cheap.
"""

from dataclasses import dataclass

from bibgraph.extract.labeller.tokens import Features, Token, encoded

_TELLING_CUES = frozenset(
    {"editor", "translator", "edition", "publisher", "school", "body"}
    | {"journal", "meeting", "report", "verb", "back", "online"}
)
_LENGTHS = "0123445555666667"  # the classes of phrase lengths
_INSIDE, _LAST = (b"inside",), (b"last",)


@dataclass(slots=True)
class _Phrase:
    start: int
    end: int
    form: str  # its shapes if it is short, else its length and case; then its last mark
    gist: str  # what its first and last words are
    cues: list[str]
    prose: bool  # it reads like a title rather than a name
    style: str  # how it would be a name: its first and last words' kinds, and any ordinary word


_EDGE = _Phrase(0, 0, "$", "$", [], False, "")


def _phrase(tokens: list[Token], start: int, end: int) -> _Phrase:
    first, last = tokens[start], tokens[end - 1]
    mark = last.closing[-1:]
    if end - start == 1:
        cues = [first.cue] if first.cue in _TELLING_CUES else []
        form = first.opening + first.shape + mark
        return _Phrase(start, end, form, first.sort, cues, False, first.role)
    run = tokens[start:end]
    shapes = [token.shape for token in run]
    found = {token.cue for token in run}
    lower, initialled = shapes.count("aa"), "I" in shapes
    if len(run) <= 3:
        form = " ".join(shapes)
    else:
        case = "a" if 2 * lower > len(run) else "m" if lower else "A"
        form = _LENGTHS[min(len(run), 15)] + case + "I" * initialled
    named = initialled or "and" in found or "others" in found
    prose = lower > 1 + named or (len(run) > 3 and not named)
    cues = sorted(found & _TELLING_CUES)
    style = first.role + last.role + "c" * any(token.role == "c" for token in run)
    gist = f"{first.sort} {last.sort}"
    return _Phrase(start, end, first.opening + form + mark, gist, cues, prose, style)


def _phrases(tokens: list[Token]) -> list[_Phrase]:
    starts = [
        i for i, token in enumerate(tokens) if not i or token.opening or tokens[i - 1].ends_phrase
    ]
    return [_phrase(tokens, a, b) for a, b in zip(starts, [*starts[1:], len(tokens)], strict=True)]


class _Reading:
    """What lies behind and ahead, as the string is read phrase by phrase."""

    def __init__(self, tokens: list[Token], phrases: list[_Phrase]) -> None:
        self.language = "c" if any(token.continental for token in tokens) else "e"
        self.first_name = phrases[0].style
        self.last_in = max((p.start for p in phrases if p.gist[:2] == "in"), default=0)
        self.last_quote = max((p.start for p in phrases if p.form[0] == '"'), default=0)
        self.stops_left = sum("." in tokens[p.end - 1].closing for p in phrases[:-1])
        self.has_stops = min(self.stops_left, 2)
        self.years_left = sum("year" in phrase.gist for phrase in phrases)
        self.done, self.left = 0, len(phrases)  # phrases
        self.mark = "^"  # the punctuation that closed the last phrase
        self.quote = "no"  # then "in", then "past"
        self.ahead = ""  # the next landmark
        self.bracket = self.year = self.prose = 0  # inside one; one seen; some seen
        self.stops = 0  # since the first phrase of prose

    def enter(self, phrase: _Phrase, opening: str) -> None:
        self.done, self.left = self.done + 1, self.left - 1
        self.bracket |= "(" in opening
        if '"' in opening:
            self.quote = "in"
        if phrase.start < self.last_in:
            self.ahead = "in"
        elif phrase.start < self.last_quote:
            self.ahead = "quote"
        else:
            self.ahead = "past" if self.last_in else ""

    def leave(self, phrase: _Phrase, closing: str) -> None:
        self.mark = closing
        self.bracket &= ")" not in closing
        self.prose |= phrase.prose
        if "year" in phrase.gist:
            self.year, self.years_left = 1, self.years_left - 1
        if "." in closing:
            self.stops, self.stops_left = self.stops + self.prose, self.stops_left - 1
        if self.quote == "in" and '"' in closing:
            self.quote = "past"


def _of_phrase(phrase: _Phrase, at: _Reading, following: str) -> Features:
    """For every token of a phrase."""
    return encoded(
        f"p={phrase.form}\n"
        f"q={at.quote}{at.bracket}{at.ahead}\n"
        f"t={at.year}{at.prose}{min(at.stops, 3)}\n"
        f"n={following}" + "".join([f"\nc={cue}" for cue in phrase.cues])
    )


def _of_opening(window: list[_Phrase], first: Token, end: str, at: _Reading) -> Features:
    """For the first token of a phrase, whose last mark is `end`."""
    before, phrase, after, beyond = window
    sign = at.mark[-1:]
    lines = (
        f"g={phrase.gist}\n"
        f"m={at.mark} {first.opening}{first.sort}\n"
        f"mq={at.mark} {at.quote}{at.ahead}{at.prose}{at.has_stops}\n"
        f"ml={sign}{at.language}{at.year}{min(at.stops, 2)}{end}{after.form}\n"
        f"-p={before.form}\n-g={before.gist}\n"
        f"+p={after.form}\n+g={after.gist}\n++p={beyond.form}\n"
        f"i={min(at.done, 6)}{sign}{at.language}\n"
        f"r={min(at.left, 6)}{sign}{min(at.stops_left, 3)}"
    )
    if "year" in phrase.gist:
        lines += f"\ny={min(at.years_left, 2)}{at.year}{at.prose}{sign}"
    if not (at.prose or at.year):  # still among the names, which are all set in one way
        lines += f"\na={at.first_name} {sign} {phrase.style}{end}"
    for cue in after.cues:
        lines += f"\n+c={cue}"
    for cue in phrase.cues:
        lines += f"\nmc={cue}{sign}"
    return encoded(lines)


def features(tokens: list[Token]) -> list[Features]:
    """The features of each token. There must be at least one token."""
    phrases = _phrases(tokens)
    padded = [_EDGE, *phrases, _EDGE, _EDGE]
    previous = [(), *(token.as_previous for token in tokens)]
    following = [*(token.as_next for token in tokens[1:]), _LAST]
    at = _Reading(tokens, phrases)
    rows = []
    for n, phrase in enumerate(phrases):
        start, end = phrase.start, phrase.end
        first, closing = tokens[start], tokens[end - 1].closing
        at.enter(phrase, first.opening)
        shared = _of_phrase(phrase, at, closing[-1:] + (tokens[end].sort if at.left else "$"))
        wide = _of_opening(padded[n : n + 4], first, closing[-1:], at)
        rows.append(first.own + shared + wide + previous[start] + following[start])
        shared += _INSIDE
        for i in range(start + 1, end):
            rows.append(tokens[i].own + shared + previous[i] + following[i])
        at.leave(phrase, closing)
    return rows
