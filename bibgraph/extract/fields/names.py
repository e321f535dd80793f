"""Turns printed names and lists of names into `Name`s."""

import re
from functools import lru_cache

from bibgraph.extract.fields.vocabulary import COMMON, FAMILY, is_given, listed, phrases, roles
from bibgraph.model import Name

PARTICLES = listed("names", "particles")
_SUFFIXES = listed("names", "suffixes")
_HONORIFICS = listed("names", "honorifics")
_WEAK = listed("names", "weak_conjunctions")
_BODIES = listed("names", "bodies")
_BODY_ENDINGS = tuple(listed("names", "body_endings"))
_STRONG = "|".join(map(re.escape, sorted(listed("names", "conjunctions") - _WEAK)))
_MAX_ACRONYM = 6  # letters; a longer word in capitals is taken for a surname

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
_HYPHENED_NAMES = re.compile(r"(?<=[^\W\d]{3})[-–](?=[A-Z]\.\s?\w)")  # "A. Rossi-F. Neri"
_INITIALS = re.compile(r"(?:[-‐]?(?:\w|Ch|Chr|Th|Ph|St|Yu|Fr|Wm)\.|[-‐]?\w(?=[-‐]|$)){1,5}")
_DEBRIS = ' ,;:.-–—*†‡"“”„«»_0123456789⁰¹²³⁴⁵⁶⁷⁸⁹)]'


def is_initials(word: str) -> bool:
    """ "J.", "J.-P.", "Th." or "J"."""
    return word[0].isupper() and _INITIALS.fullmatch(word) is not None


def _is_bare_initials(word: str) -> bool:
    """Initials, also as medical journals run them together: "JA"."""
    letters = word.replace("-", "").replace(".", "")
    return is_initials(word) or (len(letters) <= 3 and letters.isupper())


def is_body(text: str) -> bool:
    """Whether the words name an organisation."""
    words = re.findall(r"[^\W\d]+", text.lower())
    return len(words) > 0 and any(w in _BODIES or w.endswith(_BODY_ENDINGS) for w in words)


def _recase(words: list[str]) -> str:
    """The words as one name; those set in capitals get their usual case."""
    cased = []
    for n, word in enumerate(words):
        if word.lower() in PARTICLES and word.isupper() and n + 1 < len(words):
            word = word.lower()
        elif len(word) > 1 and word.removeprefix("Mc").replace("ß", "").isupper():
            word = re.sub(r"^Mc(.)", lambda found: "Mc" + found[1].upper(), word.title())
        cased.append(word)
    return " ".join(cased)


def _person(family: list[str], given: list[str], suffix: str) -> Name:
    while len(given) > 1 and given[-1] in PARTICLES:  # "Fintel, Kai von"
        family, given = [given[-1], *family], given[:-1]
    if given and not is_initials(given[-1]):
        given = [*given[:-1], given[-1].rstrip(".")]
    in_capitals = family[-1].isupper()
    spelled = [
        w if is_initials(w) or (_is_bare_initials(w) and not (in_capitals and is_given(w)))
        else _recase([w])
        for w in given
    ]  # fmt: skip
    return Name(_recase(family).strip(_DEBRIS), " ".join(spelled), suffix)


def _lone(word: str) -> Name:
    """A surname or an acronym."""
    word = word.strip(_DEBRIS)
    if word.isupper() and len(word) <= _MAX_ACRONYM and FAMILY not in roles(word):
        return Name(word, corporate=True)
    return Name(_recase([word]))


def _family_first(words: list[str]) -> int:
    """How many words make the family name, if it stands first with no comma; else 0."""
    if not is_initials(words[0]):
        # "Smith J. A.", "Smith JA", but not "Bruno LEE"
        shouted = len(words[-1]) > 2 and is_given(words[0]) and FAMILY in roles(words[-1])
        cut = len(words)
        while cut > 1 and (_is_bare_initials(words[cut - 1]) or words[cut - 1] in PARTICLES):
            cut -= 1
        if cut < len(words) and not shouted:
            return cut
    capitals = 0  # "LE GOFF Jacques"
    for word in words:
        if is_initials(word) or not (word.isupper() or word in PARTICLES):
            break
        capitals += 1
    if 0 < capitals < len(words) and words[capitals - 1].isupper() and len(words[capitals - 1]) > 2:
        return 0 if is_initials(words[capitals]) and words[-1].isupper() else capitals
    # "Bourdieu Pierre"
    last = words[-1].rstrip(".")
    plainly_given = is_given(last) and FAMILY not in roles(last)
    if plainly_given and not is_given(words[0]) and not any(map(is_initials, words)):
        lead = [word for word in words[:-1] if word.lower() not in PARTICLES]
        if len(lead) == 1 and (FAMILY in roles(lead[0]) or words[0] != lead[0]):
            return len(words) - 1
    return 0


def _uninverted(words: list[str], suffix: str) -> Name:
    """One person whose name holds no comma."""
    if len(words) == 1:
        return _lone(words[0])
    if cut := _family_first(words):
        return _person(words[:cut], words[cut:], suffix)
    cut = len(words) - 1
    for n, word in enumerate(words[:-1]):
        if word in PARTICLES or (word.lower() in PARTICLES and not is_initials(word)):
            if n or not is_given(word):  # "Al Gore"
                cut = n
                break
        elif word in _WEAK and n:  # "Ortega y Gasset"
            cut = n - 1
            break
    if not words[0].isupper() or is_initials(words[0]):  # "Gabriel GARCÍA MÁRQUEZ"
        while cut > 1 and words[cut - 1].isupper() and not _is_bare_initials(words[cut - 1]):
            cut -= 1
    return _person(words[cut:], words[:cut], suffix)


