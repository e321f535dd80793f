"""The terminals of the grammar of note citations, built from the lists of words."""

import re

from bibgraph.lexicon import any_case, any_of, table
from bibgraph.works.person import UPPER
from bibgraph.works.years import YEAR_DIGITS

WORDS = table("notes")
_BACK, _LEAD, _PLACES = WORDS["back"], WORDS["lead"], WORDS["places"]
_FIELDS = table("fields")


def word(*lists: list[str]) -> str:
    """A pattern for one whole word or phrase of the lists, in any letter case."""
    phrases = any_case(phrase for phrases in lists for phrase in phrases)
    return rf"(?:{phrases}(?:(?<!\w)|(?![^\W\d])))"


OPENING_QUOTES = "“‘„«»‚‹›\"'"
QUOTED = re.compile(
    r"“[^“”]{1,400}(?:“[^“”]{1,80}”[^“”]{0,200})?”|„[^„“”\"]{1,400}[“”\"]|«[^«»]{1,400}»"
    r"|(?<![\w.,])(?:»[^ «»][^«»]{0,400}«|‹[^›]{1,400}›|\"[^\"]{1,400}\""
    # An apostrophe closes a title only before punctuation, a bracket, a number or "in".
    r"|[‘'‚](?:[^‘]|‘[^‘’]{1,80}’){1,400}?(?:[’'‘′](?=[,.;:)]| ?[(\[]| \d| in\b|$)|[,.?!][’'‘]))"
)
ADDRESS = re.compile(r"<?(?:https?://|www\.|(?i:doi):? ?10\.)[^\s<>]*[^\s<>.,;)]>?")
YEAR = YEAR_DIGITS
MONTH = word(_FIELDS["cues"]["month"], _LEAD["seasons"])
FORTHCOMING = word([w for w in _FIELDS["dates"]["forthcoming"] if w != "i. e."])
UNDATED = word(_FIELDS["dates"]["undated"])
SIGNAL = word(_LEAD["signals"])
SIGNALS = frozenset(w.lower() for w in _LEAD["signals"])
LINKS = frozenset(_LEAD["links"])
OPENERS = frozenset(_LEAD["openers"]) | LINKS | SIGNALS
ARTICLES = frozenset(_LEAD["articles"])
PROSE = frozenset(_LEAD["prose"])
CONTAINED = word(_FIELDS["labels"]["containers"])
HELPERS = word(_FIELDS["names"]["editor_leads"], _FIELDS["names"]["translator_leads"])
_ORDINAL = r"(?:\d+(?:st|nd|rd|th|\.|e|ª)|[A-Z][a-z]+(?:nd|rd|th|ed))"
EDITION = rf"{_ORDINAL} ?{word(_FIELDS['cues']['edition'], ['ed', 'éd'])}"
OTHERS = word(_FIELDS["names"]["others"])
EDITOR_MARK = word(_FIELDS["names"]["editor_marks"])
AND = any_of(_LEAD["conjunctions"])
VOLUME = word(_PLACES["volumes"])

PAGE = word(_PLACES["pages"])
UNIT = word(_PLACES["pages"], _PLACES["parts"])
_NUMBER = (
    r"(?:\d{1,5}(?:[.:]\d+){0,3}(?:[a-e]|nn?)?(?![^\W\d_]{3}|\d|[g-z])|[ivxlc]{1,7}\b(?![’']))"
)
_RANGE = rf"{_NUMBER}(?: ?[-–—‑] ?{_NUMBER})?(?: ?{word(_PLACES['following'])})?"
NAMED_PLACE = rf"{UNIT} ?(?:{_RANGE}|[IVXL]+\b)"
_PLACE = rf"(?:{NAMED_PLACE}|(?!{YEAR}\b){_RANGE})"
# A place in the cited work, with what parts it from the citation.
LOCATOR = re.compile(
    rf"[.,:]{{0,2}} ?(?:{word(_PLACES['here'])}:? )?(?:at (?={UNIT}))?(?:{VOLUME} ?[\dIVX]+, )?"
    rf"({_PLACE}(?:(?:,| {AND}|) {_PLACE}(?! [{UPPER}][a-z])){{0,6}})"
)

IBID = re.compile(word(_BACK["ibid"]))
IDEM = re.compile(word(_BACK["idem"]))
_CITED = word(_BACK["cited"])
_ABOVE = word(_BACK["above"])
_NOTE = rf"{word(_BACK['note'])} ?(\d{{1,4}})\b"
# "op. cit.", "(n 12)", "supra note 12", "n. 12 above". One of the groups holds the note's number.
BACK = re.compile(
    r"[.…]{0,3}(?: ?,)? ?(?:"
    rf"(?:{_CITED},? ?)?(?:[(\[](?:{_CITED},? )?(?:{_ABOVE},? ){{0,2}}{_NOTE}(?:,? {_ABOVE})?[)\]]?"
    rf"|{_ABOVE},? (?:at )?{_NOTE}|{_NOTE},? {_ABOVE})"
    rf"|{_CITED} {_NOTE}|\[(\d{{1,3}})\]"
    rf"|\((?:{_CITED}|{IBID.pattern})\)?|{_CITED}|{IBID.pattern})"
)
# What can stand for a citation by itself: "ibid.", "loc. cit."
REPEAT = re.compile(
    rf"{IBID.pattern}|(?P<cited>{word([w for w in _BACK['cited'] if ' ' in w and len(w) > 5])})"
)
# Back-references ("ibid.", "supra note 3"), which tell notes from a bibliography.
BACKWARD = re.compile(rf"\b(?:{REPEAT.pattern})|\((?:{_ABOVE} )?{_NOTE}\)|supra {_NOTE}")
POSSESSIVE = re.compile(word(_LEAD["possessives"]))
FIRST_PERSON = re.compile(rf"\b{any_of(_LEAD['first_person'])}\b")
SIGNAL_FIRST = re.compile(rf"{SIGNAL}[ ,]|Id\.")
SECOND_HAND = word(_BACK["second_hand"])
QUOTED_IN = re.compile(rf"[.,;]? ?\(?(?:as |hier )?{SECOND_HAND}")
_AFTER_QUOTED_IN = re.compile(rf"{SECOND_HAND}:? \(?$")
HEREAFTER = re.compile(
    rf"\b{word(_BACK['hereafter'])}[,:]? (?:{word(_BACK['hereafter_links'])}[,:]? ){{0,4}}"
    rf"[“‘„«\"']? ?([{UPPER}][^()\[\],;.”’“»\"']{{0,40}}?) ?(?=[()\[\],;.”’“»\"']|$| [a-z]{{4}})"
)


def prose_words(text: str) -> int:
    """How many words of running text there are. One between capitals is a title's."""
    words = text.split()
    if PROSE.isdisjoint(words):
        return 0
    lower = [False, *(word[0].islower() for word in words), False]
    return sum(word in PROSE and (lower[at] or lower[at + 2]) for at, word in enumerate(words))


def after_quoted_in(text: str, at: int) -> bool:
    return _AFTER_QUOTED_IN.search(text, max(at - 20, 0), at) is not None


def note_number(back: re.Match[str]) -> str | None:
    return next(filter(None, back.groups()), None)
