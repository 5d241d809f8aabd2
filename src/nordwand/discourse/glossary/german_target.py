"""The forms that an entry's German term takes in a sentence. The engine chooses the case."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nordwand.discourse.glossary.words import Form, Role
from nordwand.languages.de.determiners import DETERMINERS, PREPOSITIONS
from nordwand.languages.de.nouns import fold
from nordwand.languages.de.target import compound, head_readings, inflected
from nordwand.languages.de.verbs import is_verb, principal_parts
from nordwand.languages.de.vocabulary import ADJECTIVE, DECLINED, look_up

ARTICLES = ("der ", "die ", "das ")

_ENDINGS = ("e", "en", "er", "es", "em")
_ENDING = re.compile(r"e[mnrs]?$")


def role_among(roles: Sequence[Role], term: str) -> Role:
    words = term.split()
    _, noun, _ = _parts(term)
    if noun:
        role = Role.NOUN if head_readings(noun)[1] else Role.FIXED
    elif len(words) > 1:
        role = Role.FIXED
    elif ADJECTIVE in look_up(fold(term)).classes or term.endswith(("ig", "lich", "isch", "bar")):
        role = Role.ADJECTIVE
    else:
        role = Role.VERB if term.endswith("n") and is_verb(fold(term)) else Role.FIXED
    return role if role in roles else Role.FIXED


def gender(term: str) -> None:
    """The engine declines the words before a German noun."""


@lru_cache(maxsize=10_000)
def inflect(term: str, role: Role, form: Form) -> tuple[str, ...]:
    """The forms that can translate this form of the source term, likeliest first."""
    found = [term]
    if role is Role.NOUN:
        numbers = {Form.PLURAL: [True], Form.EITHER_NUMBER: [False, True]}.get(form, [False])
        found = [one for is_plural in numbers for one in _declined(term, is_plural=is_plural)]
    elif role is Role.ADJECTIVE:
        stem = re.sub(r"e(?=l$)|(?<=[ae]u)e(?=r$)|e$", "", term)  # dunkle, teure, müde
        found += [stem + ending for ending in _ENDINGS]
    elif role is Role.VERB and (verb := principal_parts(term)):
        # English does not show every person. A particle would have to move, so its verb is whole.
        stem = re.sub(r"e?n$", "", term)
        finite = [verb.particle + verb.present, stem + "e"]
        found = [*finite[:1], term] if form is Form.PRESENT_SINGULAR else [term, *finite]
        if verb.particle:
            found.append(f"{verb.particle}zu{term.removeprefix(verb.particle)}")
        found.append(verb.participle)
    return tuple(dict.fromkeys(found))


def all_forms(term: str, role: Role) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one for form in Form for one in inflect(term, role, form)))


def spellings(word: str) -> Sequence[str]:
    return [word]


def _declined(term: str, *, is_plural: bool) -> Iterator[str]:
    adjectives, noun, rest = _parts(term)
    pieces, (reading, *_) = head_readings(noun)
    # An entry in the plural stays in the plural: Daten.
    is_plural |= reading.number == "pl"
    heads = inflected(reading.lemma, reading.gender, is_plural=is_plural)
    is_swiss = "ss" in noun and "ß" not in noun
    nouns = [compound("".join(pieces[:-1]), head) for head in heads]
    if is_plural == (reading.number == "pl"):
        yield term
    for form in nouns:
        for ending in _ENDINGS:
            declined = (_ENDING.sub(ending, adjective) for adjective in adjectives)
            yield " ".join([*declined, form.replace("ß", "ss") if is_swiss else form, *rest])


def _parts(term: str) -> tuple[list[str], str, list[str]]:
    """Adjectives, noun and the rest: [Grosser] [Rat] [des Kantons]. The noun may be missing."""
    words = term.split()
    for place, word in enumerate(words):
        if fold(word) in PREPOSITIONS or word in DETERMINERS:
            break
        following = words[place + 1] if place + 1 < len(words) else "und"
        goes_on = following[0].isupper() or _is_adjective(following)
        if not (goes_on and _is_adjective(word)):
            return (words[:place], word, words[place + 1 :]) if not word.islower() else ([], "", [])
    return [], "", []


def _is_adjective(word: str) -> bool:
    is_small = fold(word) in PREPOSITIONS or word in DETERMINERS
    is_declined = word.islower() or DECLINED in look_up(fold(word)).classes
    return bool(_ENDING.search(word)) and is_declined and not is_small
