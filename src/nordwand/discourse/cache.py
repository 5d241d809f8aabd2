"""Reading, through the word links, which noun translates a word."""

from functools import lru_cache

from nordwand.alignment.lexicon import probability
from nordwand.discourse.drafts import Draft, Wish
from nordwand.engines.protocol import Constraint, Translation
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.fr.inflection import plural
from nordwand.languages.fr.noun_phrases import Noun, governing_noun, head_noun
from nordwand.text.spans import Span

LISTED = 0.02  # from this probability on, the lexicon has a noun as a translation

# A noun is read again for each link in its chain, and for the report.
_head_noun = lru_cache(maxsize=1024)(head_noun)


def noun_for(translation: Translation, word: Span, head: Span | None = None) -> Noun | None:
    """For a compound, the noun for its `head`: *projet* in *projet de loi*."""
    for span in dict.fromkeys([head or word, word]):
        linked = tuple(link.target for link in translation.links if link.source.overlaps(span))
        if linked and (noun := _head_noun(translation.text, linked)):
            return noun
    return None


def cached_noun(draft: Draft, word: Span) -> Noun | None:
    """The noun for a word or its head. Where links cross or fall short, the lexicon decides."""
    translation, head = draft.translation, head_of(draft.sentence.text, word)
    first = noun_for(translation, word)
    if first is None or head == word:
        return first
    german = head.of(draft.sentence.text)
    if is_listed(first, german):
        return first
    rivals = (noun_for(translation, head), governing_noun(translation.text, first.span))
    return next((noun for noun in rivals if noun and is_listed(noun, german)), first)


def is_listed(noun: Noun, german: str) -> bool:
    return probability(noun.lemma, german.capitalize()) >= LISTED


def head_of(sentence: str, word: Span) -> Span:
    """A mention can be a compound too, and then only its head is asked for: Nord[wand]."""
    return Span(word.end - len(split_compound(word.of(sentence))[-1]), word.end)


def wish_for(noun: Noun, span: Span, *, is_plural: bool) -> Wish:
    """An engine's phrases may spell the noun with a capital: *l'Office fédéral*."""
    form = plural(noun.lemma) if is_plural else noun.lemma
    forms = dict.fromkeys([form, form[0].upper() + form[1:]])
    return Wish(Constraint(span, tuple(forms)), noun.gender)
