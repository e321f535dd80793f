"""Turns printed lists of names, in any style, into `Name`s."""

import re
from functools import lru_cache

from bibgraph.model import Name
from bibgraph.works.bodies import bodies, is_body, opens_with_body
from bibgraph.works.person import (
    PARTICLES,
    WEAK_CONJUNCTIONS,
    family_first,
    is_bare_initials,
    is_initials,
    name_words,
    person,
    uninverted,
)
from bibgraph.works.vocabulary import FAMILY, is_given, listed, phrases, roles

_STRONG = "|".join(map(re.escape, sorted(listed("names", "conjunctions") - WEAK_CONJUNCTIONS)))

OTHERS = re.compile(rf"(?<![^\s,;/(\[.]){phrases('names', 'others')}(?![^\W\d])|\bET AL\b\.?")
_MARK = phrases("names", "editor_marks")
EDITOR_MARK = re.compile(
    rf"(?i:[(\[]\s?{_MARK}\b[^()\[\]]{{0,20}}(?:[)\]]|$))"
    rf"|(?<=[\s,.])(?:{_MARK}|Hrsg|Hg|Eds|Editors?|Ed(?=\.,|\.$))\b(?=[\s.,:;)]*$)"
)
_LEAD = re.compile(
    rf"\W*(?:(?:[Ii]n|[Dd]ans|IN)\b\s?:?\s|[IiEe][nm]\s?:)?\s*"
    rf"(?:(?!Ed\s|Tr\s)(?i:{phrases('names', 'editor_leads', 'translator_leads')})(?<![^.]\B))?"
)
_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]?")
_FILLED_IN = re.compile(r"(?<=\w)\[([^\W\d]+)\]|(?<=\w\.)\[[^\W\d]+\]")  # "D[avid] Lewis"
_SEPARATOR = re.compile(rf"[;/&|·•、，；]|\s[-–—]\s|(?<=[\s,.])(?:{_STRONG}|AND|UND)\s")
_CROWDED = re.compile(r"(?<=[^\W\d]\.)(?=[^\W\d]{3})")  # "J.Smith"
# "A. Rossi-F. Neri", and a slash that OCR read as a letter: "Roth, E. I Meier, H."
_HIDDEN_BREAK = re.compile(r"(?<=[^\W\d]{3})[-–](?=[A-Z]\.\s?\w)|(?<=\.) [Il] (?=\w{2,},)")
# "Ruth Aldford, S.J.". After a bare surname, these are initials.
_AFFILIATION = re.compile(
    rf"(?P<name>(?:^|[,;&] |and )(?:[^\s,]+ )+[^\W\d]{{3,}}), "
    rf"{phrases('names', 'affiliations')}(?=[,.]?$|,| and )"
)
# "Wang Meilin 王美林": the characters show that the surname stands first.
CHARACTERS = r"[\u3040-\u9fff\uac00-\ud7af]"
_WITH_CHARACTERS = re.compile(rf"([A-Z][\w’'-]+) ([^\W\d][\w’' -]*?) ?{CHARACTERS}+")
_LOOSE_HYPHEN = re.compile(r"(?<=[^\W\d]{3}) -(?=[^\W\d]{3})")  # "Ruiz -Zafra"
_JUNIOR = re.compile(r"( [A-Z]{3,}, [JS])R\.")  # in "TOM WARD, JR." these are no initials
_ZERO = re.compile(r"(?<=[ .])0(?=\.)")  # the initial O, misread


def _given_or_nothing(aside: re.Match[str]) -> str:
    """French lists put given names in brackets: "Roux (J.)". Other asides are dropped."""
    words = aside[0].strip("()[]").split()
    given = words and all(is_initials(w) or (w.istitle() and is_given(w)) for w in words)
    return f", {' '.join(words)} " if given else " "


def _without_affiliation(found: re.Match[str]) -> str:
    words = found["name"].lstrip(",;& ").removeprefix("and ").split()
    named = any(is_given(word) or is_initials(word) for word in words[:-1])
    return found["name"] if named else found[0]


def _substance(words: list[str]) -> list[str]:
    """The words that are neither initials nor particles. The "Das" of "D. Das" is a surname."""
    particles = [w for w in words if w in PARTICLES or (w.lower() in PARTICLES and w != words[-1])]
    return [word for word in words if not is_initials(word) and word not in particles]


def _is_inverted(first: list[str], second: list[str], alone: bool) -> bool:
    """Whether two neighbouring parts are "Family, Given".

    `alone` says that conjunctions or semicolons fence these two off from any other part.
    """
    heads, tails = _substance(first), _substance(second)
    if len(first) > 1 and heads and is_bare_initials(first[-1]) and not first[0].isupper():
        return not tails and not is_initials(second[-1])
    if not tails or all(map(is_bare_initials, second)):
        return True
    if len(first) > 1 and (any(map(is_initials, first)) or family_first(first)):
        return False
    if len(heads) <= 1:
        return True
    if len(tails) == 1 and not is_initials(second[0]):
        return len(second) == 1 or not is_given(first[0]) or is_initials(second[-1])
    given = all(is_given(word.rstrip(".")) for word in tails) and not is_given(first[0])
    return given and (alone or FAMILY not in roles(tails[-1]))


