"""Decline the words that depend on a new noun: *vom Gesicht* becomes *von der Wand*.

The old words show the case, or leave two or three open. An engine that can score its own text
chooses among `declensions`. Otherwise the words before the phrase tell which case is likeliest.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from nordwand.languages.de.compounds import compound_readings
from nordwand.languages.de.determiners import (
    CASES,
    CONTRACTIONS,
    DECLINABLE,
    NO_DETERMINER,
    PREPOSITIONS,
    Cell,
    column_of,
    is_function_word,
)
from nordwand.languages.de.noun_phrases import (
    ADJECTIVE_ENDING,
    LONGEST_PHRASE,
    Dependents,
    declines,
    dependents,
    is_relative_pronoun,
)
from nordwand.languages.de.nouns import Case, Gender, fold
from nordwand.languages.word_lists import word_list
from nordwand.text.edits import Edit, Rewrite, match_case
from nordwand.text.spans import Span
from nordwand.text.tokens import Token, tokenize

_Choice = tuple[str, Cell, list[Edit]]

_CONTRACTED = {pair: short for short, pair in CONTRACTIONS.items()}
_GOVERNED: dict[str, tuple[Case, ...]] = {
    **dict.fromkeys(PREPOSITIONS, ("gen", "dat")),
    **dict.fromkeys(word_list("de", "before_accusative"), ("acc",)),
    **dict.fromkeys(word_list("de", "before_dative"), ("dat",)),
    **dict.fromkeys(word_list("de", "before_dative_or_accusative"), ("dat", "acc")),
}
_COPULAS = word_list("de", "copulas")
_SUBJECTS = word_list("de", "subjects") | {"sie"}
_RELATIVE = re.compile(r", (?:(\w+) )?(der|die|das|dem|den|dessen|deren) (?=(\w+))")


def declensions(before: str, old: str, forms: Sequence[str]) -> list[tuple[str, list[Edit]]]:
    """Each form that can stand for the noun `old`, with the edits to the text `before` it."""
    tokens = tokenize(before)[-2 * LONGEST_PHRASE :]
    phrase = dependents([*tokens, *tokenize("X")], len(tokens))
    found = [(form, edits) for form, _, edits in _choices(tokens, phrase, _cells(old), forms)]
    # In *..., die Gesichter malen* the article may be a pronoun, and *lieben* may be a verb.
    follows_comma = phrase.start and tokens[phrase.start - 1].text == ","
    is_pronoun = follows_comma and phrase.determiner.cells.isdisjoint(_cells(old))
    is_doubtful = is_pronoun or (phrase.start is None and phrase.adjectives)
    return [(form, []) for form in forms if is_doubtful] + found


def declined(
    sentence: str, span: Span, forms: Sequence[str], gender: Gender | None, *, was: str, term: Span
) -> Rewrite:
    """One of `forms` at `span`, in the likeliest case.

    `was` is the noun that the other words fit, if it is known. `term` includes the new noun's own
    adjectives, which may fit nothing yet: dem [Grosser Rat].
    """
    tokens = tokenize(sentence)
    noun = sum(token.end <= span.start for token in tokens)
    first = min(noun, sum(token.end <= term.start for token in tokens))
    phrase = dependents(tokens, first)
    if phrase.start is None:
        is_doubtful = not any(fold(t.text) in PREPOSITIONS for t in tokens[max(0, noun - 4) : noun])
    else:
        is_doubtful = is_relative_pronoun(tokens, phrase.start, noun)
    if is_doubtful:  # a verb ends in -en too: wir lieben Wasser
        sure = [one for one in phrase.adjectives if was and not one.text.endswith("en")]
        phrase = Dependents(None, NO_DETERMINER, sure)
    own = [token for token in tokens[first:noun] if declines(token)]
    phrase = phrase._replace(adjectives=[*phrase.adjectives, *own])
    old = _cells(was)
    if phrase.start is not None and _is_subject_of_copula(tokens, phrase.start, span):
        old = {cell for cell in old if cell.case == "nom"}
    choices = list(_choices(tokens[:noun], phrase, old, forms, gender))
    rewrites = [Rewrite.of(sentence, span, [*edits, Edit(span, f)]) for f, _, edits in choices]
    if not choices or (not was and any(not rewrite.edits for rewrite in rewrites)):
        return Rewrite.of(sentence, span, [Edit(span, forms[0])] if was else [])
    form, cell, edits = choices[0]
    columns = {one.column for one in _shown(phrase) & old if one.case == cell.case}
    edits += _relative_pronoun(sentence, span, columns, cell.column)
    return Rewrite.of(sentence, span, [*edits, Edit(span, form)])


def _is_subject_of_copula(tokens: Sequence[Token], start: int, noun: Span) -> bool:
    following = next((token.text for token in tokens if token.start >= noun.end), "")
    return start == 0 and fold(tokens[0].text) not in CONTRACTIONS and following in _COPULAS


def _choices(
    before: Sequence[Token],
    phrase: Dependents,
    old: Collection[Cell],
    forms: Sequence[str],
    gender: Gender | None = None,
) -> Iterator[_Choice]:
    """The likeliest first. The case and the number are kept, as far as the forms allow."""
    start = len(before) - len(phrase.adjectives) if phrase.start is None else phrase.start
    cases = _likely_cases(before[:start])
    shown = {cell for cell in _shown(phrase) if cell.case in cases} or _shown(phrase)
    kept = {(cell.case, cell.column == "pl") for cell in shown.intersection(old) or shown}
    every = [(form, cell) for form in forms for cell in sorted(_cells(form, gender))]
    fitting = (
        [(form, cell) for form, cell in every if (cell.case, cell.column == "pl") in kept]
        or [(form, cell) for form, cell in every if cell.case in dict(kept)]
        or every
    )
    for form, cell in sorted(fitting, key=lambda one: (*cases, *CASES).index(one[1].case)):
        ending = phrase.determiner.adjective_endings[cell]
        edits = [Edit(a.span, ADJECTIVE_ENDING.sub(ending, a.text)) for a in phrase.adjectives]
        if phrase.start is None:
            yield form, cell, edits
        else:
            for edit in _determiners(before[: phrase.start + 1], phrase.determiner.forms[cell]):
                yield form, cell, [edit, *edits]


def _shown(phrase: Dependents) -> set[Cell]:
    """An adjective tells the case only where no determiner does."""
    _, determiner, adjectives = phrase
    word = adjectives[0].text if adjectives and phrase.start is None else None
    endings = determiner.adjective_endings
    return {cell for cell in determiner.cells if not word or word.endswith(endings[cell])}


def _likely_cases(before: Sequence[Token]) -> tuple[Case, ...]:
    """Of a phrase that follows these words."""
    clause = list(takewhile(lambda token: token.text not in ",;:", reversed(before)))
    words = [fold(token.text) for token in clause]
    if words and words[0] in _GOVERNED:
        return _GOVERNED[words[0]]
    has_subject = not _SUBJECTS.isdisjoint(words) or (
        len(words) > 2 and words[-1] in DECLINABLE and words[-1] not in CONTRACTIONS
    )
    is_object = has_subject and _COPULAS.isdisjoint(words)
    direct: tuple[Case, ...] = ("acc", "nom") if is_object else ("nom", "acc")
    if len(clause) > 1 and clause[0].text.istitle():  # der Fuss der Wand
        return ("gen", *direct, "dat")
    return ("acc", "dat", "nom", "gen") if is_object else (*direct, "dat", "gen")


def _cells(term: str, gender: Gender | None = None) -> set[Cell]:
    """Where a term can stand in the paradigm; anywhere, if its noun is unknown."""
    words = list(takewhile(lambda word: not is_function_word(word), term.split()))
    found = compound_readings(words[-1]) if words else ()
    own = [reading for reading in found if reading.gender == gender]
    own = own or [reading for reading in found if reading.lemma == found[0].lemma]
    cells = {Cell(column_of(reading), case) for reading in own for case in reading.cases}
    return cells or {cell for cell in NO_DETERMINER.cells if gender in (None, cell.column)}


def _determiners(tokens: Sequence[Token], new: str) -> list[Edit]:
    """The last token is the old determiner. With its preposition, it may contract or come apart."""
    old = tokens[-1]
    if contraction := CONTRACTIONS.get(old.text.lower()):
        both = _CONTRACTED.get((contraction[0], new), f"{contraction[0]} {new}")
        return [Edit(old.span, match_case(both, old.text))]
    apart = Edit(old.span, match_case(new, old.text))
    if len(tokens) < 2 or not (short := _CONTRACTED.get((tokens[-2].text.lower(), new))):
        return [apart]
    merged = Edit(Span(tokens[-2].start, old.end), match_case(short, tokens[-2].text))
    is_usual = short in word_list("de", "usual_contractions") and new != old.text
    return [merged, apart] if is_usual else [apart]


def _relative_pronoun(sentence: str, noun: Span, old: set[str], new: str) -> list[Edit]:
    if new in old or new == "pl" or not (found := _RELATIVE.match(sentence, noun.end)):
        return []
    preposition, pronoun, following = found.groups()
    if pronoun in ("dessen", "deren"):
        is_own = (pronoun == "deren") == ("f" in old)
        return [Edit(Span(*found.span(2)), "deren" if new == "f" else "dessen")] * is_own
    is_object = following in _SUBJECTS or following in DECLINABLE
    cases = _GOVERNED.get(preposition, ()) if preposition else CASES[:: -1 if is_object else 1]
    _, cells, forms, _ = DECLINABLE[pronoun]
    fitting = [c for c in cases if c != "gen" and any((column, c) in cells for column in old)]
    if not fitting or following[0].isupper():  # before a noun it is more likely an article
        return []
    return [Edit(Span(*found.span(2)), forms[Cell(new, fitting[0])])]
