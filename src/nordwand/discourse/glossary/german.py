"""From the words of a German text to the dictionary forms that they may stand for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nordwand.discourse.glossary.german_verbs import verb_variants
from nordwand.discourse.glossary.lexicalised import is_lexicalised
from nordwand.discourse.glossary.words import Form, Head, Role, Variant, key_of
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.determiners import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    OTHER_DETERMINERS,
    PREPOSITIONS,
)
from nordwand.languages.de.noun_phrases import definite_phrase
from nordwand.languages.de.nouns import Reading, fold, forms, readings
from nordwand.languages.de.vocabulary import ADJECTIVE, DECLINED, VERB, look_up
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token

ARTICLES = ("der ", "die ", "das ")

_FUNCTION_WORDS = PREPOSITIONS | CONJUNCTIONS | OTHER_DETERMINERS | {*DETERMINERS}
_ADJECTIVE_ENDINGS = ("e", "en", "er", "es", "em")
_INFINITIVES = ("en", "eln", "ern")
_BEFORE_SINGULAR = re.compile(r"(?:ein|jed)(?:e[mnrs]?)?|(?:k|m|d|s)ein(?:e[ms])?|pro")
_BEFORE_PLURAL = re.compile(
    r"(?:alle|beide|einige|mehrere|viele|zahlreiche|verschiedene)[nr]?"
    r"|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf|[2-9]|\d{2,3}"
)
_SELECTORS = frozenset({"einer", "eine", "eines", "einem", "einen", "viele", "einige"})
_PRONOUNS = frozenset({"Sie", "wir"})
_COMMON = 8  # on the scale of Word.zipf


def roles(words: Sequence[str]) -> list[Role]:
    """What an entry's source term can be, likeliest first. Its translation decides."""
    first, head, last = words[0], words[head_place(words)], words[-1]
    is_phrase = len(words) > 1 and fold(first) in _FUNCTION_WORDS  # im Amt, in Kraft treten
    is_noun = _is_noun(head) and not is_phrase
    if is_noun and head[0].isupper() and not last.islower():
        return [Role.NOUN]
    possible = {
        Role.VERB: VERB in _classes(last) or (last.islower() and last.endswith(_INFINITIVES)),
        Role.ADJECTIVE: len(words) == 1 and (first.islower() or ADJECTIVE in _classes(first)),
        Role.FIXED: not is_noun,
        Role.NOUN: is_noun or (not is_phrase and (head[0].isupper() or not _classes(head))),
    }
    return [role for role, is_possible in possible.items() if is_possible]


def head_place(words: Sequence[str]) -> int:
    """The noun that gives a term its number: Grosser [Rat], [Amt] für Umwelt, [Kanton] Bern."""
    place = 0
    while place + 1 < len(words) and fold(words[place]).endswith(_ADJECTIVE_ENDINGS):
        following = words[place + 1]
        if fold(following) in _FUNCTION_WORDS or not (
            _is_noun(following) or DECLINED in look_up(fold(following)).classes
        ):
            break
        place += 1
    return place


def is_written_as(entered: str, word: str) -> bool:
    """Letter case matters only where it tells an acronym from a common word: MIT and mit."""
    is_acronym = entered.isupper() and len(entered) < 5 and not readings(entered)
    return word.isupper() or not is_acronym or look_up(fold(word)).zipf < _COMMON


def variants(tokens: Sequence[Token], place: int) -> list[Variant]:
    token = tokens[place]
    word = token.text
    if token.kind is not Kind.WORD:
        return [Variant(key_of(word), role) for role in (Role.NOUN, Role.FIXED)]
    found = []
    if _may_be_noun(tokens, place):
        found += _noun_variants(tokens, place, word)
    if word.islower() or word.isupper() or _begins_sentence(tokens, place):
        found += verb_variants(tokens, place)
    if word.islower() or word.isupper() or _begins_sentence(tokens, place) or _noun(tokens, place):
        found += _adjective_variants(key_of(word))
    found.append(Variant(key_of(word), Role.FIXED))
    if word[0].isupper() and word[-1] in "sS":  # Berns
        found.append(Variant(key_of(word)[:-1], Role.FIXED))
    return found


