"""German and French text as the units that the lexicon lists: lemmas, with compounds in pieces."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from nordwand.languages.de import determiners, nouns, vocabulary
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.related_forms import modifier_base
from nordwand.languages.de.spelling import fold
from nordwand.languages.fr import lexicon, tables
from nordwand.languages.fr.word_classes import CLOSED_CLASSES
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, tokenize, written_offset


class Role(IntEnum):
    NOUN = 0  # names, too
    CONTENT = 1  # any other word of an open class, and a compound's modifier
    FUNCTION = 2
    LITERAL = 3  # numbers and placeholders
    MARK = 4


class Entry(NamedTuple):
    """`outline` is equal for cognates. A head has the keys of the compounds that end in it."""

    key: str
    role: Role
    outline: str = ""
    compounds: tuple[str, ...] = ()


class Unit(NamedTuple):
    entry: Entry
    span: Span


_GERMAN_FUNCTION_WORDS = frozenset().union(
    determiners.DETERMINERS,
    determiners.OTHER_DETERMINERS,
    determiners.PREPOSITIONS,
    determiners.CONJUNCTIONS,
    determiners.SUBORDINATORS,
    determiners.AUXILIARIES,
    ("ich", "du", "er", "sie", "es", "wir", "man", "sich", "ihn", "ihm", "ihnen", "mir", "mich"),
    ("uns", "dir", "dich", "als", "wie", "so", "da", "auch", "nicht"),
)
_ENDING = re.compile(r"(?<=\w{3})t?(?:et|end|en|er|(?<=e[lr])n)?(?:e[nmrs]?)?$")
_INFIX = re.compile(r"^(\w{0,8}?)(?:ge|(?<=..)zu)(?=\w{3})")  # gemacht, aufgemacht, aufzumachen
_UNELIDED = {f"{word[:-1]}'": word for word in ("de", "le", "ne", "se", "je", "me", "ce", "que")}
_INVERSION = re.compile(r"(?:-t)?-(?:ils?|elles?|on|ce|nous|vous|je|tu|moi|ci|là)$")
_SOUNDS = str.maketrans("kzyj", "ccii", "h-'")
_DOUBLE = re.compile(r"([a-z])\1")
_RECENT = 4096  # sentences, since several rules read each
_OUTLINE = 5  # letters
_QUOTES = frozenset("\"'«»„“”‚‘’‹›")


@lru_cache(maxsize=_RECENT)
def german_units(text: str) -> Sequence[Unit]:
    """A compound's pieces come head first, which is their order in French."""
    units = []
    for token in tokenize(text):
        if token.kind is not Kind.WORD:
            units.append(_literal(token))
        elif len(pieces := german_pieces(token.text)) == 1:
            units.append(_unit(pieces[0][0], token))
        else:
            for entry, piece in pieces:
                span = Span(*(written_offset(text, token, edge) for edge in piece))
                units.append(Unit(entry, span))
    return units


@lru_cache(maxsize=_RECENT)
def french_units(text: str) -> Sequence[Unit]:
    return [
        _unit(french_entry(token.text), token) if token.kind is Kind.WORD else _literal(token)
        for token in tokenize(text)
    ]


def german_key(word: str) -> str:
    """The key of a whole word. A compound's head is inflected, and the rest is not."""
    head = german_pieces(word)[0][0]
    return head.compounds[0] if head.compounds else head.key


def french_key(word: str) -> str:
    return french_entry(word).key


def _unit(entry: Entry, token: Token) -> Unit:
    make = tuple.__new__  # twice as fast as Unit(entry, token.span)
    return make(Unit, (entry, make(Span, token[1:3])))


def _literal(token: Token) -> Unit:
    if token.kind is Kind.MARK:
        key = '"' if token.text in _QUOTES else token.text
        return _unit(Entry(key, Role.MARK, key), token)
    key = re.sub(r"\D", "", token.text) if token.kind is Kind.NUMBER else token.text
    return _unit(Entry(key, Role.LITERAL, key), token)


