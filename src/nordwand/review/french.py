"""Another French noun for a chain: those to suggest, the one that is typed, and its sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nordwand.alignment.lexicon import translations
from nordwand.errors import InputError
from nordwand.languages.fr import target
from nordwand.languages.fr.agreement import replace_noun
from nordwand.languages.fr.inflection import match_case
from nordwand.languages.fr.lexicon import Gender, Pos, likelihood, noun_gender
from nordwand.report import PronounRecord
from nordwand.review.chains import Chain
from nordwand.text.edits import Edit, Rewrite
from nordwand.text.spans import Span
from nordwand.text.tokens import plain_spelling

_LONGEST_TERM = 80
_SUGGESTIONS = 6
_LEAST_PROBABILITY = 0.02
_ARTICLE = re.compile(r"(?:(le|un) |(la|une) |l['’] ?)(?=\w)")


class Noun(NamedTuple):
    """In its dictionary form. Without a gender, it has its usual one."""

    term: str
    gender: Gender | None = None


def suggestions(chain: Chain, german: str | None) -> list[str]:
    """What the engine had for the chain, and then what the lexicon has for its `german` head."""
    found = [link.cached for link in chain.links]
    found += [link.draft for link in chain.links if not isinstance(link, PronounRecord)]
    found += [
        noun
        for noun, probability in (translations(german) if german else {}).items()
        if probability >= _LEAST_PROBABILITY and likelihood(noun, Pos.NOUN) > 0.3
    ]
    return list(dict.fromkeys(filter(None, found)))[:_SUGGESTIONS]


def typed_noun(text: str) -> Noun:
    """An article tells the gender: *le tour*, *la tour*."""
    term = " ".join(plain_spelling(text).split())
    if not (term.isprintable() and any(map(str.isalpha, term)) and len(term) <= _LONGEST_TERM):
        raise InputError(f"Type a noun of up to {_LONGEST_TERM} characters, such as paroi.")
    article = _ARTICLE.match(term)
    if article is None:
        return Noun(term)
    gender = Gender.MASCULINE if article[1] else Gender.FEMININE if article[2] else None
    return Noun(term[article.end() :], gender)


def with_noun(sentence: str, span: Span, noun: Noun) -> Iterator[Rewrite]:
    """The steps that put the noun at `span`. A chain can also begin with a pronoun."""
    if target.proform(sentence, [span]):
        yield from with_gender(sentence, span, noun)
    else:
        yield replace_noun(sentence, span, noun.term, gender=noun.gender)


def with_gender(sentence: str, span: Span, noun: Noun) -> Iterator[Rewrite]:
    """The steps that make a pronoun stand for the noun. None if it shows no gender: *cela*."""
    pronoun = target.proform(sentence, [span])
    if pronoun is None or pronoun.gender is None:
        return
    gender, old = noun.gender or noun_gender(noun.term), pronoun.span.of(sentence)
    forms = pronoun.forms[gender]
    new = old if pronoun.lemma in forms else match_case(forms[0], old)
    yield (first := Rewrite.of(sentence, pronoun.span, [Edit(pronoun.span, new)]))
    yield target.agree(first.text, first.span, gender=gender)
