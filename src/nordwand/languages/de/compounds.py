"""Split German compounds: Nordostwand is Nord+ost+wand, and Aufwand stays whole."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from nordwand.languages.de.cuts import best_cut
from nordwand.languages.de.nouns import Reading, readings
from nordwand.languages.de.spelling import fold
from nordwand.languages.de.vocabulary import NAME, NOUN, look_up
from nordwand.languages.word_lists import word_list
from nordwand.text.tokens import Kind, tokenize

# Longer than any word of the language; the bound keeps time and the cache in check.
LONGEST_WORD = 100

_AFTER_HYPHEN = re.compile(r"(?<=\w[-\u2010\u2011])(?=\w)")
_HYPHENS = "-\u2010\u2011"
_GENDER_MARK = re.compile(r"(?:[*:_]|/-?)in(?:nen)?$")
_OPAQUE = word_list("de", "opaque_compounds")


def split_compound(word: str) -> tuple[str, ...]:
    """The pieces, which joined are exactly the word. The last is the head.

    A linking element or a hyphen stays with its modifier: Bundes+amt, EU-+Projekt.
    """
    return (word,) if len(word) > LONGEST_WORD else _split(word)


def compound_readings(word: str) -> tuple[Reading, ...]:
    """What a word can be as a noun. A compound that the tables lack declines like its head."""
    if own := readings(word):
        return own
    head = split_compound(word)[-1]
    return readings(head.capitalize() if word[:1].isupper() else head)


@lru_cache(maxsize=30_000)
def _split(word: str) -> tuple[str, ...]:
    if word.isalpha():
        return _split_solid(word)
    if any(token.kind is Kind.CODE for token in tokenize(word)):
        return (word,)
    *modifiers, last = _AFTER_HYPHEN.split(word)
    pieces = _split_solid(last)
    if modifiers and not _is_hyphenated_compound(modifiers[-1], pieces):
        return (word,)
    return (*(piece for part in modifiers for piece in _split_solid(part)), *pieces)


def _is_hyphenated_compound(modifier: str, last_pieces: tuple[str, ...]) -> bool:
    """EU-Projekt is one; Keller-Sutter, Baden-Württemberg and Covid-19 are not."""
    if len(last_pieces) > 1:
        return True
    head = last_pieces[0]
    entry = look_up(fold(head))
    if len(head) < 2 or not readings(head) or head.islower() > modifier.islower():
        return False  # Know-how, CO2-arm
    # Müller-Meier, although a Meier is also a steward
    is_surname = NAME in entry.classes and entry.as_head < 4
    return not (is_surname and NAME in look_up(fold(modifier[:-1])).classes)


def _split_solid(word: str) -> tuple[str, ...]:
    """Split a word that has no hyphen but, at most, a last one (Nordost- und Südwand)."""
    key = fold(word)
    letters = key if key.isalpha() else _GENDER_MARK.sub("", key).rstrip(_HYPHENS)
    cuts = _cuts(letters, word[:1].isupper() and not word.isupper())
    if not cuts:
        return (word,)
    if len(key) != len(word) or not word.isalpha():
        cuts = _in_original_spelling(word, cuts)
    return tuple(word[start:end] for start, end in pairwise([0, *cuts, len(word)]))


@lru_cache(maxsize=10_000)
def _cuts(word: str, capitalised: bool) -> tuple[int, ...]:
    cut = best_cut(word, capitalised) if len(word) > 4 else None
    if cut is None or any(reading.lemma in _OPAQUE for reading in readings(word)):
        return ()
    in_head = [cut + inner for inner in _cuts(word[cut:], capitalised)]
    return (*_cuts_in_modifier(word[:cut]), cut, *in_head)


def _cuts_in_modifier(modifier: str) -> tuple[int, ...]:
    """Undo the link first: Bundesverwaltungs- is Bundesverwaltung, Hochschul- is Hochschule."""
    if len(modifier) < 7:
        return ()
    unlinked = modifier.removesuffix("s")
    for noun in (modifier, unlinked, modifier + "e"):
        if NOUN in look_up(noun).classes:
            return _cuts(noun, True)
    return _cuts(modifier, True) or (_cuts(unlinked, True) if unlinked != modifier else ())


def _in_original_spelling(word: str, cuts: tuple[int, ...]) -> tuple[int, ...]:
    """Folding changes lengths: ß grows, soft hyphens and loose accents vanish."""
    lengths = accumulate(len(fold(char)) * (not "\u0300" <= char <= "\u036f") for char in word)
    offsets = {length: offset for offset, length in enumerate(lengths, start=1)}
    return tuple(offsets[cut] for cut in cuts if offsets.get(cut, len(word)) < len(word))
