"""Find the determiner of a noun by walking left from it, with no tagger."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nordwand.languages.de.compounds import compound_readings
from nordwand.languages.de.determiners import (
    AUXILIARIES,
    CLOSED_CLASSES,
    DECLINABLE,
    DETERMINERS,
    NO_DETERMINER,
    OTHER_DETERMINERS,
    PREPOSITIONS,
    SUBORDINATORS,
    Determiner,
    column_of,
)
from nordwand.languages.de.nouns import Reading, fold, readings
from nordwand.languages.de.vocabulary import ADJECTIVE, DECLINED, NOUN, VERB, look_up
from nordwand.languages.links import DeterminerKind
from nordwand.languages.word_lists import word_list
from nordwand.text.marks import QUOTES
from nordwand.text.tokens import Kind, Token

LONGEST_PHRASE = 20  # tokens between a determiner and its noun
_LONGEST_CLAUSE = 40
ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")

_CLAUSE_ENDS = frozenset(",.;:!?–—()")
_CARDINAL = re.compile(
    "(?:ein|zwei|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwölf|zwanzig|dreissig"
    "|zig|und|hundert|tausend)+"
)
_ZU_INFINITIVE = re.compile(r"\w{2,}zu\w{3,}n")


class NounPhrase(NamedTuple):
    start: int  # the determiner's place among the tokens
    kind: DeterminerKind
    readings: tuple[Reading, ...]  # those of the noun that agree with it, likeliest first


class Dependents(NamedTuple):
    """The words before a noun that decline with it."""

    start: int | None  # the determiner's place among the tokens
    determiner: Determiner
    adjectives: list[Token]


def definite_phrase(
    tokens: Sequence[Token], noun: int, candidates: Sequence[Reading]
) -> NounPhrase | None:
    """The phrase of `tokens[noun]`, if its determiner is definite or demonstrative."""
    start, determiner, _ = dependents(tokens, noun)
    if start is None or determiner.kind is None:
        return None
    adjective = _last_adjective(tokens[start + 1 : noun])
    agreeing = tuple(
        reading._replace(cases=cases)
        for reading in candidates
        if (cases := determiner.cases_with(reading)) and _is_weak(adjective, reading)
    )
    if not agreeing or is_relative_pronoun(tokens, start, noun):
        return None
    return NounPhrase(start, determiner.kind, agreeing)


def dependents(tokens: Sequence[Token], noun: int) -> Dependents:
    start, found = _walk_left(tokens, noun)
    found = [p for p in found if declines(tokens[p])]
    # In besser geeignete, only the last word declines.
    endings = ["".join(ADJECTIVE_ENDING.findall(tokens[p].text)) for p in found]
    places = [p for p, ending in zip(found, endings, strict=True) if ending == endings[0]]
    if start is not None:
        determiner = DECLINABLE[fold(tokens[start].text)]
        if not endings or endings[0] in determiner.adjective_endings.values():
            return Dependents(start, determiner, [tokens[p] for p in places])
    # Adjectives alone reach back to no other word: mit [kaltem, klarem] Wasser.
    adjectives, following = [], noun
    for place in places:
        if any(t.text not in (",", "und", *QUOTES) for t in tokens[place + 1 : following]):
            break
        adjectives.append(tokens[place])
        following = place
    return Dependents(None, NO_DETERMINER, adjectives)


def declines(token: Token) -> bool:
    """Whether it is an adjective with an ending that changes: Grosser, but not Zürcher."""
    word = fold(token.text)
    if token.text.istitle() and word.endswith("er"):
        return _declines_too(word[:-1])
    return _is_adjective(token, next_to_noun=True)


def _walk_left(tokens: Sequence[Token], noun: int) -> tuple[int | None, list[int]]:
    """The places of the determiner and of the adjectives, the nearest first.

    An adjective may have dependents of its own: die [von der Stadt] geplante Strasse.
    """
    adjectives: list[int] = []
    after_adjective = False  # an adjective stands to the right, so its dependents may stand here
    inner_noun = False  # one of these is a noun, and the next determiner is its own
    for place in range(noun - 1, max(-1, noun - LONGEST_PHRASE - 2), -1):
        token = tokens[place]
        word = fold(token.text)
        if word in DECLINABLE and not inner_noun:
            return place, adjectives
        if word in DETERMINERS:
            inner_noun = False
        elif token.kind is Kind.MARK:
            if not _is_inside_phrase(tokens, place, noun):
                break
        elif _is_number(token):
            # die 3 Wände, die rund 3 Wände
            after_adjective = after_adjective or _follows_approximation(tokens, place)
        elif not inner_noun and _is_adjective(token, next_to_noun=not after_adjective):
            after_adjective = True
            adjectives.append(place)
        elif not after_adjective or word in AUXILIARIES or word in SUBORDINATORS:
            break
        elif word in OTHER_DETERMINERS or word in PREPOSITIONS:
            if word in OTHER_DETERMINERS and not inner_noun:
                break  # dessen steile Wand
            inner_noun = False
        elif token.text[0].isupper():
            inner_noun = True
    return None, adjectives


def _is_inside_phrase(tokens: Sequence[Token], place: int, noun: int) -> bool:
    mark = tokens[place].text
    if mark == "(":  # das (dritte) Lager, but not: die Moderne (reale Welt)
        return any(token.text == ")" for token in tokens[place:noun])
    if mark in QUOTES or mark in "%/)":
        return True
    if not place:
        return False
    if mark == ".":  # das 2. Lager, die sog. Wand
        return tokens[place - 1].kind is Kind.NUMBER or tokens[place - 1].text.islower()
    # die steile, vereiste Wand
    return mark == "," and all(_is_adjective(tokens[p]) for p in (place - 1, place + 1))


def _is_number(token: Token) -> bool:
    word = fold(token.text)
    is_cardinal = word not in CLOSED_CLASSES and len(word) < 40 and _CARDINAL.fullmatch(word)
    return token.kind is Kind.NUMBER or bool(is_cardinal)


def _follows_approximation(tokens: Sequence[Token], place: int) -> bool:
    before = fold(tokens[place - 1].text)
    return before in word_list("de", "approximations")


def _is_adjective(token: Token, *, next_to_noun: bool = False) -> bool:
    word = fold(token.text)
    if word in CLOSED_CLASSES or token.kind is not Kind.WORD:
        return False
    classes = look_up(word).classes
    if token.text.rpartition("-")[2][:1].isupper():
        # das Eidgenössische Amt; die Zürcher Strasse, where a place's adjective never declines
        is_of_place = (
            next_to_noun and word.endswith("er") and (NOUN not in classes or _is_person(word))
        )
        is_declined = DECLINED in classes or (next_to_noun and _declines_too(word))
        return is_declined or word.endswith(("ische", "ischen")) or is_of_place
    if word.endswith(("er", "es", "em")):  # steiler, but not immer
        is_known = DECLINED in classes or ADJECTIVE in look_up(word[:-2]).classes
        return is_known or _declines_too(word[:-1]) or not look_up(word).zipf
    return word.endswith(("e", "en")) and (DECLINED in classes or _may_be_participle(word, classes))


def _declines_too(word: str) -> bool:
    """Grosse and Grünen are listed as nouns, but only an adjective gives grossem and grünem."""
    stem = word.removesuffix("n")
    return stem.endswith("e") and all(look_up(stem + ending).zipf for ending in "mrs")


def _is_person(word: str) -> bool:
    """Schweizer and Berner are listed as nouns for the inhabitants, each with its feminine."""
    return bool(readings(word + "in"))


def _may_be_participle(word: str, classes: str) -> bool:
    """Rare adjectives are not in the table, and verbs share forms with them: beantragte."""
    return VERB not in classes or word.endswith(("te", "ten", "ene", "enen", "nde", "nden"))


def _last_adjective(between: Sequence[Token]) -> str:
    last = between[-1] if between else None
    return fold(last.text) if last and not _is_number(last) and _is_adjective(last) else ""


def _is_weak(adjective: str, reading: Reading) -> bool:
    """After a determiner the plural is die neuen Stellen; in "die neue Stellen" it is a pronoun."""
    return not (adjective.endswith("e") and reading.number == "pl")


def is_relative_pronoun(tokens: Sequence[Token], start: int, noun: int) -> bool:
    """Firmen, die Stellen schaffen; ein Land, in dem Frieden herrscht."""
    determiner = DECLINABLE[fold(tokens[start].text)]
    comma = start - 2 if start and tokens[start - 1].text in PREPOSITIONS else start - 1
    if comma < 1 or tokens[comma].text != "," or determiner.kind is not DeterminerKind.ARTICLE:
        return False
    if _last_adjective(tokens[start + 1 : noun]).endswith("en") and tokens[start].text == "die":
        return False  # without an article it would be neue Stellen
    columns = {cell.column for cell in determiner.cells}
    if tokens[start].text in ("der", "den"):
        columns.discard("pl")  # those pronouns are deren and denen
    nearby = (token.text for token in tokens[max(0, comma - 4) : comma])
    has_antecedent = tokens[start].text != "des" and any(
        column_of(reading) in columns
        for word in nearby
        if word[0].isupper()
        for reading in compound_readings(word)
    )
    return has_antecedent and _ends_in_finite_verb(tokens[noun + 1 : noun + _LONGEST_CLAUSE])


def _ends_in_finite_verb(rest: Sequence[Token]) -> bool:
    end = next((n for n, token in enumerate(rest) if token.text in _CLAUSE_ENDS), len(rest))
    clause = [token.text for token in rest[:end] if token.text not in QUOTES]
    if not clause or clause[-1] in AUXILIARIES:
        return bool(clause) and clause[-2:-1] != ["zu"]
    if clause[-2:-1] == ["zu"] or _ZU_INFINITIVE.fullmatch(clause[-1]):
        return False  # der Auftrag, die Stellen zu besetzen
    is_main_clause = not AUXILIARIES.isdisjoint(clause[:3])  # ..., die Wand war vereist
    return not is_main_clause and clause[-1].islower() and clause[-1].endswith(("t", "n", "te"))
