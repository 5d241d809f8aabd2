"""Reading, through the word links, which noun translates a word."""

from nordwand.discourse.drafts import Wish
from nordwand.engines.protocol import Constraint, Translation
from nordwand.languages.fr.inflection import plural
from nordwand.languages.fr.noun_phrases import Noun, head_noun
from nordwand.text.spans import Span


def noun_for(translation: Translation, word: Span, head: Span | None = None) -> Noun | None:
    """For a compound, the noun for its `head`: *projet* in *projet de loi*."""
    for span in dict.fromkeys([head or word, word]):
        linked = [link.target for link in translation.links if link.source.overlaps(span)]
        if linked and (noun := head_noun(translation.text, linked)):
            return noun
    return None


def wish_for(noun: Noun, span: Span, *, is_plural: bool) -> Wish:
    """An engine's phrases may spell the noun with a capital: *l'Office fédéral*."""
    form = plural(noun.lemma) if is_plural else noun.lemma
    forms = dict.fromkeys([form, form[0].upper() + form[1:]])
    return Wish(Constraint(span, tuple(forms)), noun.gender)
