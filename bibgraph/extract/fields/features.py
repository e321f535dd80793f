"""The labeller's view of a token: itself, its neighbours, its phrase and its place in the string.

A phrase is a run of tokens between punctuation marks. Fields nearly always begin where a phrase
does, so a phrase's first token gets the wider view, and the others stay cheap.
"""

from typing import NamedTuple

from bibgraph.extract.fields.tokens import Token, encoded

_TELLING_CUES = frozenset(
    {"editor", "translator", "edition", "publisher", "school", "body"}
    | {"journal", "meeting", "report", "verb", "back", "online"}
)
_LENGTHS = "0123445555666667"  # the classes of phrase lengths
_INSIDE, _LAST = [b"inside"], [b"last"]


class _Phrase(NamedTuple):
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


def features(tokens: list[Token]) -> list[list[bytes]]:
    """One list of features for each token. There must be at least one token."""
    phrases = [_EDGE, *_phrases(tokens), _EDGE, _EDGE]
    count = len(phrases) - 3
    last_in = max((p.start for p in phrases[2:] if p.gist[:2] == "in"), default=0)
    last_quote = max((p.start for p in phrases if '"' in p.form[:1]), default=0)
    stops_left = sum("." in tokens[p.end - 1].closing for p in phrases[1:count])
    has_stops = min(stops_left, 2)
    language = "c" if any(token.continental for token in tokens) else "e"
    previous = [[], *(token.as_previous for token in tokens)]
    following = [*(token.as_next for token in tokens[1:]), _LAST]
    rows: list[list[bytes]] = []
    quote = "no"  # then "in", then "past"
    years_left = sum("year" in phrase.gist for phrase in phrases)
    bracket = year = prose = 0
    stops = 0  # since the first phrase of prose
    mark = "^"
    for n in range(1, count + 1):
        before, phrase, after, beyond = phrases[n - 1 : n + 3]
        start, end = phrase.start, phrase.end
        first, closing = tokens[start], tokens[end - 1].closing
        quote = "in" if '"' in first.opening else quote
        bracket |= "(" in first.opening
        ahead = (
            "in" if start < last_in else "quote" if start < last_quote else "past" * bool(last_in)
        )
        sign = mark[-1:]
        # The first four, and the cues, describe every token of the phrase.
        wide = encoded(
            f"p={phrase.form}\nq={quote}{bracket}{ahead}\nt={year}{prose}{min(stops, 3)}"
            f"\nn={closing[-1:]}{tokens[end].sort if n < count else '$'}"
            + "".join([f"\nc={cue}" for cue in phrase.cues])
            + f"\ng={phrase.gist}\nm={mark} {first.opening}{first.sort}"
            f"\nmq={mark} {quote}{ahead}{prose}{has_stops}"
            f"\nml={sign}{language}{year}{min(stops, 2)}{closing[-1:]}{after.form}"
            f"\n-p={before.form}\n-g={before.gist}\n+p={after.form}\n+g={after.gist}"
            f"\n++p={beyond.form}\ni={min(n, 6)}{sign}{language}"
            f"\nr={min(count - n, 6)}{sign}{min(stops_left, 3)}"
            + (f"\ny={min(years_left, 2)}{year}{prose}{sign}" if "year" in phrase.gist else "")
            + (
                f"\na={phrases[1].style} {sign} {phrase.style}{closing[-1:]}"
                if not (prose or year)
                else ""
            )
            + "".join([f"\n+c={cue}" for cue in after.cues])
            + "".join([f"\nmc={cue}{sign}" for cue in phrase.cues])
        )
        rows.append(first.own + wide + previous[start] + following[start])
        if end - start > 1:
            shared = wide[: 4 + len(phrase.cues)] + _INSIDE
            rows += [
                tokens[i].own + shared + previous[i] + following[i] for i in range(start + 1, end)
            ]
        year |= "year" in phrase.gist
        years_left -= "year" in phrase.gist
        prose |= phrase.prose
        if "." in closing:
            stops += prose
            stops_left -= 1
        quote = "past" if quote == "in" and '"' in closing else quote
        bracket &= ")" not in closing
        mark = closing
    return rows
