"""What the word lexicon adds to the cache. It exists for German to French alone."""

import re

from nordwand.alignment.lexicon import probability
from nordwand.discourse.drafts import linked
from nordwand.engines.protocol import Translation
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.related_forms import modifier_base
from nordwand.languages.fr.noun_phrases import Noun
from nordwand.languages.fr.target import head_noun
from nordwand.text.spans import Span

LISTED = 0.02  # from this probability on, the lexicon has a noun as a translation
_REACH = 35  # characters before the linked noun in which the head may stand
_WORD = re.compile(r"\b\w{3,}")


def noun_for(translation: Translation, word: Span, head: Span | None = None) -> Noun | None:
    """For a compound, the noun for its `head`: *projet* in *projet de loi*."""
    for span in dict.fromkeys([head or word, word]):
        if (spans := linked(span, translation)) and (noun := head_noun(translation.text, spans)):
            return noun
    return None


def listed_noun(sentence: str, translation: Translation, word: Span, head: Span) -> Noun | None:
    """Where the links of a compound cross or fall short, the lexicon decides.

    Strahlenschutzgesetz may be linked to just the last word of *loi sur la radioprotection*. If
    only a modifier is translated, the head has no noun.
    """
    first, german = noun_for(translation, word), head.of(sentence)
    if first is None or head == word or is_listed(first.lemma, german):
        return first
    text, start = translation.text, first.span.start
    before = [Span(*found.span()) for found in _WORD.finditer(text, max(0, start - _REACH), start)]
    for span in [*linked(word, translation), *reversed(before)]:
        noun = head_noun(text, (span,)) if is_listed(span.of(text), german) else None
        if noun and is_listed(noun.lemma, german):
            return noun
    modifiers = map(modifier_base, split_compound(word.of(sentence))[:-1])
    return None if any(is_listed(first.lemma, modifier) for modifier in modifiers) else first


def is_listed(french: str, german: str) -> bool:
    return probability(french, german.capitalize()) >= LISTED