def _words(part: str) -> tuple[list[str], str]:
    """The words between two commas, and the suffix ("Jr.") among them."""
    words, suffix = [], ""
    for word in part.split():
        if word.lower() in _SUFFIXES or word.lower().rstrip(".") in _SUFFIXES:
            suffix = word.rstrip(":")
        elif word.lower() not in _HONORIFICS or word.isupper():
            word = word.strip(_DEBRIS.replace(".", "")).lstrip(".")
            if any(map(str.isalpha, word)):
                words.append(word)
    return words, suffix


def _substance(words: list[str]) -> list[str]:
    return [w for w in words if not is_initials(w) and w.lower() not in PARTICLES]


def _is_inverted(first: list[str], second: list[str], alone: bool) -> bool:
    """Whether two neighbouring parts are "Family, Given".

    `alone` says that conjunctions or semicolons fence these two off from any other part.
    """
    heads, tails = _substance(first), _substance(second)
    if len(first) > 1 and heads and _is_bare_initials(first[-1]) and not first[0].isupper():
        return not tails and not is_initials(second[-1])
    if not tails or all(map(_is_bare_initials, second)):
        return True
    if len(first) > 1 and any(map(is_initials, first)):
        return False
    if len(heads) <= 1:
        if len(second) > 1 or alone:
            return not (is_initials(second[0]) and FAMILY in roles(second[-1]) and not alone)
        # "Hauser, Chomsky, Fitch" names three people.
        return is_given(second[0].rstrip(".")) or FAMILY not in roles(second[0].rstrip("."))
    if len(tails) == 1 and not is_initials(second[0]):
        return len(second) == 1 or not is_given(first[0]) or is_initials(second[-1])
    return not is_given(first[0]) and all(is_given(w.rstrip(".")) for w in tails) and alone


def _unpunctuated(words: list[str]) -> list[list[str]]:
    """Parts people with only initials or a weak conjunction between them: "Lee J. Kim H."."""
    if len(words) < 3:
        return [words]
    for n in range(1, len(words) - 1):
        if words[n] in _WEAK and (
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
        words, suffix = _words(part)
        if len(words) > 1 and words[0] in _WEAK and parts:
            words = words[1:]
        if words:
            parts += _unpunctuated(words[:60])
        if suffix:
            suffixes[len(parts) - 1] = suffix
    names, n = [], 0
    while n < len(parts):
        suffix = suffixes.get(n, "")
        if n + 1 < len(parts) and _is_inverted(parts[n], parts[n + 1], len(parts) == 2):
            names.append(_person(parts[n], parts[n + 1], suffix or suffixes.get(n + 1, "")))
            n += 2
            continue
        if is_body(joined := " ".join(parts[n])):
            names.append(Name(joined.strip(_DEBRIS), corporate=True))
        elif not names or not all(map(is_initials, parts[n])):
            names.append(_uninverted(parts[n], suffix))
        n += 1
    return names


def _names_a_body(text: str) -> bool:
    """Whether a whole list is one organisation, whose "and" and commas divide nothing."""
    head, comma, rest = text.partition(",")
    first = _SEPARATOR.split(head, maxsplit=1)[0]
    words = first.split()
    if comma and len(head.split()) == 1 and not is_body(rest):
        return False  # "Bank, Roland"
    if any(map(is_initials, words[1:])) or (len(words) == 2 and is_given(words[0])):
        return False
    if is_body(first):
        return True
    ordinary = [w for w in words if COMMON in roles(w) and w.lower() not in PARTICLES]
    return not comma and len(ordinary) > 2 and not is_given(words[0])


def _with_given(name: Name) -> Name:
    """Among people with given names, the "Di" of "Di Wang" is one too, and no particle."""
    words = name.family.split()
    if len(words) == 2 and not (name.given or name.corporate) and words[0].istitle():
        return Name(words[1], words[0], name.suffix)
    return name


@lru_cache(maxsize=1 << 12)
def parse_names(text: str) -> tuple[Name, ...]:
    """The names in a printed list of any style, without "et al.", "(eds)" and the like."""
    text = " ".join(text.split())
    if lead := _LEAD.match(text):
        text = text[lead.end() :]
    text = OTHERS.sub("", EDITOR_MARK.sub(" ", _FILLED_IN.sub(r"\1", text)))
    text = _ASIDE.sub(" ", text).strip(" ,;:") or text.strip("()[] ")
    if _names_a_body(text):
        bodies = (" ".join(body.split()).strip(_DEBRIS) for body in re.split(r"[;/]", text))
        return tuple(Name(body, corporate=True) for body in bodies if body)
    text = _HYPHENED_NAMES.sub("; ", _CROWDED.sub(" ", text))
    names = [name for run in _SEPARATOR.split(text) for name in _group(run) if name.family]
    return tuple(map(_with_given, names) if any(name.given for name in names) else names)


def parse_name(text: str) -> Name:
    """One person, as "von Fintel, Kai", "King, Jr., M. L.", "Kai von Fintel" or "Smith JA"."""
    split = [_words(part) for part in _CROWDED.sub(" ", text).split(",")]
    parts = [words for words, _ in split if words]
    suffix = next((suffix for _, suffix in split if suffix), "")
    if len(parts) > 1:
        return _person(parts[0], [word for words in parts[1:] for word in words], suffix)
    if not parts or _names_a_body(text):
        return Name(" ".join(text.split()), corporate=bool(parts))
    return _uninverted(parts[0], suffix)
