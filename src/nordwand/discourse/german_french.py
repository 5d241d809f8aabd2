"""What the word lexicon adds to the cache. It exists for German to French alone."""

from nordwand.alignment.lexicon import probability
from nordwand.discourse.drafts import linked
from nordwand.engines.protocol import Translation
from nordwand.languages.fr.noun_phrases import Noun, governing_noun
from nordwand.languages.fr.target import head_noun
from nordwand.text.spans import Span

LISTED = 0.02  # from this probability on, the lexicon has a noun as a translation


def noun_for(translation: Translation, word: Span, head: Span | None = None) -> Noun | None:
    """For a compound, the noun for its `head`: *projet* in *projet de loi*."""
    for span in dict.fromkeys([head or word, word]):
        if (spans := linked(span, translation)) and (noun := head_noun(translation.text, spans)):
            return noun
    return None


def listed_noun(sentence: str, translation: Translation, word: Span, head: Span) -> Noun | None:
    """Where the links of a compound cross or fall short, the lexicon decides."""
    first, german = noun_for(translation, word), head.of(sentence)
    if first is None or head == word or is_listed(first.lemma, german):
        return first
    text = translation.text
    adjacent = Span(first.span.start - 2, first.span.start)  # face, if only nord is linked
    rivals = (
        noun_for(translation, head),
        governing_noun(text, first.span),
        head_noun(text, (adjacent,)),
    )
    return next((noun for noun in rivals if noun and is_listed(noun.lemma, german)), first)


def is_listed(french: str, german: str) -> bool:
    return probability(french, german.capitalize()) >= LISTED
