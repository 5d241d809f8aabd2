"""A text in any language as the units that are aligned."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from nordwand.languages.protocol import language
from nordwand.languages.units import Entry, Role, Unit, outline
from nordwand.text.marks import QUOTES
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, tokenize, written_offset

__all__ = ["Entry", "Role", "Unit", "head_entry", "key_of", "units"]

_RECENT = 8192  # sentences, since several rules read each
_SMALL = 3  # letters: without a grammar, a word so short is taken for a function word


@lru_cache(maxsize=_RECENT)
def units(text: str, code: str) -> Sequence[Unit]:
    """A compound's pieces come head first."""
    found, pieces_of = [], _pieces(code)
    for token in tokenize(text):
        if token.kind is not Kind.WORD:
            found.append(_literal(token))
        elif len(pieces := pieces_of(token.text)) == 1:
            found.append(_unit(pieces[0].entry, token))
        else:
            for entry, piece in pieces:
                span = Span(*(written_offset(text, token, edge) for edge in piece))
                found.append(Unit(entry, span))
    return found


def head_entry(word: str, code: str) -> Entry:
    return _pieces(code)(word)[0].entry


def key_of(word: str, code: str) -> str:
    """The key of a whole word. A compound's head is inflected, and the rest is not."""
    head = head_entry(word, code)
    return head.compounds[0] if head.compounds else head.key


@cache
def _pieces(code: str) -> Callable[[str], tuple[Unit, ...]]:
    own = language(code).units
    return own.pieces if own else _plain_pieces


def _plain_pieces(word: str) -> tuple[Unit, ...]:
    is_small = len(word) <= _SMALL and word.islower()
    role = Role.FUNCTION if is_small else Role.CONTENT if word.islower() else Role.NOUN
    return (Unit(Entry(word.casefold(), role, outline(word)), Span(0, len(word))),)


def _unit(entry: Entry, token: Token) -> Unit:
    make = tuple.__new__  # twice as fast as Unit(entry, token.span)
    return make(Unit, (entry, make(Span, token[1:3])))


def _literal(token: Token) -> Unit:
    if token.kind is Kind.MARK:
        key = '"' if token.text in QUOTES else token.text
        return _unit(Entry(key, Role.MARK, key), token)
    key = re.sub(r"\D", "", token.text) if token.kind is Kind.NUMBER else token.text
    return _unit(Entry(key, Role.LITERAL, key), token)