@lru_cache(maxsize=1 << 16)
def german_pieces(word: str) -> tuple[tuple[Entry, Span], ...]:
    if (folded := fold(word)) in _GERMAN_FUNCTION_WORDS:
        return ((Entry(folded, Role.FUNCTION), Span(0, len(word))),)
    *modifiers, head = split_compound(word)
    is_noun = not word.islower()
    key = _german_lemma(head, is_noun=is_noun)
    wholes = (fold("".join(modifiers[n:])).replace("-", "") + key for n in range(len(modifiers)))
    entry = Entry(key, Role.NOUN if is_noun else Role.CONTENT, _outline(head), tuple(wholes))
    end = len(word) - len(head)
    pieces = [(entry, Span(end, len(word)))]
    for modifier in reversed(modifiers):
        start, bare = end - len(modifier), modifier.rstrip("-")
        entry = Entry(_modifier_key(bare), Role.CONTENT, _outline(bare))
        pieces.append((entry, Span(start, start + len(bare))))
        end = start
    return tuple(pieces)


def _german_lemma(word: str, *, is_noun: bool) -> str:
    if word.endswith("-"):
        return _modifier_key(word[:-1])
    if is_noun and (found := nouns.readings(word.capitalize())):
        return fold(found[0].lemma)
    key = fold(word)
    is_name = is_noun and (word.isupper() or vocabulary.NAME in vocabulary.look_up(key).classes)
    return key if is_name or not key.isalpha() else _stem(key)


@lru_cache(maxsize=1 << 13)
def _modifier_key(modifier: str) -> str:
    base = modifier_base(modifier)
    return _stem(base) if base.islower() and base.isalpha() else fold(base)


def _stem(word: str) -> str:
    """Zahlen, zahlt and gezahlte are `zahl-`, which the hyphen keeps apart from the noun Zahl."""
    stem = _ENDING.sub("", word)
    bare = _INFIX.sub(r"\1", stem)
    # Gehör and genehmig are no participles, since gehören and genehmigen are words.
    is_inflected = _frequency(bare + "en") >= max(_frequency(stem + "en"), 1)
    return (bare if is_inflected else stem) + "-"


def _frequency(word: str) -> int:
    return vocabulary.look_up(word).zipf


@lru_cache(maxsize=1 << 16)
def french_entry(word: str) -> Entry:
    form = tables.key(word)
    form = _UNELIDED.get(form, form)
    if form in CLOSED_CLASSES:
        return Entry(form, Role.FUNCTION)
    found = lexicon.readings(form) or lexicon.readings(_INVERSION.sub("", form))
    noun = lexicon.noun_reading(form)
    if noun and noun.probability > 0.05:
        return Entry(tables.key(noun.lemma), Role.NOUN, _outline(form))
    if not found:
        return Entry(form, Role.NOUN, _outline(form))
    lemma, part_of_speech = tables.key(found[0].lemma), found[0].pos
    if part_of_speech is lexicon.Pos.PARTICIPLE:  # Lexique files it under its verb
        verbs = (row.lemma for row in tables.look_up("lexique", form) if row.pos == "part")
        lemma = next(verbs, lemma)
    is_function = lemma in ("être", "avoir") or part_of_speech is lexicon.Pos.PREPOSITION
    return (
        Entry(lemma, Role.FUNCTION) if is_function else Entry(lemma, Role.CONTENT, _outline(form))
    )


@lru_cache(maxsize=1 << 14)
def _outline(word: str) -> str:
    """Kontrolle and contrôle are both `contr`."""
    letters = unicodedata.normalize("NFD", word.casefold()).encode("ascii", "ignore").decode()
    letters = letters.replace("ph", "f").replace("qu", "c").replace("ou", "u").translate(_SOUNDS)
    return _DOUBLE.sub(itemgetter(1), letters)[:_OUTLINE] or word
