"""The ways to decline the words before a new German noun: *vom Gesicht*, *von der Wand*."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nordwand.languages.de import determiners as small
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.nouns import fold, readings
from nordwand.languages.de.vocabulary import ADJECTIVE, DECLINED, VERB, look_up
from nordwand.text.edits import Edit
from nordwand.text.tokens import Kind, Token, tokenize


class Cell(NamedTuple):
    column: str  # m, f, n or pl
    case: str


def _table(**columns: str) -> dict[Cell, str]:
    return {
        Cell(column, case): form.strip("-")
        for column, forms in columns.items()
        for case, form in zip(("nom", "gen", "dat", "acc"), forms.split(), strict=True)
    }


_ARTICLE = _table(
    m="der des dem den", f="die der der die", n="das des dem das", pl="die der den die"
)
_DIESER = _table(m="er es em en", f="e er er e", n="es es em es", pl="e er en e")
_EIN = _table(m="- es em en", f="e er er e", n="- es em -", pl="e er en e")
_WEAK = _table(m="e en en en", f="e en en e", n="e en en e", pl="en en en en")
_MIXED = _table(m="er en en en", f="e en en e", n="es en en es", pl="en en en en")
_STRONG = _table(m="er en em en", f="e er er e", n="es en em es", pl="e er en e")
_CONTRACTED = {
    **{"an dem": "am", "bei dem": "beim", "in dem": "im", "von dem": "vom", "zu dem": "zum"},
    **{"zu der": "zur", "an das": "ans", "auf das": "aufs", "in das": "ins", "um das": "ums"},
    **{"durch das": "durchs", "für das": "fürs", "über das": "übers"},
}
_EXPANDED = {short: long.split() for long, short in _CONTRACTED.items()}
_PRONOUNS = frozenset(["er", "ihn", "ihm", "sie", "ihr", "ihnen", "es", "sich", "man", "dies"])
_FUNCTION_WORDS = _PRONOUNS.union(
    small.DETERMINERS,
    small.OTHER_DETERMINERS,
    small.PREPOSITIONS,
    small.CONJUNCTIONS,
    small.SUBORDINATORS,
    small.AUXILIARIES,
)
_PREPOSITIONS = small.PREPOSITIONS | _EXPANDED.keys()
_ENDING = re.compile(r"e[nrsm]?$")
_LONGEST_PHRASE = 10  # tokens before the noun


class _Paradigm(NamedTuple):
    forms: dict[Cell, str]
    adjective: dict[Cell, str]


def is_function_word(word: str) -> bool:
    return fold(word) in _FUNCTION_WORDS


def preposition_in(word: str) -> str:
    """*damit* is *mit* and a pronoun."""
    match = re.fullmatch(r"da(?:r(?=[aeiouü]))?(\w+)", word.lower())
    return match[1] if match and fold(match[1]) in small.PREPOSITIONS else ""


def declensions(before: str, old: str, forms: Sequence[str]) -> list[tuple[str, list[Edit]]]:
    """Each form that can stand for the noun `old`, with the edits to the text `before` it."""
    tokens = tokenize(before)[-_LONGEST_PHRASE:]
    place, adjectives = _phrase(tokens)
    word = tokens[place].text.lower() if place is not None else ""
    article = _EXPANDED.get(word, [word])[-1]
    paradigm = _paradigm(article) or _Paradigm(dict.fromkeys(_STRONG, ""), _STRONG)
    shown = {cell for cell, form in paradigm.forms.items() if form == article}
    if word in _EXPANDED:
        shown = {cell for cell in shown if cell.case == "dat" or cell == ("n", "acc")}
    if place is None and adjectives:
        shown = {cell for cell in shown if adjectives[0].text.endswith(_STRONG[cell])}
    agreeing = shown & _cells(old)
    # In *..., die Gesichter malen* the article may be a pronoun, and *lieben* may be a verb.
    choices: list[tuple[str, list[Edit]]] = []
    follows_comma = bool(place) and tokens[(place or 0) - 1].text == ","
    if (follows_comma and not agreeing) or (place is None and adjectives):
        choices += [(form, []) for form in forms]
    for form, cell in _fitting(forms, agreeing or shown):
        ending = paradigm.adjective[cell]
        edits = [Edit(one.span, _ENDING.sub(ending, one.text)) for one in adjectives]
        if place is None:
            choices.append((form, edits))
        else:
            variants = _determiners(tokens[: place + 1], paradigm.forms[cell])
            choices += [(form, [determiner, *edits]) for determiner in variants]
    return choices


def _fitting(forms: Sequence[str], old: set[Cell]) -> list[tuple[str, Cell]]:
    """Keep the case and the number, as far as the forms allow."""
    every = [(form, cell) for form in forms for cell in sorted(_cells(form))]
    kept = {(cell.case, cell.column == "pl") for cell in old}
    cases = {cell.case for cell in old}
    return (
        [(form, cell) for form, cell in every if (cell.case, cell.column == "pl") in kept]
        or [(form, cell) for form, cell in every if cell.case in cases]
        or every
    )


def _cells(term: str) -> set[Cell]:
    """Where a term can stand in the paradigm; anywhere, if its noun is unknown."""
    words = list(takewhile(lambda word: not is_function_word(word), term.split()))
    noun = words[-1] if words else ""
    found = (readings(noun) or readings(split_compound(noun)[-1])) if noun else ()
    cells = {Cell(small.column_of(one), case) for one in found for case in one.cases}
    return cells or set(_ARTICLE)


def _phrase(tokens: list[Token]) -> tuple[int | None, list[Token]]:
    """The place of the determiner, if there is one, and the adjectives that follow it."""
    adjectives: list[Token] = []
    for place in reversed(range(len(tokens))):
        token = tokens[place]
        word = token.text.lower()
        if word in _EXPANDED or _paradigm(word):
            return place, adjectives
        if _is_adjective(token) and (not adjectives or word[-1] == adjectives[0].text[-1]):
            adjectives.append(token)
        elif not _is_filler(token, is_inside=bool(adjectives)):
            return _distant_determiner(tokens[: place + 1]) if adjectives else None, adjectives
    return None, adjectives


def _distant_determiner(tokens: list[Token]) -> int | None:
    """*eine von der Stadt geführte ...* shows itself by the preposition after it."""
    for place in reversed(range(len(tokens) - 1)):
        word, following = tokens[place].text.lower(), fold(tokens[place + 1].text)
        if tokens[place].kind is Kind.MARK:
            break
        if (word in _EXPANDED or _paradigm(word)) and following in _PREPOSITIONS:
            return place
    return None


def _is_adjective(token: Token) -> bool:
    if not _ENDING.search(token.text) or is_function_word(token.text):
        return False
    classes = look_up(fold(token.text)).classes
    stem = look_up(_ENDING.sub("", fold(token.text))).classes
    is_lower = token.text.rpartition("-")[2].islower()
    return DECLINED in classes or (is_lower and (VERB not in classes or ADJECTIVE in stem))


def _is_filler(token: Token, *, is_inside: bool) -> bool:
    """What does not decline: *die „sehr steile und 900 Berner ...*"""
    if token.kind is Kind.NUMBER or token.text in '"„«»' or re.fullmatch(r"[A-Z]\w+er", token.text):
        return True
    is_adverb = token.text.islower() and not is_function_word(token.text)
    return is_inside and (is_adverb or token.text in (",", ".", "und", "oder"))


def _paradigm(word: str) -> _Paradigm | None:
    if word in _ARTICLE.values():
        return _Paradigm(_ARTICLE, _WEAK)
    if match := re.fullmatch(r"d(?:e[rsmn]|ie|as)(selb|jenig)en?", word):
        return _Paradigm({c: _ARTICLE[c] + match[1] + _WEAK[c] for c in _ARTICLE}, _WEAK)
    if match := re.fullmatch(r"(dies|jen|jed|welch|solch|manch)e[nrsm]?", word):
        return _Paradigm({cell: match[1] + ending for cell, ending in _DIESER.items()}, _WEAK)
    if match := re.fullmatch(r"((?:irgend|[kmds])?ein|ihr|unser|eue?r)(?:e[nrsm]?)?", word):
        stem = match[1].replace("euer", "eur")
        forms = {c: stem + end if end else stem.replace("eur", "euer") for c, end in _EIN.items()}
        return _Paradigm(forms, _MIXED)
    return None


def _determiners(tokens: list[Token], new: str) -> Iterator[Edit]:
    """The last token is the old determiner. With its preposition, it may contract or come apart."""
    old = tokens[-1]
    if old.text.lower() in _EXPANDED:
        both = f"{_EXPANDED[old.text.lower()][0]} {new}"
        yield Edit(old.span, _cased(_CONTRACTED.get(both, both), old.text))
        return
    yield Edit(old.span, _cased(new, old.text))
    if len(tokens) > 1 and (short := _CONTRACTED.get(f"{tokens[-2].text.lower()} {new}")):
        yield Edit(old.span._replace(start=tokens[-2].start), _cased(short, tokens[-2].text))


def _cased(word: str, model: str) -> str:
    return word.capitalize() if model[0].isupper() else word