def inner_keys(word: str) -> list[str]:
    """Within a term, adjectives and nouns take the term's case: des Grossen Rates."""
    key = key_of(word)
    if key in _FUNCTION_WORDS:
        return [key]
    stems = [key.removesuffix(end) for end in _ADJECTIVE_ENDINGS if key.endswith(end)]
    declined = [stem + ending for stem in stems for ending in _ADJECTIVE_ENDINGS]
    return [key, *declined, *(variant.key for variant in _noun_forms(word, _readings(word)))]


def heads(text: str, tokens: Sequence[Token], place: int) -> Iterator[Head]:
    """The ends of a compound that name the same kind of thing as it does, longest first."""
    token = tokens[place]
    pieces = split_compound(token.span.of(text))
    if len(pieces) < 2 or not _may_be_noun(tokens, place):
        return
    for first in range(1, len(pieces)):
        if any(is_lexicalised(v.key) for v in _noun_forms_of("".join(pieces[first - 1 :]))):
            return
        head = "".join(pieces[first:])
        span = Span(token.end - len(head), token.end)
        yield Head(span, _noun_variants(tokens, place, head))


def modified_noun(tokens: Sequence[Token], place: int) -> Span | None:
    """The noun that the adjective at `place` stands before."""
    return _noun(tokens, place) if tokens[place].text.endswith(_ADJECTIVE_ENDINGS) else None


def _noun(tokens: Sequence[Token], adjective: int) -> Span | None:
    for token in tokens[adjective + 1 : adjective + 5]:
        word = token.text
        if word[0].isupper() and not word.endswith("-") and DECLINED not in _classes(word):
            return token.span
        if word not in (",", "und", "oder") and not (_is_declined(word) or word.endswith("-")):
            break
    return None


def _may_be_noun(tokens: Sequence[Token], place: int) -> bool:
    """Tell die Stelle from ich stelle, and Fragen zum Amt from Fragen Sie das Amt."""
    word = tokens[place].text
    is_verb_or_adjective = not {VERB, ADJECTIVE, DECLINED}.isdisjoint(_classes(word))
    if word.islower():
        after_determiner = place > 0 and fold(tokens[place - 1].text) in (
            DETERMINERS.keys() | OTHER_DETERMINERS
        )
        has_no_capitals = not any(token.text[0].isupper() for token in tokens[:50])
        signs = after_determiner + has_no_capitals + (not is_verb_or_adjective)
        return signs > 1 and word not in _FUNCTION_WORDS
    if _begins_sentence(tokens, place) and place + 1 < len(tokens):
        is_command = is_verb_or_adjective and tokens[place + 1].text in _PRONOUNS
        return not is_command and fold(word) not in PREPOSITIONS
    return True


def _begins_sentence(tokens: Sequence[Token], place: int) -> bool:
    return place == 0 or (tokens[place - 1].kind is Kind.MARK and tokens[place - 1].text != ",")


def _noun_variants(tokens: Sequence[Token], place: int, word: str) -> list[Variant]:
    """`word` is the token or its head. The words before it tell der Lehrer from die Lehrer."""
    found = _readings(word)
    whole = {(reading.gender, reading.number) for reading in _readings(tokens[place].text)}
    found = tuple(r for r in found if (r.gender, r.number) in whole) or found
    if len(found) > 1:
        if phrase := definite_phrase(tokens, place, found):
            found = phrase.readings
            if not _may_precede_genitive(tokens, phrase.start):  # der Lehrer is one, as a subject
                found = tuple(reading for reading in found if reading.cases != {"gen"}) or found
        elif number := _counted_number(tokens, place):
            found = tuple(reading for reading in found if reading.number == number) or found
    return _noun_forms(word, found)


def _may_precede_genitive(tokens: Sequence[Token], determiner: int) -> bool:
    before = tokens[determiner - 1].text if determiner else "."
    is_noun = before[0].isupper() and not _begins_sentence(tokens, determiner - 1)
    is_joint = fold(before) in PREPOSITIONS | CONJUNCTIONS or before in ')"»“%'
    return is_noun or is_joint or bool(readings(before)) or before in _SELECTORS


def _counted_number(tokens: Sequence[Token], place: int) -> str | None:
    for token in reversed(tokens[max(0, place - 3) : place]):
        word = fold(token.text)
        if _BEFORE_SINGULAR.fullmatch(word) or _BEFORE_PLURAL.fullmatch(word):
            return "sg" if _BEFORE_SINGULAR.fullmatch(word) else "pl"
        if not _is_declined(token.text):
            break
    return None


