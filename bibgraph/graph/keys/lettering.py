"""Author Year keys, made unique with letters and initials."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, count, islice, product
from string import ascii_lowercase
from typing import NamedTuple

from bibgraph.graph.evidence.codec import Brief
from bibgraph.lexicon import words
from bibgraph.model import Work
from bibgraph.works.namesakes import given_names, same_given_name
from bibgraph.works.spelling import plain_words, word_set
from bibgraph.works.titles import number_in

MAX_KEY = 160

_DATE = re.compile(r" (?:(-?\d+)[a-z]*|(n\.d\.|forthcoming)(?:-[a-z]+)?)$")

_AFTER_FIRST_NAME = re.compile(r" & | and | et al\b|, ")


class Claim(NamedTuple):
    """A publication, and the key that it would have if it were alone."""

    id: str
    wanted: str
    pinned: bool
    work: Brief

    @property
    def given(self) -> tuple[str, ...]:
        return given_names(self.work.authors[0].given) if self.work.authors else ()


def plain_key(work: Work, keep_editions: bool) -> str:
    key = " ".join(work.key.split())
    if (
        keep_editions
        and work.kind == "classic"
        and work.title
        and work.year
        and not work.is_modern_classic
    ):
        key = f"{key} {work.year}"
    return key if len(key) <= MAX_KEY else f"{key[: MAX_KEY - 20]}… {key.split()[-1][:18]}"


def group_of(key: str) -> str:
    """The last word of the first name, and the year: no letter or initial changes these."""
    key = " ".join(key.lower().split())
    date = _DATE.search(key)
    byline = _AFTER_FIRST_NAME.split(key[: date.start()] if date else key, 1)[0]
    return f"{''.join(plain_words(byline)[-1:])} {date[1] or date[2] if date else ''}"


@lru_cache(maxsize=1 << 12)
def loose(key: str) -> str:
    """No two keys differ only in case, accents or "&", so each can be typed loosely."""
    return "".join(word for word in plain_words(key) if word != "and")


def with_year(key: str, year: int) -> str:
    """The key with this year in place of its own date and letter."""
    return f"{_DATE.sub('', key)} {year}"


def new_keys(
    claims: list[Claim], held: Mapping[str, str], taken: Mapping[str, bool]
) -> dict[str, str]:
    """A key for each of a group's claims that has none.

    ``held`` has the others' keys. ``taken`` has every key that was ever issued in the group, in its
    loose form, and whether that was to a work with a title.
    """
    if len(claims) == 1 and not taken:
        return {claims[0].id: claims[0].wanted}
    keys: dict[str, str] = {}
    used = set(taken)

    def give(claim: Claim, stem: str, plain: bool) -> None:
        # A work that has the plain key counts as "a".
        letters = islice(_lettered(stem), taken.get(loose(stem), False), None)
        options = chain([stem] * plain, letters)
        keys[claim.id] = next(key for key in options if loose(key) not in used)
        used.add(loose(keys[claim.id]))

    alike = defaultdict(list)
    for claim in sorted(claims, key=_order):
        if not claim.pinned:
            alike[loose(claim.wanted)].append(claim)
        elif claim.id not in held:
            give(claim, claim.wanted, plain=True)
    for _, rivals in sorted(alike.items()):
        for prefix, own in _by_person(rivals):
            # A person's further works go under the name that their first one has.
            prefix = next((_prefix(held[c.id], c.wanted) for c in own if c.id in held), prefix)
            titled = sum(bool(claim.work.title) for claim in own)
            for claim in (claim for claim in own if claim.id not in held):
                # A bare reference that fits several works keeps the bare key.
                plain = len(own) == 1 or (not claim.work.title and len(own) - titled == 1)
                give(claim, prefix + claim.wanted, plain)
    return keys


def _prefix(key: str, wanted: str) -> str:
    """The "D. " of "D. Lewis 1973b"."""
    return key[: max(key.find(wanted), 0)]


def _order(claim: Claim) -> tuple[object, ...]:
    """By title, less its first article; then by place in the journal."""
    title = words(claim.work.title or "")
    if len(title) > 1 and title[0] in word_set("ignored_words"):
        del title[0]
    place = [number_in(n).zfill(9) for n in (claim.work.volume, claim.work.pages)]
    return not title, title, claim.work.letter, place, claim.id


def _lettered(key: str) -> Iterator[str]:
    date = _DATE.search(key)
    pattern = "{}{}" if date and date[1] else "{}-{}" if date else "{} ({})"
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield pattern.format(key, "".join(letters))


def _by_person(rivals: list[Claim]) -> list[tuple[str, list[Claim]]]:
    """Sorts works with one plain key by first author, with the prefix that tells each apart."""
    people: list[list[Claim]] = []
    unsure = []
    for claim in sorted(rivals, key=lambda c: (-len("".join(c.given[:1])), -len(c.given))):
        fitting = [p for p in people if all(map(same_given_name, claim.given, p[0].given))]
        if len(fitting) == 1:
            fitting[0].append(claim)
        elif fitting or not claim.given:
            unsure.append(claim)
        else:
            people.append([claim])
    if len(people) < 2:
        return [("", rivals)]
    forms = [_prefixes(person[0]) for person in people]
    prefixed: dict[str, list[Claim]] = defaultdict(list)
    for person, own in zip(people, forms, strict=True):
        distinct = (p for n, p in enumerate(own) if sum(f[n] == p for f in forms) == 1)
        prefixed[next(distinct, own[-1])] += person
    for claim in unsure:
        prefixed[_prefixes(claim)[0] if claim.given else ""].append(claim)
    return [(prefix, sorted(own, key=_order)) for prefix, own in sorted(prefixed.items())]


def _prefixes(claim: Claim) -> list[str]:
    """The first initial; all initials; the given names."""
    names = re.findall(r"[^\W\d_]+", claim.work.authors[0].given[:40])
    if len(names) == 1 and len(claim.given) > 1:  # "DK"
        names = list(names[0])
    initials = [f"{name[0].upper()}. " for name in names]
    spelled = [f"{name} " if len(name) > 1 else f"{name.upper()}. " for name in names]
    return ["".join(initials[:1]), "".join(initials), "".join(spelled)]
