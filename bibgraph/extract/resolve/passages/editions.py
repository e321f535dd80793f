"""Gives a text's passages to the edition that the document describes, if it describes one."""

from dataclasses import replace
from itertools import pairwise

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.settings import Classic, Settings
from bibgraph.works.classics import as_edition_of, library
from bibgraph.works.namesakes import surname_key
from bibgraph.works.titles import same_title

JOINED = 3  # characters between an edition's imprint and the locus in it


def join_editions(texts: dict[Classic, Entry], ledger: Ledger, settings: Settings) -> None:
    if not texts and not settings.classics:
        return
    known = library(settings.classics)
    by_passage = set(texts.values())
    editions: dict[Classic, Entry] = {}
    unlisted = [text for text in texts if (text.author, text.title) not in known.texts]
    for entry in ledger.entries:
        if entry in by_passage or not entry.work.is_publication:
            continue
        text = known.text_of(entry.work) or next((t for t in unlisted if _is(entry, t)), None)
        if text:
            editions.setdefault(text, entry)
            if (text.author, text.title) in known.own:  # the graph knows only the shipped table
                entry.work = as_edition_of(entry.work, text)
    moved = {}
    for text, entry in texts.items():
        # A full citation in a note may have filled in the text's own entry.
        edition = editions.get(text) if not entry.work.year else None
        if edition:
            edition.mentions += entry.mentions
            ledger.entries.remove(entry)
            moved[entry] = edition
        edition = edition or entry
        if edition.work.kind != "classic" and text not in unlisted:
            edition.work = as_edition_of(edition.work, text)
    for hits in ledger.hits.values():
        for hit in hits:
            hit.entry = moved.get(hit.entry, hit.entry) if hit.entry else None
        # "Republic, trans. Ward (Leeds, 1992), 514a" is one citation.
        for full, locus in pairwise(hits):
            cited = full.entry
            same = cited is locus.entry and locus.start - full.end <= JOINED
            if cited and same and full.mention.pattern != locus.mention.pattern == "locus":
                kept = [
                    m for m in cited.mentions if m is not full.mention and m is not locus.mention
                ]
                cited.mentions = [*kept, replace(full.mention, locator=locus.mention.locator)]


def _is(entry: Entry, text: Classic) -> bool:
    work = entry.work
    by_author = any(surname_key(n.family) == surname_key(text.author) for n in work.authors[:1])
    return by_author and same_title(work.title or "", text.title)
