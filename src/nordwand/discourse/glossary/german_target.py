"""The forms that an entry's German term takes in a sentence. The engine chooses the case."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product, takewhile

from nordwand.discourse.glossary.words import Form, Role
from nordwand.languages.de.determiners import CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from nordwand.languages.de.nouns import fold
from nordwand.languages.de.target import compound, head_readings, inflected
from nordwand.languages.de.verbs import principal_parts
from nordwand.languages.de.vocabulary import ADJECTIVE, look_up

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
    elif term.endswith(("en", "ln", "rn")) and ADJECTIVE not in look_up(fold(term)).classes:
        role = Role.VERB
    else:
        role = Role.ADJECTIVE  # or an adverb, which is the first of its forms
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
        yield " ".join([*adjectives, noun, *rest])
    # Grosser Rat declines and Berner Rat does not. Spelling cannot tell, so both are offered.
    declined = [[_ENDING.sub(ending, word) for word in adjectives] for ending in _ENDINGS]
    for form, before in product(nouns, [adjectives, *declined]):
        yield " ".join([*before, form.replace("ß", "ss") if is_swiss else form, *rest])


def _parts(term: str) -> tuple[list[str], str, list[str]]:
    """Modifiers, noun and the rest: [Grosser] [Rat] [des Kantons]. The noun may be missing.

    An article only tells the gender, unless its capital makes it part of a name: Die Post.
    """
    words = term.split()[term.startswith(ARTICLES) :]
    phrase = list(takewhile(lambda word: not _is_small(word), words))
    nouns = [place for place, word in enumerate(phrase) if not word.islower()]
    if not nouns:
        return [], "", []
    return words[: nouns[-1]], words[nouns[-1]], words[nouns[-1] + 1 :]


def _is_small(word: str) -> bool:
    return fold(word) in PREPOSITIONS or fold(word) in DETERMINERS or word in CONJUNCTIONS