def _unpunctuated(words: list[str]) -> list[list[str]]:
    """Parts people with only initials or a weak conjunction between them: "Lee J. Kim H."."""
    if len(words) < 3:
        return [words]
    for n in range(1, len(words) - 1):
        if words[n] in WEAK_CONJUNCTIONS and (
            is_initials(words[n - 1]) or is_initials(words[n + 1]) or len(words) - n > 2
        ):
            return [words[:n], *_unpunctuated(words[n + 1 :])]
    if len(words) > 3 and not is_initials(words[0]) and is_initials(words[-1]):
        starts = [
            n
            for n in range(1, len(words))
            if is_initials(words[n - 1]) and not is_initials(words[n])
        ]
        return [words[a:b] for a, b in zip([0, *starts], [*starts, len(words)], strict=True)]
    return [words]


def _group(text: str) -> list[Name]:
    """The people in a run that only commas divide."""
    parts: list[list[str]] = []
    suffixes: dict[int, str] = {}
    for part in text.split(","):
        words, suffix = name_words(part)
        if len(words) > 1 and words[0] in WEAK_CONJUNCTIONS and parts:
            words = words[1:]
        if words:
            parts += _unpunctuated(words[:60])
        if suffix:
            suffixes[len(parts) - 1] = suffix
    names, n = [], 0
    while n < len(parts):
        suffix = suffixes.get(n, "")
        paired = n + 1 < len(parts) and _is_inverted(parts[n], parts[n + 1], len(parts) == 2)
        if paired and len(parts[n]) > 1 and n + 2 < len(parts) and _substance(parts[n + 1]):
            paired = bool(_substance(parts[n + 2]))  # else the next part is a surname with initials
        if paired:
            names.append(person(parts[n], parts[n + 1], suffix or suffixes.get(n + 1, "")))
            n += 2
            continue
        joined = " ".join(parts[n])
        if is_body(joined) or (len(parts) > 1 and opens_with_body(joined)):
            names.append(Name(joined.rstrip("."), corporate=True))
        elif not names or not all(map(is_initials, parts[n])):
            names.append(uninverted(parts[n], suffix))
        n += 1
    return names


def _are_surnames(text: str) -> bool:
    """Whether commas part bare surnames: "Hauser, Chomsky & Fitch", but not "Frost, Ram"."""
    if "," not in text or "." in text.rstrip("."):
        return False
    runs = [re.findall(r"[^,\s][^,]*", run.rstrip(". ")) for run in _SEPARATOR.split(text)]
    parts = [part.split() for run in runs for part in run]
    single = all(
        len(_substance(words)) == 1 == len(words) or words[0] in PARTICLES for words in parts
    )
    seconds = [part.strip() for run in runs for part in run[1::2]]
    unpaired = any(len(run) % 2 for run in runs)
    return single and unpaired and not any(is_given(w) or is_bare_initials(w) for w in seconds)


def _with_given(name: Name) -> Name:
    """Among people with given names, the "Di" of "Di Wang" is one too, and no particle."""
    words = name.family.split()
    if len(words) == 2 and not (name.given or name.corporate) and words[0].istitle():
        return Name(words[1], words[0], name.suffix)
    return name


@lru_cache(maxsize=1 << 12)
def parse_names(text: str) -> tuple[Name, ...]:
    """The names in a printed list of any style, without "et al.", "(eds)" and the like."""
    text = _LOOSE_HYPHEN.sub("-", " ".join(text.split()))
    text = _JUNIOR.sub(r"\1r.", text)
    if lead := _LEAD.match(text):
        text = text[lead.end() :]
    text = OTHERS.sub("", EDITOR_MARK.sub(" ", _FILLED_IN.sub(r"\1", text)))
    text = _ASIDE.sub(_given_or_nothing, text).strip(" ,;:") or text.strip("()[] ")
    text = _WITH_CHARACTERS.sub(r"\1, \2;", _AFFILIATION.sub(_without_affiliation, text))
    if opens_with_body(text):
        return bodies(text)
    text = _HIDDEN_BREAK.sub("; ", _CROWDED.sub(" ", _ZERO.sub("O", text)))
    if _are_surnames(text):
        text = text.replace(",", ";")
    names = [name for run in _SEPARATOR.split(text) for name in _group(run) if name.family]
    return tuple(map(_with_given, names) if any(name.given for name in names) else names)


def parse_name(text: str) -> Name:
    """One person, as "von Fintel, Kai", "King, Jr., M. L.", "Kai von Fintel" or "Smith JA"."""
    split = [name_words(part) for part in _CROWDED.sub(" ", text).split(",")]
    parts = [words for words, _ in split if words]
    suffix = next((suffix for _, suffix in split if suffix), "")
    if len(parts) > 1:
        return person(parts[0], [word for words in parts[1:] for word in words], suffix)
    if not parts or opens_with_body(text):
        return Name(" ".join(text.split()), corporate=bool(parts))
    return uninverted(parts[0], suffix)