def _noun_forms_of(word: str) -> list[Variant]:
    return _noun_forms(word, _readings(word))


@lru_cache(maxsize=30_000)
def _readings(word: str) -> tuple[Reading, ...]:
    """An unlisted compound inflects as its last piece does."""
    *modifiers, head = (word,) if readings(word) else split_compound(word)
    found = readings(head.capitalize())
    # Rate is a noun of its own before it is an old dative of Rat.
    found = tuple(r for r in found if r.number == "pl" or r.cases != {"dat"}) or found
    return tuple(r._replace(lemma="".join(modifiers) + r.lemma) for r in found)


def _noun_forms(word: str, found: Sequence[Reading]) -> list[Variant]:
    key = key_of(word)
    if not found:
        singulars = [key.removesuffix(end) for end in ("s", "es") if key.endswith(end)]
        plurals = [key.removesuffix(end) for end in ("n", "en", "e", "nen") if key.endswith(end)]
        return [
            Variant(key, Role.NOUN),
            *(Variant(stem, Role.NOUN, Form.EITHER_NUMBER) for stem in singulars),
            *(Variant(stem, Role.NOUN, Form.PLURAL) for stem in plurals if len(stem) > 3),
        ]
    numbers: dict[str, set[str]] = {}
    for reading in found:
        # A noun that has no singular is entered in the plural, and so is its translation.
        number = reading.number if reading.gender else "sg"
        numbers.setdefault(key_of(reading.lemma), set()).add(number)
    lemmas = [
        Variant(lemma, Role.NOUN, _number_form(numbers[lemma]))
        for lemma in sorted(numbers, key=lambda lemma: lemma != key)
    ]
    # An entry may be in the plural: Ämter for den Ämtern.
    as_entered = [key, key.removesuffix("n")] if any(map(_is_dative_plural, found)) else [key]
    return [*lemmas, *(Variant(one, Role.NOUN) for one in as_entered if _is_form(one, key, found))]


def _is_dative_plural(reading: Reading) -> bool:
    return reading.number == "pl" and reading.cases == {"dat"}


def _is_form(candidate: str, key: str, found: Sequence[Reading]) -> bool:
    listed = [key_of(form) for reading in found for form in forms(reading.lemma)]
    return candidate == key or not listed or candidate in listed


def _number_form(numbers: set[str]) -> Form:
    if len(numbers) > 1:
        return Form.EITHER_NUMBER
    return Form.PLURAL if "pl" in numbers else Form.AS_ENTERED


def _adjective_variants(key: str) -> Iterator[Variant]:
    yield Variant(key, Role.ADJECTIVE)
    stems = [key.removesuffix(end) for end in _ADJECTIVE_ENDINGS if key.endswith(end)]
    for stem in stems:
        for lemma in _adjective_lemmas(stem):
            yield Variant(lemma, Role.ADJECTIVE, Form.ATTRIBUTE)
    for stem in stems:
        if graded := re.fullmatch(r"(.{3,}?)(?:er|e?st)", stem):
            plain = graded[1].translate(str.maketrans("äöü", "aou"))
            for lemma in (*_adjective_lemmas(graded[1]), *_adjective_lemmas(plain)):
                yield Variant(lemma, Role.ADJECTIVE, Form.COMPARATIVE)


def _adjective_lemmas(stem: str) -> list[str]:
    """Some stems change before an ending: müd-e, dunkl-e, teur-e, hoh-e."""
    changed = re.sub(r"(?<=[bdku])([lr])$", r"e\1", re.sub("hoh$", "hoch", stem))
    return [stem, changed, *([stem + "e"] if ADJECTIVE in _classes(stem + "e") else [])]


def _is_declined(word: str) -> bool:
    is_open = word.islower() and word not in _FUNCTION_WORDS and word not in AUXILIARIES
    return DECLINED in _classes(word) or (
        is_open and word.endswith(_ADJECTIVE_ENDINGS) and VERB not in _classes(word)
    )


def _is_noun(word: str) -> bool:
    return bool(_readings(word.capitalize())) and DECLINED not in _classes(word)


def _classes(word: str) -> str:
    return look_up(fold(word)).classes
