"""The labeller's view of a token: itself, its neighbours, its phrase and its place in the string.

A phrase is a run of tokens between punctuation marks. Fields nearly always begin where a phrase
does, so a phrase's first token gets the wider view, and the others stay cheap.
"""

from typing import NamedTuple

from bibgraph.extract.fields.tokens import Token

_TELLING_CUES = frozenset(
    [
        "editor",
        "translator",
        "edition",
        "publisher",
        "school",
        "journal",
        "meeting",
        "report",
        "verb",
        "back",
        "online",
    ]
)
_LENGTHS = "0123445555666667"


class _Phrase(NamedTuple):
    start: int
    end: int
    form: str  # its shapes if it is short, else its length and case; then its last mark
    gist: str  # what its words are
    cues: list[str]


_EDGE = _Phrase(0, 0, "$", "$", [])


def _phrase(tokens: list[Token], start: int, end: int) -> _Phrase:
    run = tokens[start:end]
    shapes = [token.shape for token in run]
    if len(run) <= 3:
        form = " ".join(shapes)
    else:
        lower = shapes.count("aa")
        case = "a" if 2 * lower > len(run) else "m" if lower else "A"
        form = _LENGTHS[min(len(run), 15)] + case + ("I" if "I" in shapes else "")
    gist = run[0].sort if len(run) == 1 else f"{run[0].sort} {run[-1].sort}"
    cues = sorted({token.cue for token in run} & _TELLING_CUES)
    return _Phrase(start, end, run[0].opening + form + run[-1].closing[-1:], gist, cues)


def _phrases(tokens: list[Token]) -> list[_Phrase]:
    starts = [
        i for i, token in enumerate(tokens) if not i or token.opening or tokens[i - 1].ends_phrase
    ]
    return [_phrase(tokens, a, b) for a, b in zip(starts, [*starts[1:], len(tokens)], strict=True)]


def features(tokens: list[Token]) -> list[list[bytes]]:
    """One list of features for each token. There must be at least one token."""
    phrases = [_EDGE, *_phrases(tokens), _EDGE]
    count = len(phrases) - 2
    last_in = max((p.start for p in phrases[2:-1] if tokens[p.start].cue == "in"), default=0)
    last_quote = max((p.start for p in phrases[1:-1] if '"' in tokens[p.start].opening), default=0)
    stops_left = sum("." in tokens[p.end - 1].closing for p in phrases[1:-2])
    has_stops = min(stops_left, 2)
    rows: list[list[bytes]] = []
    quote = "no"  # then "in", then "past"
    bracket = year = prose = past_in = False
    stops = 0  # since the first run of ordinary words
    for n in range(1, count + 1):
        before, phrase, after = phrases[n - 1 : n + 2]
        first, last = tokens[phrase.start], tokens[phrase.end - 1]
        mark = tokens[phrase.start - 1].closing if phrase.start else "^"
        quote = "in" if '"' in first.opening else quote
        bracket = bracket or "(" in first.opening
        past_in = past_in or 0 < last_in <= phrase.start
        ahead = "in" if phrase.start < last_in else "quote" if phrase.start < last_quote else ""
        shared = [
            f"p={phrase.form}",
            f"q={quote}{bracket:d}{ahead}",
            f"t={year:d}{prose:d}{past_in:d}{min(stops, 3)}",
            f"n={last.closing[-1:]}{tokens[after.start].sort if n < count else '$'}",
            *(f"c={cue}" for cue in phrase.cues),
        ]
        opening = [
            f"g={phrase.gist}",
            f"m={mark} {first.opening}{first.sort}",
            f"mq={mark} {quote}{ahead}{prose:d}{has_stops}",
            f"-p={before.form}",
            f"-g={before.gist}",
            f"+p={after.form}",
            f"+g={after.gist}",
            f"++p={phrases[n + 2].form if n < count else ''}",
            f"i={min(n, 6)}{mark[-1:]}",
            f"r={min(count - n, 6)}{mark[-1:]}{min(stops_left, 3)}",
            *(f"+c={cue}" for cue in after.cues),
            *(f"c={cue}{mark[-1:]}" for cue in phrase.cues),
        ]
        common, extra = _encode(shared), _encode(opening)
        lower = 0
        for i in range(phrase.start, phrase.end):
            token = tokens[i]
            row = token.own + common + extra
            if i:
                row += tokens[i - 1].as_previous
            row += tokens[i + 1].as_next if i + 1 < len(tokens) else [b"$"]
            rows.append(row)
            extra = [b"inside"]
            year = year or token.shape == "year"
            lower += token.shape == "aa" and token.cue not in ("and", "others", "editor")
        prose = prose or lower > 1 or (phrase.end - phrase.start > 3 and "I" not in phrase.form)
        if "." in last.closing:
            stops += prose
            stops_left -= 1
        quote = "past" if quote == "in" and '"' in last.closing else quote
        bracket = bracket and ")" not in last.closing
    return rows


def _encode(names: list[str]) -> list[bytes]:
    return "\n".join(names).encode("utf-8", "replace").split(b"\n")
