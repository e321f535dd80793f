"""Whether a source as Web of Science abbreviates it, "THEORY JUSTICE", stands for a title."""

from bibgraph.works.titles import title_of

CUT_OFF = 18  # characters; Web of Science cuts a source off at 20, perhaps after a space
SKIPPED_LETTERS = 4  # the longest word that an abbreviation may leave out


def abbreviates(source: str, title: str) -> bool:
    """Both are folded. The source must reach the subtitle, unless it was cut off."""
    short, full = title_of(source).words, title_of(title)
    position = 0
    for token in short:
        while position < len(full.words) and not _stands_for(token, full.words[position]):
            if len(full.words[position]) > SKIPPED_LETTERS:
                return False
            position += 1
        if position == len(full.words):
            return False
        position += 1
    rest = full.words[position : full.main_words]
    return bool(short) and (len(source) >= CUT_OFF or all(map(str.isdigit, rest)))


def _stands_for(token: str, word: str) -> bool:
    """A beginning, as in "philos", or a contraction, as in "natl" and "hdb"."""
    if token.isdigit() or word.startswith(token):
        return token == word or not token.isdigit()
    letters = iter(word[1:])
    contracted = len(token) > 2 and token[-1] not in "aeiou" and token[-2] not in "aeiou"
    return contracted and token[0] == word[0] and all(letter in letters for letter in token[1:])
